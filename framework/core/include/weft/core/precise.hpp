// A float has about seven digits, so far from 0 a small step is rounded away, or up to a whole unit of the last digit.
// What moves step by step therefore keeps, beside each float, the remainder that rounding dropped.
#pragma once

#include <weft/core/math.hpp>

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>

namespace weft {

/// Points and directions in doubles.
using PreciseVec2 = glm::dvec2;
using PreciseVec3 = glm::dvec3;

/// A float plus its remainder. A remainder too large for this float is left from an earlier value, and is ignored.
[[nodiscard]] inline double withRemainder(float rounded, float remainder) {
    return rounded + remainder == rounded ? double{rounded} + remainder : rounded;
}

/// Splits a number into the nearest float and its remainder.
inline void splitRemainder(double precise, float& rounded, float& remainder) {
    rounded = static_cast<float>(precise);
    remainder = static_cast<float>(precise - rounded);
    // Rounding the remainder can make a tie of it, which must not tip the float over.
    if (rounded + remainder != rounded) [[unlikely]] {
        remainder *= 1 - 0x1p-24F;
    }
}

/// `vector` turned by `angle`.
[[nodiscard]] inline PreciseVec2 rotatedPrecisely(PreciseVec2 vector, Angle angle) {
    return angle == Angle() ? vector
                            : vector * exact::cos(angle) + PreciseVec2(-vector.y, vector.x) * exact::sin(angle);
}

} // namespace weft
