#pragma once

#include <algorithm>
#include <cmath>

namespace weft::detail {

/// Turns the wall-clock time of frames into whole steps. After a stall it drops time, so that it never spirals.
class FrameClock {
public:
    /// The most time that one frame makes up for, unless a single step is longer.
    static constexpr double kMaxCatchUpSeconds = 0.1;

    explicit FrameClock(double stepsPerSecond) : rate_(stepsPerSecond) {}

    /// How many steps to run in a frame that began `seconds` after the last.
    [[nodiscard]] int advance(double seconds) {
        if (seconds > 0) {
            pendingSteps_ += std::min(seconds * rate_, std::max(1.0, kMaxCatchUpSeconds * rate_));
        }
        const double steps = std::floor(pendingSteps_);
        pendingSteps_ -= steps;
        return static_cast<int>(steps);
    }
    /// How far the present lies from the last step toward the next, in [0, 1).
    [[nodiscard]] float fraction() const {
        // A double just below 1 would round up to it.
        return std::min(static_cast<float>(pendingSteps_), std::nextafter(1.0F, 0.0F));
    }

private:
    double rate_;
    double pendingSteps_ = 0;
};

} // namespace weft::detail
