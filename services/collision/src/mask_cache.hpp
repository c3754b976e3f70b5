#pragma once

#include <weft/collision/pixel_mask.hpp>

#include <unordered_map>

namespace weft::detail {

/// Cache: the pixel mask of each bitmap. Bodies point to these, so drop one only before they are read again.
class MaskCache {
public:
    [[nodiscard]] PlacedMask maskOf(const PlacedFrame& sprite) {
        const std::shared_ptr<const Bitmap>& bitmap = sprite.frame->bitmap;
        return PlacedMask::of(masks_.try_emplace(bitmap, *bitmap).first->second, sprite);
    }
    /// A bitmap that nothing else holds belongs to a picture that was reloaded.
    void dropUnused() {
        std::erase_if(masks_, [](const auto& entry) { return entry.first.use_count() == 1; });
    }

private:
    std::unordered_map<std::shared_ptr<const Bitmap>, PixelMask> masks_;
};

} // namespace weft::detail
