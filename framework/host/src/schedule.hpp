#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/host/loop_control.hpp>
#include <weft/messaging/bus.hpp>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace weft::detail {

/// The systems of each phase, in their order.
class Schedule {
public:
    Schedule(Diagnostics& diagnostics, Bus& bus, LoopControl& loop, const std::uint64_t& step)
        : diagnostics_(diagnostics), bus_(bus), loop_(loop), step_(step) {}

    void add(const std::string& service, System system);
    void removeService(const std::string& service);
    /// Puts the systems of every phase in dependency order. Throws for a cycle.
    void sortSystems();
    /// Runs a phase's systems. An exception comes out as an Error that names the system.
    void run(Phase phase);

private:
    struct Entry {
        std::string service;
        System system;
    };
    struct Slot {
        std::map<std::string, Entry> entries;
        std::vector<const Entry*> order;
        bool isSorted = true;
    };

    void sortSystems(Slot& slot);

    Diagnostics& diagnostics_;
    Bus& bus_;
    LoopControl& loop_;
    const std::uint64_t& step_;
    std::array<Slot, static_cast<std::size_t>(Phase::Draw) + 1> slots_;
};

} // namespace weft::detail
