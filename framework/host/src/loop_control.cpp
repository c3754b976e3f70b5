#include <weft/core/diagnostics.hpp>
#include <weft/host/loop_control.hpp>

#include <fmt/core.h>

#include <array>

namespace weft {

std::string_view phaseName(Phase phase) {
    static constexpr auto kNames =
        std::to_array<std::string_view>({"Devices", "Input", "Think", "Move", "Collide", "React", "Settle", "Draw"});
    static_assert(kNames.size() == static_cast<std::size_t>(Phase::Draw) + 1);
    return kNames.at(static_cast<std::size_t>(phase));
}

void LoopControl::setHeld(bool isHeld) {
    isHeld_ = isHeld;
    singleSteps_ = 0;
}

void LoopControl::stepOnce() {
    isHeld_ = true;
    ++singleSteps_;
}

bool LoopControl::takeSingleStep() {
    return std::exchange(singleSteps_, singleSteps_ > 0 ? singleSteps_ - 1 : 0) > 0;
}

void LoopControl::setSpeed(double speed) {
    if (!(speed >= kMinSpeed && speed <= kMaxSpeed)) { // NOLINT(readability-simplify-boolean-expr): it catches NaN.
        throw Error(fmt::format("the loop's speed must be from {} to {}, not {}", kMinSpeed, kMaxSpeed, speed));
    }
    speed_ = speed;
}

Registration LoopControl::addTimer(Timer timer) {
    return addToList(timers_, std::move(timer));
}

void LoopControl::measure(TimedWork work, const std::function<void()>& body) {
    const TimedWork::Clock::duration earlier = std::exchange(inner_, {});
    work.start = TimedWork::Clock::now();
    body();
    work.duration = TimedWork::Clock::now() - work.start;
    work.own = work.duration - inner_;
    for (const Timer& timer : *timers_) {
        timer(work);
    }
    // The time spent in the timers is left out of the enclosing work's `own`.
    inner_ = earlier + (TimedWork::Clock::now() - work.start);
}

} // namespace weft
