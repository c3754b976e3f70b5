#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/host/game.hpp>

namespace weft::tool {

/// What all commands share: the options that find the game, the game once it is open, and the exit status.
class Invocation {
public:
    GameOptions options;

    /// The game, opened with its plugins at the first call. `pluginFailure` is the severity of a plugin that does not
    /// load: a command that only reads files can do without the game's plugins.
    Game& game(Severity pluginFailure = Severity::Warning);
    /// The game's assets, scanned at the first call.
    AssetLibrary& assets();

    /// The absolute path of an input file. A relative one counts from the current folder or, if no file is there, from
    /// the folder that `-C` names.
    [[nodiscard]] std::string inputPath(const std::string& path) const;

    /// Sets the exit status.
    void setStatus(int status) { status_ = status; }
    /// The exit status that was set or, if that is 0, 1 if the game reported any error.
    [[nodiscard]] int status();

private:
    std::optional<Game> game_;
    std::optional<AssetLibrary> assets_;
    int status_ = 0;
};

} // namespace weft::tool
