#include "atlas.hpp"

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

constexpr int kPageSide = 2048;
/// A bitmap with a longer side gets a texture of its own, whose edges are clamped.
constexpr int kMaxSharedSide = 512;
constexpr std::size_t kSpareTexels = std::size_t{16} * kPageSide * kPageSide;
/// Each adds to its texture's list of changes, which only a fresh start empties.
constexpr std::size_t kMaxRefills = 8192;

bool isShared(std::pair<int, int> size) {
    return std::max(size.first, size.second) <= kMaxSharedSide;
}

std::size_t texelsIn(std::pair<int, int> size) {
    return static_cast<std::size_t>(size.first) * static_cast<std::size_t>(size.second);
}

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
    if (!place.bitmap.expired()) {
        return place;
    }
    if (place.texture) {
        displaced_.push_back(std::exchange(place, {}));
    }
    hasGrown_ = true;
    const std::pair size(bitmap->width, bitmap->height);
    if (!isShared(size)) {
        place.texture = newTexture(bitmap->width, bitmap->height);
    } else if (auto hole = holes_.extract(size)) {
        place = std::move(hole.mapped());
        holeTexels_ -= texelsIn(size);
        ++refills_;
    } else {
        Shelf& shelf = shelfFor(bitmap->width + 2, bitmap->height + 2);
        place.texture = shelf.texture;
        place.corner = Vec2(shelf.used + 1, shelf.top + 1);
        shelf.used += bitmap->width + 2;
    }
    place.bitmap = bitmap;
    place.address = bitmap.get();
    place.size = size;
    copyInto(*place.texture, *bitmap, static_cast<int>(place.corner.x), static_cast<int>(place.corner.y),
             isShared(size) ? 1 : 0);
    return place;
}

const Frame& Atlas::glyph(const Font& font, int index, int emTexels) {
    Frame& frame = glyphs_[{font.identity(), index, emTexels}];
    if (!frame.bitmap) {
        frame.bitmap = std::make_shared<const Bitmap>(font.rasterize(index, emTexels, frame.offset));
    }
    return frame;
}

void Atlas::release(AtlasPlace place) {
    const std::pair size = place.size;
    if (isShared(size)) {
        holeTexels_ += texelsIn(size);
        holes_.emplace(size, std::move(place));
    } else {
        texels_ -= texelsIn(size);
    }
}

void Atlas::dropOrphans() {
    for (auto first = glyphs_.begin(); first != glyphs_.end();) {
        const std::shared_ptr<const void>& font = std::get<0>(first->first);
        const auto last =
            std::find_if(first, glyphs_.end(), [&font](const auto& each) { return std::get<0>(each.first) != font; });
        first = font.use_count() == std::distance(first, last) ? glyphs_.erase(first, last) : last;
    }
    std::erase_if(places_, [this](const auto& entry) {
        const bool hasGone = entry.second.bitmap.expired();
        if (hasGone) {
            release(entry.second);
        }
        return hasGone;
    });
    for (AtlasPlace& place : std::exchange(displaced_, {})) {
        release(std::move(place));
    }
    recent_ = {};
}

void Atlas::tidy() {
    if (std::exchange(hasGrown_, false)) {
        dropOrphans();
    }
    neededTexels_ = neededTexels_ == 0 ? texels_ : neededTexels_;
    if (texels_ > 2 * neededTexels_ + kSpareTexels || holeTexels_ > texels_ / 4 || refills_ > kMaxRefills) {
        *this = Atlas();
    }
}

} // namespace weft::detail
