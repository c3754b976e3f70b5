#include "map_stack.hpp"

#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace weft::detail {
namespace {

/// A map that was made in code has passed no reader.
void requireValid(const ActionMap& map) {
    static constexpr std::array<std::size_t, 3> kParts{1, 4, 2};
    for (const ActionEvent& event : map.events) {
        for (const Binding& binding : event.bindings) {
            const bool isInRange = binding.pad >= 0 && binding.pad <= kMaxPads && binding.hold >= 0 &&
                                   binding.tapTime >= 0 && binding.deadZone < 1;
            if (!isInRange || binding.controls.size() != kParts.at(static_cast<std::size_t>(binding.kind))) {
                throw Error(fmt::format("a binding of {} has the wrong number of controls, or a value out of range",
                                        event.name));
            }
        }
    }
}

} // namespace

std::uint64_t MapStack::add(ActionMap map, int player) {
    requireValid(map);
    maps_.push_back(&(byId_[nextId_] = {.id = nextId_, .player = player}));
    replace(nextId_, std::move(map));
    return nextId_++;
}

void MapStack::replace(std::uint64_t id, ActionMap map, bool isLeaving) {
    requireValid(map);
    if (const auto found = byId_.find(id); found != byId_.end() && !found->second.isLeaving) {
        // The events can be polled from now on.
        for (const ActionEvent& event : map.events) {
            static_cast<void>(events_.record(event.name));
        }
        found->second.next = std::move(map);
        found->second.isLeaving = isLeaving;
    }
}

void MapStack::rebind(EventState& event, const ActionEvent& content) {
    std::vector<BindingState> before = std::exchange(event.bindings, {});
    for (const Binding& binding : content.bindings) {
        if (const auto same = std::ranges::find(before, binding, &BindingState::binding); same != before.end()) {
            event.bindings.push_back(std::move(*same));
            before.erase(same);
            continue;
        }
        // A changed binding keeps the presses that were routed to it, even suppressed ones.
        BindingState& added = event.bindings.emplace_back(binding, stepsPerSecond_);
        const auto alike = std::ranges::find_if(
            before, [&binding](const BindingState& old) { return old.binding().controls == binding.controls; });
        for (std::size_t part = 0; alike != before.end() && part < binding.controls.size(); ++part) {
            added.routedDevices(part) = alike->routedDevices(part);
        }
    }
    event.returnsVector = content.returnsVector;
    events_.markDirty(event);
}

void MapStack::setContent(Map& map, const ActionMap& content) {
    std::multimap<std::pair<std::string_view, Channel>, std::size_t> positions;
    std::vector<std::unique_ptr<EventState>> before = std::exchange(map.events, {});
    for (std::size_t position = 0; position < before.size(); ++position) {
        positions.emplace(std::pair(before[position]->record->name, before[position]->category), position);
    }
    for (const ActionEvent& event : content.events) {
        if (const auto same = positions.find({event.name, event.category}); same != positions.end()) {
            map.events.push_back(std::move(before[same->second]));
            positions.erase(same);
        } else {
            EventRecord& record = events_.record(event.name);
            map.events.push_back(std::make_unique<EventState>(EventState{&record, event.category, map.player}));
            record.events.push_back(map.events.back().get());
        }
        rebind(*map.events.back(), event);
    }
    for (std::unique_ptr<EventState>& gone : before) {
        if (gone) {
            rebind(*gone, {});
            retired_.push_back(std::move(gone));
        }
    }
    map.priority = content.priority;
    map.consume = content.consume;
}

void MapStack::index(const Map& map, std::size_t depth, BitSet devices) {
    for (const std::unique_ptr<EventState>& event : map.events) {
        for (BindingState& state : event->bindings) {
            const Binding& binding = state.binding();
            const BitSet wanted = binding.pad == 0 ? kEveryDevice : bitOf(binding.pad) | bitOf(kKeyboardAndMouse);
            for (std::size_t part = 0; part < binding.controls.size(); ++part) {
                routes_[binding.controls[part].index()].push_back(
                    {event.get(), &state.routedDevices(part), devices & wanted, binding.modifiers, depth,
                     map.consume != Consume::None, binding.controls[part], routeCount_++});
            }
        }
    }
    forEachBit(map.consume == Consume::All ? devices : 0, [&](int device) {
        std::optional<std::size_t>& consumeDepth = consumeDepths_[static_cast<std::size_t>(device)];
        consumeDepth = consumeDepth.value_or(depth);
    });
}

void MapStack::rebuild(const PlayerDevices& players) {
    for (Map* map : maps_) {
        if (const auto content = std::exchange(map->next, std::nullopt)) {
            setContent(*map, *content);
        }
    }
    std::erase_if(maps_, [](const Map* map) { return map->isLeaving; });
    std::erase_if(byId_, [](const auto& each) { return each.second.isLeaving; });
    std::ranges::sort(maps_, std::greater(), [](const Map* map) { return std::pair(map->priority, map->id); });
    std::ranges::for_each(routes_, &std::vector<Route>::clear);
    consumeDepths_ = {};
    routeCount_ = 0;
    for (std::size_t depth = 0; depth < maps_.size(); ++depth) {
        index(*maps_[depth], depth, players[static_cast<std::size_t>(maps_[depth]->player)]);
    }
    merged_.reserve(2 * std::ranges::max_element(routes_, {}, &std::vector<Route>::size)->size());
}

void MapStack::dropRetired() {
    events_.removeEvents(retired_);
    retired_.clear();
}

std::span<const MapStack::Route> MapStack::routesOf(Control control, std::optional<Control> key) {
    const std::vector<Route>& own = routes_[control.index()];
    if (!key || own.empty() || routes_[key->index()].empty()) {
        return key && own.empty() ? routes_[key->index()] : own;
    }
    merged_.clear();
    std::ranges::merge(own, routes_[key->index()], std::back_inserter(merged_), {}, &Route::rank, &Route::rank);
    return merged_;
}

MapStack::Routing MapStack::route(DeviceControl source, const Press& press, bool holdsKey) {
    const std::span<const Route> routes = routesOf(source.control, press.partner);
    const BitSet device = bitOf(source.device);
    std::optional<std::size_t> consumeDepth = consumeDepths_[static_cast<std::size_t>(source.device)];
    const auto reaches = [&](const Route& route) {
        return (route.devices & device) != 0 && press.modifiers.contains(route.modifiers) &&
               route.depth <= consumeDepth.value_or(std::numeric_limits<std::size_t>::max());
    };
    chords_.clear();
    for (const Route& route : routes) {
        if (press.value != 0 && reaches(route)) {
            consumeDepth = route.consumes ? route.depth : consumeDepth;
            if (route.modifiers != Modifiers() && std::ranges::count(chords_, route.modifiers) == 0) {
                chords_.push_back(route.modifiers);
            }
        }
    }
    Routing routing{.isConsumed = consumeDepth.has_value()};
    for (const Route& route : routes) {
        const auto outranks = [&route](Modifiers other) {
            return other != route.modifiers && other.contains(route.modifiers);
        };
        const bool wasRouted = (*route.routedDevices & device) != 0;
        const bool isRouted = press.value != 0 && (wasRouted || !press.isSuppressed) && reaches(route) &&
                              std::ranges::none_of(chords_, outranks);
        if ((wasRouted || isRouted) && (holdsKey || route.control == source.control)) {
            *route.routedDevices = isRouted ? *route.routedDevices | device : *route.routedDevices & ~device;
            routing.isLost = routing.isLost || !isRouted;
            // A button that stays as it was moves nothing.
            if (wasRouted != isRouted || !source.control.isButton()) {
                route.event->lastControl = {route.control, source.device};
            }
            events_.markDirty(*route.event);
        }
    }
    return routing;
}

void MapStack::resetTaps() {
    for (const Map* map : maps_) {
        for (const std::unique_ptr<EventState>& event : map->events) {
            std::ranges::for_each(event->bindings, &BindingState::resetTaps);
        }
    }
}

void MapStack::visitMaps(StateVisitor& visitor) const {
    showObjectList(visitor, "maps", maps_, [](const Map* map, StateVisitor& fields) {
        fields.field("player", map->player);
        fields.field("priority", map->next ? map->next->priority : map->priority);
        fields.field("consume", static_cast<int>(map->next ? map->next->consume : map->consume));
        if (map->next) {
            showValueList(fields, "events", map->next->events, &ActionEvent::name);
        } else {
            showValueList(fields, "events", map->events, [](const auto& event) { return event->record->name; });
        }
    });
}

void MapStack::visitTimers(StateVisitor& visitor) const {
    for (const Map* map : maps_) {
        for (const std::unique_ptr<EventState>& event : map->events) {
            for (const BindingState& binding : event->bindings) {
                binding.visitTimers(event->record->name, events_.now(), visitor);
            }
        }
    }
}

} // namespace weft::detail
