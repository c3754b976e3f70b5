#include "schedule.hpp"

#include "dependency_order.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

namespace weft::detail {

void Schedule::add(const std::string& service, System system) {
    Slot& slot = slots_.at(static_cast<std::size_t>(system.phase));
    const std::string name = system.name.empty() ? service : system.name;
    if (!system.run) {
        throw Error(fmt::format("the system {} has nothing to run", name));
    }
    if (const auto taken = slot.entries.find(name); taken != slot.entries.end()) {
        throw Error(fmt::format("{} already has a system {} in this phase", taken->second.service, name),
                    "give this one a name of its own");
    }
    system.name = name;
    slot.entries.emplace(name, Entry{service, std::move(system)});
    slot.isSorted = false;
}

void Schedule::removeService(const std::string& service) {
    for (Slot& slot : slots_) {
        const auto removed =
            std::erase_if(slot.entries, [&](const auto& entry) { return entry.second.service == service; });
        slot.isSorted = slot.isSorted && removed == 0;
    }
}

void Schedule::sortSystems() {
    for (Slot& slot : slots_) {
        sortSystems(slot);
    }
}

void Schedule::sortSystems(Slot& slot) {
    if (slot.isSorted) {
        return;
    }
    Dependencies waiting;
    std::vector<std::string> names;
    for (const auto& [name, entry] : slot.entries) {
        waiting[name];
        names.push_back(name);
    }
    const auto constrain = [&](const std::string& first, const std::string& second, const std::string& user) {
        const std::string& other = first == user ? second : first;
        if (slot.entries.contains(other)) {
            waiting[second].insert(first);
        } else if (const auto nearest = nearestNames(other, names); !nearest.empty() && nearest.front() != user) {
            diagnostics_.warning({}, fmt::format("the system {} is ordered against {}, which is absent", user, other),
                                 didYouMean(nearest));
        }
    };
    for (const auto& [name, entry] : slot.entries) {
        for (const std::string& earlier : entry.system.after) {
            constrain(earlier, name, name);
        }
        for (const std::string& later : entry.system.before) {
            constrain(name, later, name);
        }
    }
    slot.order.clear();
    for (const std::string& name : dependencyOrder(std::move(waiting), "systems")) {
        slot.order.push_back(&slot.entries.at(name));
    }
    slot.isSorted = true;
}

void Schedule::run(Phase phase) {
    Slot& slot = slots_.at(static_cast<std::size_t>(phase));
    sortSystems(slot);
    for (const Entry* entry : slot.order) {
        try {
            const Bus::Turn turn(bus_, entry->service);
            loop_.timed(
                [&] { return TimedWork{TimedWork::Kind::System, entry->service, entry->system.name, phase, step_}; },
                entry->system.run);
        } catch (...) {
            const std::string& name = entry->system.name;
            throw currentError(fmt::format("in {}{}: ", entry->service, name == entry->service ? "" : "'s " + name));
        }
    }
}

} // namespace weft::detail
