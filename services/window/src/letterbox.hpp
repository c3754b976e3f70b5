#pragma once

#include <weft/core/math.hpp>

#include <algorithm>

namespace weft::window {

/// How the view lies in a window: as large as fits, in the middle, with bars on two sides.
struct Letterbox {
    Vec2 viewSize{1};
    Vec2 windowSize{1};

    /// The pixels in one view unit.
    [[nodiscard]] float scale() const { return std::min(windowSize.x / viewSize.x, windowSize.y / viewSize.y); }
    /// The pixels beside and above the view.
    [[nodiscard]] Vec2 bars() const { return (windowSize - viewSize * scale()) / 2.F; }
    /// The point of the view, from its lower left, for a pixel from the window's top left.
    [[nodiscard]] Vec2 toView(Vec2 pixel) const { return (Vec2(pixel.x, windowSize.y - pixel.y) - bars()) / scale(); }
};

} // namespace weft::window
