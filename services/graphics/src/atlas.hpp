#pragma once

#include <weft/graphics/draw_list.hpp>
#include <weft/graphics/font.hpp>
#include <weft/graphics/frame.hpp>

#include <array>
#include <map>
#include <unordered_map>

namespace weft::detail {

/// Where a bitmap lies in a texture.
struct AtlasRegion {
    /// Weak, since other caches drop a bitmap when they alone hold it. A new bitmap may reuse an expired one's address.
    std::weak_ptr<const Bitmap> bitmap;
    const Bitmap* address = nullptr;
    std::shared_ptr<Texture> texture;
    /// The bitmap's top left corner in the texture, in texels.
    Vec2 corner{0};
    /// The bitmap's width and height.
    std::pair<int, int> size;
};

/// Packs bitmaps into shared textures. Each gets a copy of its own edge as a border, so a filter finds no neighbour.
class Atlas {
public:
    /// Where a bitmap is, after adding it if it is new.
    [[nodiscard]] const AtlasRegion& regionOf(const std::shared_ptr<const Bitmap>& bitmap) {
        const AtlasRegion*& cached =
            lookupCache_.at(reinterpret_cast<std::uintptr_t>(bitmap.get()) / 64 % lookupCache_.size());
        if (cached == nullptr || cached->address != bitmap.get() || cached->bitmap.expired()) {
            cached = &findOrAdd(bitmap);
        }
        return *cached;
    }
    /// The cached frame of a glyph. Its `offset` leads from the pen to its lower left corner.
    [[nodiscard]] const Frame& glyph(const Font& font, int index, int emTexels);
    /// Call it between frames. Frees the regions of expired bitmaps, such as reloaded images. Clears the whole atlas
    /// if it is fragmented or has grown by much, which also drops bitmaps that are no longer drawn.
    void collectGarbage();

private:
    struct Shelf {
        std::shared_ptr<Texture> texture;
        int top = 0;
        int height = 0;
        int usedWidth = 0;
    };

    [[gnu::noinline]] const AtlasRegion& findOrAdd(const std::shared_ptr<const Bitmap>& bitmap);
    void evictExpired();
    void release(AtlasRegion region);
    Shelf& shelfFor(int width, int height);
    std::shared_ptr<Texture> newTexture(int width, int height);

    std::array<const AtlasRegion*, 256> lookupCache_{};
    std::unordered_map<const Bitmap*, AtlasRegion> regions_;
    std::map<std::tuple<std::shared_ptr<const void>, int, int>, Frame> glyphs_;
    std::vector<Shelf> shelves_;
    std::size_t totalTexels_ = 0;
    /// `totalTexels_` after the first frame since the atlas was last cleared.
    std::size_t baselineTexels_ = 0;
    /// Regions whose bitmap's address was reused. The present frame may still draw them.
    std::vector<AtlasRegion> pendingRelease_;
    /// Free regions of the shared textures, by size, since a reloaded image usually keeps its size.
    std::multimap<std::pair<int, int>, AtlasRegion> freeRegions_;
    std::size_t freeTexels_ = 0;
    std::size_t reuseCount_ = 0;
    bool hasGrown_ = false;
};

} // namespace weft::detail
