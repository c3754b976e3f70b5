// Makes a folder that players can run: the host, the plugins, the libraries that a desktop lacks, the packed assets and
// a launcher. It runs from any place, read-only, and loads nothing from where it was built.
#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/host/game.hpp>

namespace weft {

/// What to export, and where.
struct ExportOptions {
    /// It must be absent, empty or an earlier export, which is replaced once the new one is whole.
    std::string folder;
    /// The `weft` program, with Weft's libraries and plugins in their places around it.
    std::string host;
    /// `Section.Key=VALUE` for each setting that the export is to have in place of the game's.
    std::vector<std::string> settings;
    bool withInspector = false;
    /// The Python packages to carry beside those that the game's scripts import by name.
    std::vector<std::string> pythonPackages;
    /// Whether the notes name every file that is left out, however many.
    bool listsAll = false;
};

/// Checks a game whose plugins are loaded, and exports it. Says whether it did: after any error in what it would
/// carry, which goes to its diagnostics, or if it throws, the folder is as it was. Notes say what is left out.
[[nodiscard]] bool exportGame(Game& game, AssetLibrary& assets, const ExportOptions& options);

} // namespace weft
