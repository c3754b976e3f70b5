// How tools hold, slow down and time the host's loop. None of it is part of the simulation: the steps are the same
// steps, whenever they run.
#pragma once

#include <weft/core/registration.hpp>
#include <weft/host/system.hpp>

#include <chrono>
#include <cstdint>
#include <list>
#include <memory>
#include <string_view>

namespace weft {

class Host;
namespace detail {
class Schedule;
}

/// A phase's name in code: `Think`.
[[nodiscard]] std::string_view phaseName(Phase phase);

/// A piece of the loop's work that has just ended. Its texts last only for the call that shows it.
struct TimedWork {
    /// A step holds systems and deliveries, and a delivery holds the bus's handlers and the Settle systems.
    enum class Kind { Step, System, Delivery };
    using Clock = std::chrono::steady_clock;

    Kind kind = Kind::System;
    /// A system's service and its own name. Both are `Host` for a step, and `Bus` for a delivery.
    std::string_view service;
    std::string_view name;
    /// For a delivery, the phase that it follows.
    Phase phase = Phase::Input;
    std::uint64_t step = 0;
    Clock::time_point start;
    Clock::duration duration{};
    /// The duration, less that of the work inside it.
    Clock::duration own{};
};

/// The pace of a run with a window, and the timing of any run. `Context::loop` gives it.
class LoopControl {
public:
    /// Receives each piece of work as it ends.
    using Timer = std::function<void(const TimedWork&)>;
    /// The range of `setSpeed`.
    static constexpr double kMinSpeed = 1.0 / 64;
    static constexpr double kMaxSpeed = 4;

    /// Whether steps have stopped while frames go on. Unlike `Context::isPaused`, the game cannot tell.
    [[nodiscard]] bool isHeld() const { return isHeld_; }
    /// Holds the loop or lets it go, from the next step on. A headless run is never held.
    void setHeld(bool isHeld);
    /// Holds the loop, and lets one more step run.
    void stepOnce();
    /// How fast the game's time passes; 1 is real time.
    [[nodiscard]] double speed() const { return speed_; }
    /// Sets `speed`. Throws if it is out of range.
    void setSpeed(double speed);

    /// Shows `timer` each piece of work as it ends, for as long as the result lives. With no timer, no clock is read.
    /// A timer must not add or remove another.
    Registration addTimer(Timer timer);

private:
    friend class Host;
    friend class detail::Schedule;

    /// Consumes one step that `stepOnce` asked for, and says whether there was one.
    [[nodiscard]] bool takeSingleStep();
    /// Runs `body`. If there is a timer, measures it as the work that `describe()` gives.
    template <class Describe, class Body>
    void timed(const Describe& describe, const Body& body) {
        if (timers_->empty()) [[likely]] {
            body();
        } else {
            measure(describe(), std::cref(body));
        }
    }
    void measure(TimedWork work, const std::function<void()>& body);

    bool isHeld_ = false;
    std::uint64_t singleSteps_ = 0;
    double speed_ = 1;
    /// Shared, so that a registration may outlive the host.
    std::shared_ptr<std::list<Timer>> timers_ = std::make_shared<std::list<Timer>>();
    /// The time of the finished work inside the piece that is being measured.
    TimedWork::Clock::duration inner_{};
};

} // namespace weft
