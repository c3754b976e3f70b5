#include <weft/host/frame_clock.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {

int FrameClock::advance(double seconds) {
    if (seconds > 0) {
        owed_ += std::min(seconds * rate_, std::max(1.0, kMaxCatchUpSeconds * rate_));
    }
    const double steps = std::floor(owed_);
    owed_ -= steps;
    return static_cast<int>(steps);
}

float FrameClock::fraction() const {
    // A double just below 1 would round up to it.
    return std::min(static_cast<float>(owed_), std::nextafter(1.0F, 0.0F));
}

} // namespace weft::detail
