#pragma once

#include <weft/config/config.hpp>
#include <weft/host/player_store.hpp>

namespace weft::detail {

/// The store's `Config.ini`, as a layer of a game's settings. Whatever is wrong in it is a warning, and is left out.
class PlayerSettings {
public:
    PlayerSettings(Config& config, PlayerStore& store, Diagnostics& diagnostics)
        : config_(config), store_(store), diagnostics_(diagnostics) {}

    /// Reads the file, and applies it.
    void read();
    /// Sets the player's layer to the lines that are valid for the keys declared so far.
    void apply();
    /// If `fault` is at a line that is in use, stops using that line and returns true.
    bool reject(const Diagnostic& fault);
    /// Writes one setting to the file. A damaged file is first kept under another name.
    void save(const IniEntry& entry);

    /// While the result lives, `intercept` throws each error that is reported at a line of the file.
    [[nodiscard]] Registration throwErrors();
    void intercept(const Diagnostic& diagnostic) const;

private:
    [[nodiscard]] bool isAtLineInUse(const Diagnostic& fault) const;
    void setLayer(std::vector<Diagnostic> faults);
    /// Stops using the line of a fault, adds a warning to `warnings`, and gives the line's entry.
    std::optional<IniEntry> skipLine(const Diagnostic& fault, std::vector<Diagnostic>& warnings);
    /// A fault for each line that sets a key which only the game may set.
    [[nodiscard]] std::vector<Diagnostic> forbiddenLines() const;
    void resolveLegacyPaths();
    /// The text of a file without its damaged lines; nothing if it has none.
    [[nodiscard]] std::optional<std::string> withoutDamagedLines(const std::string& bytes) const;

    Config& config_;
    PlayerStore& store_;
    Diagnostics& diagnostics_;
    std::string file_;
    /// The lines that could be read, and that no start has failed on.
    std::vector<IniEntry> entries_;
    /// The warnings about the lines that are not in `entries_`.
    std::vector<Diagnostic> faults_;
    /// Those of `entries_` that are in the settings.
    std::vector<IniEntry> used_;
    /// Those of `entries_` whose values are faulty.
    std::vector<IniEntry> damaged_;
    bool throwsErrors_ = false;
};

} // namespace weft::detail
