// Which of a game's assets go to players. A file is carried if the game can load it, if something carried refers to it,
// or if the settings add it; docs/exporting.md has the rules.
#pragma once

#include "private_files.hpp"

#include <weft/host/game.hpp>

namespace weft::detail {

struct LeftOutFile {
    std::string file;
    /// The file's path from its asset root.
    std::string path;
    LeftOutReason reason = LeftOutReason::Unreferenced;
};

/// Data files that are carried only because a URN could match them.
struct MatchedFiles {
    Location where;
    std::vector<std::string> paths;
};

struct Shipment {
    /// The `path` of each carried asset, by its `file()`.
    std::map<std::string, std::string> pathsOfCarried;
    std::vector<LeftOutFile> leftOut;
    /// The files that each URN matched, by that URN.
    std::map<std::string, MatchedFiles> matched;
    /// The paths of the carried files that links bring in from outside the roots.
    std::vector<std::string> linkedIn;
    /// What `weft check` finds, less what it finds in the files that are left out.
    std::vector<Diagnostic> faults;

    [[nodiscard]] bool carries(const AssetInfo& asset) const { return pathsOfCarried.contains(asset.file()); }
};

/// Chooses among the assets of a game whose plugins are loaded. It reports an error to the game for each file that is
/// named by a carried one and must not be carried itself.
[[nodiscard]] Shipment planShipment(Game& game);

/// Says what is left out and how to carry it, and what is carried that may come as a surprise.
void reportShipment(const Shipment& shipment, bool listsAll, Diagnostics& diagnostics);

} // namespace weft::detail
