// Heuristics for files that are not meant for players, by name and location. They only exclude: a file that none of
// them matches still needs a loader, a reference or a setting to be carried.
#pragma once

#include <weft/assets/asset_web.hpp>

#include <map>
#include <set>

namespace weft::detail {

/// Why a file is not carried.
enum class LeftOutReason { Key, Source, WorkingArt, Note, BuildFolder, Excluded, Unreferenced };

/// Why a file looks private.
struct PrivateMatch {
    LeftOutReason reason = LeftOutReason::Key;
    /// The word in its path that matched; empty if its extension, name or content did.
    std::string word;
};

/// Whether a path has no extension, or one that games and tools use alike, such as `.json`.
[[nodiscard]] bool hasGenericExtension(const std::string& path);

/// Matches a path's extension and file name against those of private files. Its words count only if `readsWords`, since
/// `notes.png` and `password.ogg` are art like any other.
[[nodiscard]] std::optional<PrivateMatch> privateMatchIn(const std::string& path, bool readsWords);

/// Matches the words of a path, or of a setting's name, against those of private files.
[[nodiscard]] std::optional<PrivateMatch> privateWordIn(const std::string& path);

/// Whether a text holds a private key, as OpenSSL, SSH and GnuPG write them.
[[nodiscard]] bool holdsPrivateKey(std::string_view text);

/// Where assets really lie, once links are followed.
class AssetLocations {
public:
    explicit AssetLocations(const AssetWeb& web);

    /// The real path of an asset that is reached through a link, relative to its root and without any leading `../`.
    /// Empty for any other asset.
    [[nodiscard]] static std::string linkTargetOf(const AssetInfo& asset);
    /// Whether the asset's real path lies in no root.
    [[nodiscard]] bool isOutsideRoots(const AssetInfo& asset) const;
    /// Whether an asset lies in a folder that a build, a package manager or an export made. It does not count if its
    /// root itself is inside that folder, since the settings then ask for it.
    [[nodiscard]] bool isInBuildFolder(const AssetInfo& asset);

private:
    [[nodiscard]] bool isBuilt(const std::string& folder);

    std::set<std::string> roots_;
    /// The game's `build` folder.
    std::string ownBuild_;
    /// The files in roots that are zips.
    std::set<std::string> packed_;
    std::map<std::string, bool> built_;
};

} // namespace weft::detail
