#pragma once

#include <weft/graphics/geometry.hpp>

#include <algorithm>

namespace weft {

/// How the view lies in a window: as large as fits, in the middle, with bars on two sides.
struct Letterbox {
    Vec2 viewSize{1};
    Vec2 windowSize{1};
    /// The pixels at the window's right that the view leaves free.
    float reserved = 0;

    /// The pixels that are left for the view and its bars.
    [[nodiscard]] Vec2 room() const { return {std::max(windowSize.x - reserved, 1.F), windowSize.y}; }
    /// The pixels in one view unit.
    [[nodiscard]] float scale() const { return std::min(room().x / viewSize.x, room().y / viewSize.y); }
    /// The pixels to the left of the view, and above it.
    [[nodiscard]] Vec2 bars() const { return (room() - viewSize * scale()) / 2.F; }
    /// Converts a pixel, counted from the window's top left, to view units from the view's lower left.
    [[nodiscard]] Vec2 toView(Vec2 pixel) const { return (Vec2(pixel.x, windowSize.y - pixel.y) - bars()) / scale(); }
    /// The transform from view units to pixels, which undoes `toView`.
    [[nodiscard]] Affine viewToPixels() const {
        return {{bars().x, windowSize.y - bars().y}, {scale(), 0}, {0, -scale()}};
    }
};

} // namespace weft
