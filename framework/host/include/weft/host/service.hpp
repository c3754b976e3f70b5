#pragma once

#include <weft/core/state_visitor.hpp>

#include <functional>
#include <set>
#include <string>
#include <vector>

namespace weft {

class Registry;

/// The plugins and services about to stop: all when the host stops, or else one plugin and what depends on it.
struct Departure {
    std::set<std::string> plugins;
    std::set<std::string> services;
    /// Whether the plugins come back at once. Data that they made may then be kept until `beforeRestart`.
    bool isReload = false;
};

/// A reload at its midpoint: the new descriptors are registered, and the new services have yet to start.
struct Restart {
    std::set<std::string> plugins;
    /// What those plugins had registered before.
    const Registry& replaced;
    /// Called in order if the reload fails, once the new services have gone and the old descriptors are back. They are
    /// destroyed before either library closes, so they may hold what the old code made.
    std::vector<std::function<void()>> undo;
};

/// Posted and delivered between two steps, when plugins' services have restarted.
struct PluginsReloaded {
    static constexpr std::string_view kName = "weft.PluginsReloaded";

    std::set<std::string> plugins;
    /// Whether the new code failed to start, so that it is the old code that has started again.
    bool isUndone = false;
};

/// A part of a game that lives as long as the run. It starts in its constructor, which takes a `Context&` and then the
/// services that it needs, and stops in its destructor.
class Service {
public:
    Service() = default;
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    virtual ~Service() = default;

    /// Shows what the service adds to the simulation's state, for the hash and `--state`.
    virtual void visitState(StateVisitor& /*visitor*/) const {}

    /// Called while every service still runs: the place to destroy objects that use the leaving services.
    virtual void beforeDeparture(const Departure& /*leaving*/) {}
    /// Called once the leaving services have stopped, before any library closes: the place to drop their plugins' data.
    virtual void afterDeparture(const Departure& /*leaving*/) {}
    /// Called next in a reload, in starting order: the place to take up the new descriptors. Throwing fails the reload.
    virtual void beforeRestart(Restart& /*restart*/) {}
};

} // namespace weft
