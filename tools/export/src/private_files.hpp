// What a file's name and place say of whether it is meant for players. These tests only hold files back: a file that
// none of them catches still needs a loader, a reference or a setting to be carried.
#pragma once

#include <weft/assets/asset_web.hpp>

#include <map>
#include <set>

namespace weft::detail {

/// Why a file is not carried.
enum class LeftOutReason { Key, Source, WorkingArt, Note, BuildFolder, Excluded, Unreferenced };

/// What gives a private file away.
struct PrivateSign {
    LeftOutReason reason = LeftOutReason::Key;
    /// The word of its path, if it was no more than that.
    std::string word;
};

/// Whether files with this extension hold a game's data as often as a tool's, or have none.
[[nodiscard]] bool hasGenericExtension(const std::string& path);

/// What a path shows. Its words count only if `readsWords`, since `notes.png` and `password.ogg` are art like any
/// other.
[[nodiscard]] std::optional<PrivateSign> privateSignIn(const std::string& path, bool readsWords);

/// What the words of a path, or of a setting's name, show.
[[nodiscard]] std::optional<PrivateSign> privateWordIn(const std::string& path);

/// Whether a text holds a private key, as OpenSSL, SSH and GnuPG write them.
[[nodiscard]] bool holdsPrivateKey(std::string_view text);

/// Where assets really lie, once links are followed.
class AssetPlaces {
public:
    explicit AssetPlaces(const AssetWeb& web);

    /// For an asset that is reached through a link, its real path from where that parts from its root; else empty.
    [[nodiscard]] static std::string linkTargetOf(const AssetInfo& asset);
    /// Whether a link leads from every root to the asset.
    [[nodiscard]] bool isOutsideRoots(const AssetInfo& asset) const;
    /// Whether it lies in a folder that a build, a package manager or an export made. A root that the settings name
    /// inside such a folder is meant, and does not count.
    [[nodiscard]] bool isInBuildFolder(const AssetInfo& asset);

private:
    [[nodiscard]] bool isBuilt(const std::string& folder);

    std::set<std::string> roots_;
    /// Where the game's plugins are built.
    std::string ownBuild_;
    /// The files in roots that are zips.
    std::set<std::string> packed_;
    std::map<std::string, bool> built_;
};

} // namespace weft::detail
