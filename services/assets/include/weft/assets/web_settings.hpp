#pragma once

#include <weft/assets/progress.hpp>
#include <weft/core/diagnostics.hpp>

#include <string>
#include <vector>

namespace weft {

/// A folder of assets, or a zip of one.
struct AssetRoot {
    std::string folder;
    /// The setting that names it, for messages.
    Location where;
    /// Whether the scripts in it are left out of the web, as a mod's are unless the game allows them.
    bool barsScripts = false;
    /// Whether the player's settings name it, so that a refusal of it must not stop the game.
    bool isPlayers = false;
};

/// A variant tag that a game prefers.
struct PreferredVariant {
    std::string tag;
    /// The setting that names it, for messages.
    Location where;
};

/// What to scan, and how.
struct WebSettings {
    /// A later root overrides an earlier one.
    std::vector<AssetRoot> roots;
    /// It may hold an `asset-web-config` folder, as each root may.
    std::string gameFolder;
    /// The preferred variant tags, most preferred first.
    std::vector<PreferredVariant> variants;
    /// The tags of the registered asset types. Their assets get an id unless a LogicalIdTagger.ini says otherwise.
    std::vector<std::string> typeTags;
    /// The number of threads for scanning and preloading; 0 is one a core.
    unsigned threads = 0;
    ProgressSink progress;
    /// Where mods are known to lie, whether or not they are among the roots. No root takes in their files as its own,
    /// nor those of the mods beside them.
    std::vector<std::string> modPlaces;
};

} // namespace weft
