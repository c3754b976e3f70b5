#pragma once

#include <functional>
#include <string>
#include <vector>

namespace weft {

/// When a system runs. Input to React make up a step, and the bus delivers after each of them.
enum class Phase {
    /// Each frame, before its steps: where a window reads devices.
    Devices,
    Input,
    Think,
    Move,
    Collide,
    React,
    /// After each of the five phases of a step, whenever the bus has run empty: where deferred work takes effect.
    Settle,
    /// Each frame, after its steps. It reads the simulation and never writes it.
    Draw,
};

/// Work that runs in a phase. Systems run by `after` and `before`, then by name, and never by load order.
struct System {
    /// Unique in its phase; by default, the service's name.
    std::string name;
    Phase phase = Phase::Think;
    /// Other systems of the phase. One that is absent puts no constraint.
    std::vector<std::string> after;
    std::vector<std::string> before;
    std::function<void()> run;
};

} // namespace weft
