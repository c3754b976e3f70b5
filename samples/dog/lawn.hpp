// The garden is seen from the side and above: y is the way into the picture, and what is nearer is drawn over the rest.
#pragma once

#include <weft/core/math.hpp>

#include <cstdint>

namespace dog {

/// The corners of the part of the lawn where the dog and the ball can be.
inline constexpr weft::Vec2 kLawnLow{-520, -260};
inline constexpr weft::Vec2 kLawnHigh{540, -30};

/// The layer of what stands at a point of the lawn.
[[nodiscard]] inline std::int32_t layerAt(weft::Vec3 position) {
    return 500 - static_cast<std::int32_t>(position.y);
}

} // namespace dog
