#include "atlas.hpp"

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

constexpr int kPageSide = 2048;
/// A bitmap with a longer side gets a texture of its own, whose edges are clamped.
constexpr int kMaxSharedSide = 512;
constexpr std::size_t kSlackTexels = std::size_t{16} * kPageSide * kPageSide;
/// Each reuse of a free region adds to its texture's list of changes, which only clearing the atlas empties.
constexpr std::size_t kMaxReuses = 8192;

bool fitsSharedPage(std::pair<int, int> size) {
    return std::max(size.first, size.second) <= kMaxSharedSide;
}

std::size_t texelsIn(std::pair<int, int> size) {
    return static_cast<std::size_t>(size.first) * static_cast<std::size_t>(size.second);
}

Texel premultiplied(Texel texel) {
    const auto scale = [&texel](std::uint8_t part) { return static_cast<std::uint8_t>((part * texel.a + 127) / 255); };
    return {scale(texel.r), scale(texel.g), scale(texel.b), texel.a};
}

void blit(Texture& texture, const Bitmap& bitmap, int left, int top, int border) {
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
    totalTexels_ += texture->bitmap.texels.size();
    return texture;
}

Atlas::Shelf& Atlas::shelfFor(int width, int height) {
    const auto fits = [&](const Shelf& shelf) {
        return shelf.height >= height && shelf.height <= height * 3 / 2 + 8 && shelf.usedWidth + width <= kPageSide;
    };
    if (const auto found = std::ranges::find_if(shelves_, fits); found != shelves_.end()) {
        return *found;
    }
    const int top = shelves_.empty() ? kPageSide : shelves_.back().top + shelves_.back().height;
    const int paddedHeight = (height + 7) / 8 * 8;
    shelves_.push_back(top + paddedHeight <= kPageSide ? Shelf{shelves_.back().texture, top, paddedHeight}
                                                       : Shelf{newTexture(kPageSide, kPageSide), 0, paddedHeight});
    return shelves_.back();
}

const AtlasRegion& Atlas::findOrAdd(const std::shared_ptr<const Bitmap>& bitmap) {
    AtlasRegion& region = regions_[bitmap.get()];
    if (!region.bitmap.expired()) {
        return region;
    }
    if (region.texture) {
        pendingRelease_.push_back(std::exchange(region, {}));
    }
    hasGrown_ = true;
    const std::pair size(bitmap->width, bitmap->height);
    if (!fitsSharedPage(size)) {
        region.texture = newTexture(bitmap->width, bitmap->height);
    } else if (auto freeRegion = freeRegions_.extract(size)) {
        region = std::move(freeRegion.mapped());
        freeTexels_ -= texelsIn(size);
        ++reuseCount_;
    } else {
        Shelf& shelf = shelfFor(bitmap->width + 2, bitmap->height + 2);
        region.texture = shelf.texture;
        region.corner = Vec2(shelf.usedWidth + 1, shelf.top + 1);
        shelf.usedWidth += bitmap->width + 2;
    }
    region.bitmap = bitmap;
    region.address = bitmap.get();
    region.size = size;
    blit(*region.texture, *bitmap, static_cast<int>(region.corner.x), static_cast<int>(region.corner.y),
         fitsSharedPage(size) ? 1 : 0);
    return region;
}

const Frame& Atlas::glyph(const Font& font, int index, int emTexels) {
    Frame& frame = glyphs_[{font.identity(), index, emTexels}];
    if (!frame.bitmap) {
        frame.bitmap = std::make_shared<const Bitmap>(font.rasterize(index, emTexels, frame.offset));
    }
    return frame;
}

void Atlas::release(AtlasRegion region) {
    const std::pair size = region.size;
    if (fitsSharedPage(size)) {
        freeTexels_ += texelsIn(size);
        freeRegions_.emplace(size, std::move(region));
    } else {
        totalTexels_ -= texelsIn(size);
    }
}

void Atlas::evictExpired() {
    for (auto first = glyphs_.begin(); first != glyphs_.end();) {
        const std::shared_ptr<const void>& font = std::get<0>(first->first);
        const auto last =
            std::find_if(first, glyphs_.end(), [&font](const auto& each) { return std::get<0>(each.first) != font; });
        first = font.use_count() == std::distance(first, last) ? glyphs_.erase(first, last) : last;
    }
    std::erase_if(regions_, [this](const auto& entry) {
        const bool isExpired = entry.second.bitmap.expired();
        if (isExpired) {
            release(entry.second);
        }
        return isExpired;
    });
    for (AtlasRegion& region : std::exchange(pendingRelease_, {})) {
        release(std::move(region));
    }
    lookupCache_ = {};
}

void Atlas::collectGarbage() {
    if (std::exchange(hasGrown_, false)) {
        evictExpired();
    }
    baselineTexels_ = baselineTexels_ == 0 ? totalTexels_ : baselineTexels_;
    if (totalTexels_ > 2 * baselineTexels_ + kSlackTexels || freeTexels_ > totalTexels_ / 4 ||
        reuseCount_ > kMaxReuses) {
        *this = Atlas();
    }
}

} // namespace weft::detail
