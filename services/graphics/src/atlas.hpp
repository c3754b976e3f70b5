#pragma once

#include <weft/graphics/draw_list.hpp>
#include <weft/graphics/font.hpp>
#include <weft/graphics/frame.hpp>

#include <array>
#include <map>
#include <unordered_map>

namespace weft::detail {

/// Where a bitmap lies in a texture.
struct AtlasPlace {
    /// Weak, since other caches drop a bitmap when they alone hold it. Once it has gone, another may get its address.
    std::weak_ptr<const Bitmap> bitmap;
    const Bitmap* address = nullptr;
    std::shared_ptr<Texture> texture;
    /// The bitmap's top left corner.
    Vec2 corner{0};
    /// The bitmap's width and height.
    std::pair<int, int> size;
};

/// Packs bitmaps into shared textures. Each gets a copy of its own edge as a border, so a filter finds no neighbour.
class Atlas {
public:
    /// Where a bitmap is, after adding it if it is new.
    [[nodiscard]] const AtlasPlace& place(const std::shared_ptr<const Bitmap>& bitmap) {
        const AtlasPlace*& recent = recent_.at(reinterpret_cast<std::uintptr_t>(bitmap.get()) / 64 % recent_.size());
        if (recent == nullptr || recent->address != bitmap.get() || recent->bitmap.expired()) {
            recent = &findOrAdd(bitmap);
        }
        return *recent;
    }
    /// A glyph whose `offset` leads from the pen to its lower left corner.
    [[nodiscard]] const Frame& glyph(const Font& font, int index, int emTexels);
    /// Between frames, drops what has gone, such as an image that was reloaded. Starts afresh if that leaves
    /// many holes, or if it has grown by much since it last did, which also drops what is no longer drawn.
    void tidy();

private:
    struct Shelf {
        std::shared_ptr<Texture> texture;
        int top = 0;
        int height = 0;
        int used = 0;
    };

    [[gnu::noinline]] const AtlasPlace& findOrAdd(const std::shared_ptr<const Bitmap>& bitmap);
    void dropOrphans();
    void release(AtlasPlace place);
    Shelf& shelfFor(int width, int height);
    std::shared_ptr<Texture> newTexture(int width, int height);

    std::array<const AtlasPlace*, 256> recent_{};
    std::unordered_map<const Bitmap*, AtlasPlace> places_;
    std::map<std::tuple<std::shared_ptr<const void>, int, int>, Frame> glyphs_;
    std::vector<Shelf> shelves_;
    std::size_t texels_ = 0;
    /// What the first frame after the last fresh start needed.
    std::size_t neededTexels_ = 0;
    /// The places whose address another bitmap has taken. This frame may still show them.
    std::vector<AtlasPlace> displaced_;
    /// Places in shared textures that are free again, by size. A reloaded image has the size that it had.
    std::multimap<std::pair<int, int>, AtlasPlace> holes_;
    std::size_t holeTexels_ = 0;
    std::size_t refills_ = 0;
    bool hasGrown_ = false;
};

} // namespace weft::detail
