#pragma once

#include <weft/core/exact_math.hpp>

namespace weft {

/// The share of a remaining distance to cover in `seconds`, if each sixtieth of a second covers the share `rate`.
[[nodiscard]] inline float shareOfStep(float rate, float seconds) {
    if (rate >= 1) {
        return 1;
    }
    return rate > 0 ? static_cast<float>(1 - exact::pow(1.0 - rate, 60.0 * seconds)) : 0;
}

} // namespace weft
