#pragma once

#include <weft/core/state_visitor.hpp>

#include <set>
#include <string>

namespace weft {

/// What is about to go: when the host stops, all of it; when a plugin unloads, that and the services that need it.
struct Departure {
    std::set<std::string> plugins;
    std::set<std::string> services;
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
    /// Called when those have stopped, before any library closes: the place to drop data made by the leaving plugins.
    virtual void afterDeparture(const Departure& /*leaving*/) {}
};

} // namespace weft
