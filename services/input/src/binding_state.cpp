#include "binding_state.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// Seconds come as floats, so 0.1 s is a little over 6 steps of 60 a second, and 0.7 s a little under 42.
constexpr double kStepTolerance = 1e-6;

double squaredLength(Vec2 vector) {
    return double{vector.x} * vector.x + double{vector.y} * vector.y;
}

} // namespace

Vec2 withinUnitCircle(Vec2 vector) {
    const double squared = squaredLength(vector);
    if (squared <= 1) {
        return vector;
    }
    const double length = std::sqrt(squared);
    vector = {static_cast<float>(vector.x / length), static_cast<float>(vector.y / length)};
    // Rounding to floats may leave it a hair too long.
    return squaredLength(vector) <= 1 ? vector : Vec2(std::nextafter(vector.x, 0.0F), std::nextafter(vector.y, 0.0F));
}

BindingState::BindingState(Binding binding, double stepsPerSecond)
    : binding_(std::move(binding)),
      holdSteps_(static_cast<std::uint64_t>(std::ceil(binding_.hold * stepsPerSecond * (1 - kStepTolerance)))),
      tapSteps_(static_cast<std::uint64_t>(binding_.tapTime * stepsPerSecond * (1 + kStepTolerance))) {}

float BindingState::applyDeadZone(float value, Control control) const {
    const float beyond = std::max(std::abs(value) - binding_.deadZone, 0.0F);
    // Motion has no full tilt to stretch to.
    return std::copysign(control.isMotion() ? beyond : beyond / (1 - binding_.deadZone), value);
}

float BindingState::strongestValue(const HeldControls& held, std::size_t part) const {
    const Control control = binding_.controls[part];
    float found = 0;
    forEachBit(routedDevices_[part], [&](int device) {
        const float value = held.at(control, device).value;
        const float position = std::clamp(value, -1.0F, 1.0F);
        const bool counts = binding_.kind == Binding::Kind::Action
                                ? position >= binding_.minRange && position <= binding_.maxRange
                                : value > 0;
        found = counts && std::abs(value) > std::abs(found) ? value : found;
    });
    return binding_.deadZone > 0 ? applyDeadZone(found, control) : found;
}

Vec2 BindingState::stick(const HeldControls& held, int device) const {
    const auto axis = [&](std::size_t part) {
        return (routedDevices_[part] & bitOf(device)) != 0 ? held.at(binding_.controls[part], device).value : 0;
    };
    const Vec2 tilt(axis(0), axis(1));
    if (binding_.isDeadZoneAxial) {
        return {applyDeadZone(tilt.x, binding_.controls[0]), applyDeadZone(tilt.y, binding_.controls[1])};
    }
    const float length = glm::length(tilt);
    return length > 0 ? tilt * (applyDeadZone(length, binding_.controls[0]) / length) : Vec2(0);
}

Vec2 BindingState::read(const HeldControls& held) const {
    Vec2 value(0);
    if (binding_.kind == Binding::Kind::Action) {
        value.x = strongestValue(held, 0);
    } else if (binding_.kind == Binding::Kind::Dpad) {
        value = withinUnitCircle(
            {strongestValue(held, 3) - strongestValue(held, 2), strongestValue(held, 0) - strongestValue(held, 1)});
    } else {
        forEachBit(routedDevices_[0] | routedDevices_[1], [&](int device) { value += stick(held, device); });
        // Many sticks reach the corners of a square, and a scale below 1 must not bring that back.
        value = binding_.controls[0].isMotion() ? value : withinUnitCircle(value);
    }
    const Vec2 sign(binding_.invertsX ? -1 : 1, binding_.invertsY ? -1 : 1);
    return withinUnitCircle(value * sign * binding_.scale);
}

void BindingState::update(const HeldControls& held, std::uint64_t now) {
    const bool wasDown = value_ != Vec2(0);
    value_ = read(held);
    if (value_ == Vec2(0)) {
        isActive_ = false;
        holdEndStep_ = 0;
    } else if (!wasDown) {
        tapCount_ = now - lastTapStep_ <= tapSteps_ ? tapCount_ + 1 : 1;
        lastTapStep_ = now;
        if (tapCount_ >= binding_.taps) {
            tapCount_ = 0;
            isActive_ = holdSteps_ == 0;
            holdEndStep_ = isActive_ ? 0 : now + holdSteps_;
        }
    }
}

bool BindingState::completeHold(std::uint64_t now) {
    const bool isDue = holdEndStep_ != 0 && holdEndStep_ <= now;
    if (isDue) {
        isActive_ = true;
        holdEndStep_ = 0;
    }
    return isDue;
}

void BindingState::visitTimers(std::string_view event, std::uint64_t now, StateVisitor& visitor) const {
    const bool isTapping = tapCount_ > 0 && now - lastTapStep_ <= tapSteps_;
    if (isTapping || isWaiting()) {
        visitor.object({}, [&] {
            visitor.field("name", event);
            visitor.field("taps", tapCount_);
            visitor.field("steps", now - lastTapStep_);
        });
    }
}

} // namespace weft::detail
