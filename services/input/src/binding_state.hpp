#pragma once

#include "held_controls.hpp"

#include <weft/core/math.hpp>
#include <weft/core/state_visitor.hpp>
#include <weft/input/binding.hpp>

namespace weft::detail {

/// `vector`, shortened if need be so that even its exact length is at most 1.
[[nodiscard]] Vec2 withinUnitCircle(Vec2 vector);

/// A binding of an active map: turns the controls that it sees into a value, through its range, dead zone and timing.
class BindingState {
public:
    BindingState(Binding binding, double stepsPerSecond);

    [[nodiscard]] const Binding& binding() const { return binding_; }
    /// What it adds to its event.
    [[nodiscard]] Vec2 value() const { return isActive_ ? value_ : Vec2(0); }
    /// Whether its controls are held, but not yet for its `Hold` time.
    [[nodiscard]] bool isWaiting() const { return holdEndStep_ != 0; }
    /// The devices whose presses are routed to one of its parts. Call `update` after a change.
    [[nodiscard]] BitSet& routedDevices(std::size_t part) { return routedDevices_[part]; }

    /// Reads its controls again, in step `now`.
    void update(const HeldControls& held, std::uint64_t now);
    /// Activates the binding if its `Hold` time is over by step `now`, and says whether it did.
    bool completeHold(std::uint64_t now);
    /// Starts the count of taps afresh.
    void resetTaps() { tapCount_ = 0; }
    /// Shows its timers, if any runs in step `now`.
    void visitTimers(std::string_view event, std::uint64_t now, StateVisitor& visitor) const;

private:
    [[nodiscard]] Vec2 read(const HeldControls& held) const;
    [[nodiscard]] float applyDeadZone(float value, Control control) const;
    [[nodiscard]] float strongestValue(const HeldControls& held, std::size_t part) const;
    [[nodiscard]] Vec2 stick(const HeldControls& held, int device) const;

    Binding binding_;
    std::uint64_t holdSteps_;
    std::uint64_t tapSteps_;
    std::array<BitSet, 4> routedDevices_{};
    Vec2 value_{0};
    bool isActive_ = false;
    int tapCount_ = 0;
    std::uint64_t lastTapStep_ = 0;
    std::uint64_t holdEndStep_ = 0;
};

} // namespace weft::detail
