// Other tools' files name each other by path. The web still finds a file that has moved, and `weft check --fix`
// rewrites the path, so that the tool finds it too.
#pragma once

#include <weft/assets/asset_library.hpp>

namespace weft {

/// A path in an asset, which counts from that asset's folder.
struct PathReference {
    /// As it is written.
    std::string path;
    /// A tag that the asset there must have. If it is empty, the extension gives one.
    std::string tag;
    Location where;
    /// Whether it is no fault here that it leads nowhere, since the asset's own check knows whether it is needed.
    bool mayBeMissing = false;
    /// Whether the path may name an existing file that is no asset. That gives no asset, and no message.
    bool mayLieOutside = false;

    /// The reference as a URN of the file's name, for `weft show`.
    [[nodiscard]] AssetReference byName() const;
};

/// The result of `locateReference`.
struct LocatedReference {
    /// The asset that the path means; null if there is none.
    const AssetInfo* asset = nullptr;
    /// The path to write in its place; empty if it is right, or cannot be corrected.
    std::string replacement;
};

/// The asset at a path, or the one that overrides it, or else the one that has or had its name, with a warning.
[[nodiscard]] LocatedReference locateReference(const PathReference& reference, const AssetWeb& web,
                                               Diagnostics& diagnostics);

/// Tells `weft check` of the paths in one kind of asset, to follow in place of the references that have a `file`.
struct PathList {
    static constexpr std::string_view kTable = "list of paths";

    /// The `kAssetKind`.
    std::string name;
    std::function<std::vector<PathReference>(const AnyAsset&)> list;

    /// The list for a T that has `paths()`.
    template <AssetData T>
    [[nodiscard]] static PathList of() {
        return {std::string(T::kAssetKind), [](const AnyAsset& asset) { return asset.as<T>()->paths(); }};
    }
};

} // namespace weft
