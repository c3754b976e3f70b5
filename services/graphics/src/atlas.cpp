#include "atlas.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

constexpr int kPageSide = 2048;
/// A bitmap with a longer side gets a texture of its own, whose edges are clamped.
constexpr int kMaxSharedSide = 512;
constexpr std::size_t kSpareTexels = std::size_t{16} * kPageSide * kPageSide;

Texel premultiplied(Texel texel) {
    const auto scale = [&texel](std::uint8_t part) { return static_cast<std::uint8_t>((part * texel.a + 127) / 255); };
    return {scale(texel.r), scale(texel.g), scale(texel.b), texel.a};
}

void copyInto(Texture& texture, const Bitmap& bitmap, int left, int top, int border) {
    for (int row = -border; row < bitmap.height + border; ++row) {
        for (int x = -border; x < bitmap.width + border; ++x) {
            texture.bitmap.at(left + x, top + row) =
                premultiplied(bitmap.at(std::clamp(x, 0, bitmap.width - 1), std::clamp(row, 0, bitmap.height - 1)));
        }
    }
    texture.changes.emplace_back(top - border, bitmap.height + 2 * border);
}

} // namespace

std::shared_ptr<Texture> Atlas::newTexture(int width, int height) {
    auto texture = std::make_shared<Texture>(Texture{Bitmap::filled(width, height)});
    texels_ += texture->bitmap.texels.size();
    return texture;
}

Atlas::Shelf& Atlas::shelfFor(int width, int height) {
    const auto fits = [&](const Shelf& shelf) {
        return shelf.height >= height && shelf.height <= height * 3 / 2 + 8 && shelf.used + width <= kPageSide;
    };
    if (const auto found = std::ranges::find_if(shelves_, fits); found != shelves_.end()) {
        return *found;
    }
    const int top = shelves_.empty() ? kPageSide : shelves_.back().top + shelves_.back().height;
    const int roomy = (height + 7) / 8 * 8;
    shelves_.push_back(top + roomy <= kPageSide ? Shelf{shelves_.back().texture, top, roomy}
                                                : Shelf{newTexture(kPageSide, kPageSide), 0, roomy});
    return shelves_.back();
}

const AtlasPlace& Atlas::findOrAdd(const std::shared_ptr<const Bitmap>& bitmap) {
    AtlasPlace& place = places_[bitmap.get()];
    if (place.texture) {
        return place;
    }
    if (std::max(bitmap->width, bitmap->height) > kMaxSharedSide) {
        place = {bitmap, newTexture(bitmap->width, bitmap->height)};
        copyInto(*place.texture, *bitmap, 0, 0, 0);
    } else {
        Shelf& shelf = shelfFor(bitmap->width + 2, bitmap->height + 2);
        place = {bitmap, shelf.texture, Vec2(shelf.used + 1, shelf.top + 1)};
        copyInto(*place.texture, *bitmap, shelf.used + 1, shelf.top + 1, 1);
        shelf.used += bitmap->width + 2;
    }
    return place;
}

const Frame& Atlas::glyph(const Font& font, int index, int emTexels) {
    Frame& frame = glyphs_[{font.identity(), index, emTexels}];
    if (!frame.bitmap) {
        frame.bitmap = std::make_shared<const Bitmap>(font.rasterize(index, emTexels, frame.offset));
    }
    return frame;
}

void Atlas::tidy() {
    neededTexels_ = neededTexels_ == 0 ? texels_ : neededTexels_;
    if (texels_ > 2 * neededTexels_ + kSpareTexels) {
        *this = Atlas();
    }
}

} // namespace weft::detail
