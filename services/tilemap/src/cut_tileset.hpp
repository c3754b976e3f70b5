// Tilesets beside their images: each tile's picture, solids and properties.
#pragma once

#include "outlines.hpp"

#include <weft/graphics/frame.hpp>

namespace weft::tiled {

/// Loads the files that others name, and keeps them loaded, so that their changes are noticed.
class LinkedFiles {
public:
    LinkedFiles(AssetLibrary& library, Diagnostics& faults) : assets(library), diagnostics(faults) {}

    /// Keeps a handle.
    template <class T>
    Asset<T> hold(const Asset<T>& asset) {
        watches_.emplace_back([asset, seen = asset.revision()] { return asset.revision() != seen; });
        return asset;
    }
    /// The asset at a path. If that fails, there is an error and the handle is empty.
    template <class T>
    [[nodiscard]] Asset<T> load(const PathReference& path) {
        const AssetInfo* info = locateReference(path, assets.web(), diagnostics).asset;
        const Asset<T> asset = info != nullptr ? assets.load<T>(*info) : Asset<T>();
        if (info != nullptr && !asset) {
            diagnostics.error(path.where, path.path + " did not load");
        }
        return hold(asset);
    }
    /// An image with its transparent colour cleared, or null.
    [[nodiscard]] std::shared_ptr<const Bitmap> bitmap(const ImageUse& image);
    /// The tileset of a map or a template, or null. Keep it no longer than the present step.
    [[nodiscard]] const Tileset* tileset(const TilesetUse& use);
    /// Whether one of them has been loaded again since.
    [[nodiscard]] bool haveChanged() const;

    AssetLibrary& assets;
    Diagnostics& diagnostics;

private:
    std::vector<std::function<bool()>> watches_;
};

/// A URN that matches only this asset, if there is one.
[[nodiscard]] std::optional<std::string> soleUrnOf(const AssetInfo& asset, const AssetWeb& web);

/// A property that is no class or list, with the type that Tiled gives it. A file is a URN, and an object is its id.
[[nodiscard]] Value plainValueOf(const CustomProperty& property, const AssetWeb& web, Diagnostics& diagnostics);

/// Properties with each class or list replaced by its members, which are called `property.member`.
[[nodiscard]] CustomProperties flattened(const CustomProperties& properties);

/// One tile of a tileset.
struct TileKind {
    TileInfo info;
    const Tileset* tileset = nullptr;
    /// In texels. The placeholder for a missing image has another.
    Vec2 size{0};
    Frame frame;
    /// For an animated tile: each frame, and the millisecond at which it ends.
    std::vector<std::pair<std::uint64_t, const TileKind*>> animation;
    /// In texels, from the lower left.
    std::vector<Outline> outlines;
    std::optional<float> cost;

    /// The frame that shows at a time.
    [[nodiscard]] const Frame& frameAt(double seconds) const;
};

/// A tileset's tiles. They refer to each other, so it is never copied.
struct CutTileset {
    /// Reports what is wrong with the tiles, and makes as many as it can.
    CutTileset(const Tileset& file, LinkedFiles& files);
    CutTileset(const CutTileset&) = delete;
    CutTileset& operator=(const CutTileset&) = delete;
    ~CutTileset() = default;

    Tileset tileset;
    std::map<std::uint32_t, TileKind> tiles;
};

} // namespace weft::tiled
