#pragma once

namespace weft::detail {

/// Turns the wall-clock time of frames into whole steps. After a stall it drops time, so that it never spirals.
class FrameClock {
public:
    /// The most time that one frame makes up for, unless a single step is longer.
    static constexpr double kMaxCatchUpSeconds = 0.1;

    explicit FrameClock(double stepsPerSecond) : rate_(stepsPerSecond) {}

    /// How many steps to run in a frame that began `seconds` after the last.
    [[nodiscard]] int advance(double seconds);
    /// How far the present lies from the last step toward the next, in [0, 1).
    [[nodiscard]] float fraction() const;

private:
    double rate_;
    double owed_ = 0;
};

} // namespace weft::detail
