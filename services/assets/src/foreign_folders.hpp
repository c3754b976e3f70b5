#pragma once

#include "path_tagger.hpp"

#include <weft/assets/web_settings.hpp>

namespace weft::detail {

/// Tells which entries under a root are no part of it: mods, other games, build folders and Python's environments. They
/// hold scripts that the game has not named, and would override or double its assets. A line `=!folder` under
/// `[PathTagger.Ignore]` makes one a part of the root after all.
class ForeignFolders {
public:
    /// `tagger` is that of the roots that are trusted with code, and must outlive this.
    ForeignFolders(const std::string& root, const WebSettings& settings, const PathTagger& tagger);

    /// What a folder or a link is, as in `a build folder`; empty if it is the root's own. `path` starts at the root,
    /// and the folders above it are the root's own. Any thread may call it.
    [[nodiscard]] std::string_view kindOf(const std::string& path, bool isFolder) const;
    /// Whether the folder of a mod would be taken for the root's own if the settings did not name that mod.
    [[nodiscard]] bool wouldScanAsOwn(const std::string& mod) const;

    /// The kinds of folder that a game's author may have meant as assets, which `weft check` therefore notes.
    static constexpr std::string_view kMods = "a place for mods";
    static constexpr std::string_view kOtherRoot = "a mod or a root of its own";
    static constexpr std::string_view kOtherGame = "another game, an export or a player's store";

private:
    /// Adds a mod's place and returns true, unless it is the root, lies above it or is included again by `=!`.
    bool addModPlace(const std::string& path);
    void addFolderOfMods(const std::string& path);
    [[nodiscard]] std::string_view kindByContent(const std::string& folder) const;

    /// The root's real path. All paths here have their links resolved.
    std::string root_;
    bool isGameFolder_;
    const PathTagger& tagger_;
    std::vector<std::string> modPlaces_;
    /// Those of `modPlaces_` that do not depend on the settings.
    std::vector<std::string> usualPlaces_;
};

} // namespace weft::detail
