#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/host/game.hpp>

namespace weft::tool {

/// What all commands share: the options that find the game, the game once it is open, and the exit status.
class Invocation {
public:
    GameOptions options;

    /// Opens the game with its plugins, at the first call. A command that only reads can do without a game's own.
    Game& game(Severity pluginFailure = Severity::Warning);
    /// The game's assets, scanned at the first call.
    AssetLibrary& assets();

    /// A file to read, named on the command line: from the current folder or, failing that, from `-C`'s.
    [[nodiscard]] std::string inputPath(const std::string& path) const;

    /// Chooses an exit status other than 0.
    void setStatus(int status) { status_ = status; }
    /// That status or, failing that, 1 if any error was reported.
    [[nodiscard]] int status();

private:
    std::optional<Game> game_;
    std::optional<AssetLibrary> assets_;
    int status_ = 0;
};

} // namespace weft::tool
