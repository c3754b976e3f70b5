// The range of the numbers that a game accepts. Past it, arithmetic soon gives NaN, whose source is hard to trace.
#pragma once

#include <weft/core/value.hpp>

#include <algorithm>
#include <cmath>

namespace weft {

/// The largest magnitude of a point's component.
inline constexpr float kMaxCoordinate = 1e9F;

/// Whether a number is within the range of a point's component. NaN is not.
[[nodiscard]] inline bool isCoordinate(double number) {
    return std::abs(number) <= kMaxCoordinate;
}

/// Whether all numbers in a value are finite, and those of a point are coordinates.
template <class T>
[[nodiscard]] bool isInRange(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        return std::isfinite(value);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return isCoordinate(value.x) && isCoordinate(value.y);
    } else if constexpr (std::is_same_v<T, Vec3>) {
        return isCoordinate(value.x) && isCoordinate(value.y) && isCoordinate(value.z);
    } else if constexpr (std::is_same_v<T, Color>) {
        return std::isfinite(value.r) && std::isfinite(value.g) && std::isfinite(value.b);
    } else if constexpr (std::is_same_v<T, ColorA>) {
        return isInRange(Color{value.r, value.g, value.b}) && std::isfinite(value.a);
    } else if constexpr (std::is_same_v<T, Assoc<Vec3>>) {
        return std::ranges::all_of(value, [](const auto& entry) { return isInRange(entry.second); });
    } else if constexpr (std::is_same_v<T, Value>) {
        return std::visit([](const auto& held) { return isInRange(held); }, value);
    } else {
        return true;
    }
}

} // namespace weft
