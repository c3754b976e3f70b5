// Layered settings. A name is `Section.Key`, in any letter case. The highest layer that has a name gives all of its
// values; within a layer, `[Section.Linux]` beats `[Section]`. Macros are expanded when a value is read, so they see
// the final settings. The host decides which files are layers.
#pragma once

#include <weft/text/encoding.hpp>
#include <weft/text/ini.hpp>
#include <weft/text/value_text.hpp>

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Who may set a key, besides the game's own files and `--set`. A key that chooses code, or names a place from which
/// files are loaded, is not for anyone. Those who may not set it may still turn it off.
enum class SetBy {
    /// The player's settings, and a recording.
    Anyone,
    /// The player's settings.
    Player,
    /// Nobody else.
    Game,
};

/// Declares a key, so that it has a default, its values are checked, and a misspelling of it gets a suggestion.
struct ConfigKey {
    static constexpr std::string_view kTable = "configuration key";

    /// `Section.Key`.
    std::string name;
    ValueType type = ValueType::String;
    /// The default, as it would be written in a file.
    std::string fallback;
    /// Whether repeating the key makes a list.
    bool isList = false;
    /// Whether a Windows section serves, with a note, when no other sets the key.
    bool borrowsFromWindows = false;
    /// The range of a number, or of each part of a point or a colour.
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
    /// A further check of each value's text. It returns what the value must be, or nothing if it is good.
    std::string (*check)(std::string_view text) = nullptr;
    SetBy setBy = SetBy::Anyone;
    /// For an AssetID, the kind of asset that `weft check` holds it to, as for a property.
    std::string kind;
    /// Whether the game reads it only when it starts, so that `Config::set` refuses to change it afterwards.
    bool isReadAtStart = false;
};

/// One value, with its macros expanded, and where it came from.
struct Setting {
    std::string text;
    Location where;
    /// The folder from which a relative path starts.
    std::string folder;

    /// The value as an absolute path. Backslashes and letter case are corrected to match the disk.
    [[nodiscard]] std::string path() const;
};

/// `text` as it must be written in a file or a default, so that nothing in it is taken for a macro.
[[nodiscard]] std::string escapeMacros(std::string text);

/// The settings of one game.
class Config {
public:
    /// `folder` is where the paths of defaults and overrides start.
    explicit Config(std::string folder);

    /// Adds a file as a layer, above the files before it and below every override. Faulty lines are reported.
    void addFile(const Source& source, Diagnostics& diagnostics);
    /// Makes `entries` the player's layer, in place of any earlier ones. `validate` repeats `faults`, which are those
    /// of the lines that were left out. Reading skips a value of the wrong type there, and calls `onFault`.
    void setPlayerFile(const std::string& file, const std::vector<IniEntry>& entries, std::vector<Diagnostic> faults,
                       Diagnostics::Sink onFault);
    /// The file of the player's layer; empty if there is none.
    [[nodiscard]] const std::string& playerFile() const { return player_.file; }
    /// Fixes the values of a name, whatever is added or set later.
    void pin(std::string_view name, std::vector<Setting> values);
    /// Adds `Section.Key=VALUE`, as from `--set`, above every file. Repeating a name makes a list.
    void addOverride(std::string_view assignment);
    /// Changes a value while the game runs, above all else, with no macros. Throws as `requireSuitable` does, and for
    /// a change to a name that is fixed.
    void set(std::string_view name, std::string_view text);
    /// Throws if a value does not suit its key, or if the name is new and looks like a misspelling of a declared one.
    void requireSuitable(std::string_view name, std::string_view text) const;
    /// Whether the game has started, and has read this name for the last time, by itself or through a macro.
    [[nodiscard]] bool isFixed(std::string_view name) const;
    /// Tells the settings whether the game has started, which `isFixed` depends on.
    void setStarted(bool hasStarted) { hasStarted_ = hasStarted; }

    /// Declares a key. A later declaration of the name replaces it.
    void declare(ConfigKey key);
    /// Forgets a declaration.
    void undeclare(std::string_view name);
    /// Reports faulty macros, values that do not suit their keys, and names that look misspelt.
    void validate(Diagnostics& diagnostics) const;

    /// The declared keys, by name.
    [[nodiscard]] std::vector<ConfigKey> declarations() const;
    /// Whether the name is set or declared.
    [[nodiscard]] bool has(std::string_view name) const;
    /// Every name that is set or declared, sorted.
    [[nodiscard]] std::vector<std::string> names() const;
    /// The value of a name; the last, if it is repeated. Throws for a name that is unknown or has a faulty macro.
    [[nodiscard]] Setting setting(std::string_view name) const;
    /// Every value of a name that is not empty; none for an unknown name. `=value` lines go by their section's name.
    [[nodiscard]] std::vector<Setting> list(std::string_view name) const;
    /// Like `list`, but with the values that a higher layer has replaced, and without those that have a faulty macro.
    [[nodiscard]] std::vector<Setting> listInEveryLayer(std::string_view name) const;
    /// If `fault` is in the player's file, reports it and gives the settings without that file's layer; else nothing.
    [[nodiscard]] std::optional<Config> withoutFaultyPlayerLayer(const Diagnostic& fault) const;
    /// The values that take effect: a list's, or the one of any other key. There is always one, which may be empty.
    [[nodiscard]] std::vector<Setting> effective(std::string_view name) const;

    /// The value as a T. Throws, with file and line, if it is none.
    template <class T = std::string>
    [[nodiscard]] T get(std::string_view name) const {
        const Setting found = setting(name);
        if (auto value = parse<T>(found.text)) {
            return std::move(*value);
        }
        const Error fault(found.where, wrongValueMessage(name, expectedText<T>(), found.text));
        if (const std::optional<Config> rest = withoutFaultyPlayerLayer(fault.diagnostic()); rest && rest->has(name)) {
            return rest->get<T>(name);
        }
        throw Error(fault);
    }
    /// Like `get`, but gives `otherwise` for a name that is neither set nor declared.
    template <class T>
    [[nodiscard]] T getOr(std::string_view name, T otherwise) const {
        try {
            if (has(name)) {
                return get<T>(name);
            }
        } catch (const Error& error) {
            if (!withoutFaultyPlayerLayer(error.diagnostic())) {
                throw;
            }
        }
        return otherwise;
    }

    /// Changes whenever a value may have, so that a service can follow the settings cheaply.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    /// The platform that a section's suffix names. Within a layer, a later one here beats an earlier one.
    enum class Platform { Other, Windows, Win32, Win64, Any, This };
    /// A layer's precedence, lowest first. Files take the ranks between Default and Override.
    enum Rank : int { kDefault = 0, kOverride = std::numeric_limits<int>::max() - 1, kRunning = kOverride + 1 };

    struct Line {
        std::string name;
        Setting raw;
        int rank = kDefault;
        Platform platform = Platform::Any;

        [[nodiscard]] bool isForWindows() const { return platform >= Platform::Windows && platform <= Platform::Win64; }
    };
    struct PlayerFile {
        std::string file;
        /// The rank of the player's layer; `kDefault` while there is no such file.
        int rank = kDefault;
        std::vector<Diagnostic> faults;
        Diagnostics::Sink onFault;
    };
    class Expander;

    [[nodiscard]] static Platform platformOf(const std::string& section);
    void add(const std::string& section, const std::string& key, Setting raw, int rank);
    [[nodiscard]] const ConfigKey* declaration(std::string_view name) const;
    /// The lines that give a name its values.
    [[nodiscard]] std::vector<Line> effectiveLines(std::string_view name) const;
    [[nodiscard]] std::vector<Setting> expand(std::string_view name, std::set<std::string>* used = nullptr) const;
    void validateDeclared(const ConfigKey& key, Diagnostics& diagnostics) const;
    /// Whether an undeclared name lies so close to the declared ones that it is probably a mistake.
    [[nodiscard]] bool looksMisspelt(const std::string& name) const;
    [[nodiscard]] Diagnostic undeclaredWarning(const std::string& name, const Location& where) const;
    static void checkValue(const ConfigKey& key, const Setting& setting);

    std::string folder_;
    std::map<std::string, std::vector<Line>> lines_;
    std::map<std::string, ConfigKey> keys_;
    std::map<std::string, std::vector<Setting>> pinned_;
    PlayerFile player_;
    int files_ = 0;
    bool hasStarted_ = false;
    std::uint64_t revision_ = 0;
};

} // namespace weft
