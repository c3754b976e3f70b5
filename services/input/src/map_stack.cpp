#include "map_stack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace weft::detail {
namespace {

/// A map that was made in code has passed no reader.
void requireSound(const ActionMap& map) {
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
    requireSound(map);
    maps_.push_back(&(byId_[nextId_] = {.id = nextId_, .player = player}));
    replace(nextId_, std::move(map), false);
    return nextId_++;
}

void MapStack::replace(std::uint64_t id, ActionMap map) {
    requireSound(map);
    replace(id, std::move(map), false);
}

void MapStack::replace(std::uint64_t id, ActionMap map, bool isLeaving) {
    if (const auto found = byId_.find(id); found != byId_.end() && !found->second.isLeaving) {
        // The events can be polled from now on.
        for (const ActionEvent& event : map.events) {
            static_cast<void>(events_.record(event.name));
        }
        found->second.next = std::move(map);
        found->second.isLeaving = isLeaving;
    }
}

void MapStack::rebind(LiveEvent& event, const ActionEvent& content) {
    std::vector<LiveBinding> before = std::exchange(event.bindings, {});
    for (const Binding& binding : content.bindings) {
        if (const auto same = std::ranges::find(before, binding, &LiveBinding::binding); same != before.end()) {
            event.bindings.push_back(std::move(*same));
            before.erase(same);
            continue;
        }
        // What the event had in hand it keeps, even a key that is spent.
        LiveBinding& fresh = event.bindings.emplace_back(binding, stepsPerSecond_);
        const auto alike = std::ranges::find_if(
            before, [&binding](const LiveBinding& old) { return old.binding().controls == binding.controls; });
        for (std::size_t part = 0; alike != before.end() && part < binding.controls.size(); ++part) {
            fresh.seen(part) = alike->seen(part);
        }
    }
    event.returnsVector = content.returnsVector;
    events_.touch(event);
}

void MapStack::adopt(Map& map, const ActionMap& content) {
    std::multimap<std::pair<std::string_view, Channel>, std::size_t> places;
    std::vector<std::unique_ptr<LiveEvent>> before = std::exchange(map.events, {});
    for (std::size_t place = 0; place < before.size(); ++place) {
        places.emplace(std::pair(before[place]->record->name, before[place]->category), place);
    }
    for (const ActionEvent& event : content.events) {
        if (const auto same = places.find({event.name, event.category}); same != places.end()) {
            map.events.push_back(std::move(before[same->second]));
            places.erase(same);
        } else {
            EventRecord& record = events_.record(event.name);
            map.events.push_back(std::make_unique<LiveEvent>(LiveEvent{&record, event.category, map.player}));
            record.events.push_back(map.events.back().get());
        }
        rebind(*map.events.back(), event);
    }
    for (std::unique_ptr<LiveEvent>& gone : before) {
        if (gone) {
            rebind(*gone, {});
            retired_.push_back(std::move(gone));
        }
    }
    map.priority = content.priority;
    map.consume = content.consume;
}

void MapStack::index(const Map& map, std::size_t depth, BitSet devices) {
    for (const std::unique_ptr<LiveEvent>& event : map.events) {
        for (LiveBinding& live : event->bindings) {
            const Binding& binding = live.binding();
            const BitSet wanted = binding.pad == 0 ? kEveryDevice : bitOf(binding.pad) | bitOf(kKeyboardAndMouse);
            for (std::size_t part = 0; part < binding.controls.size(); ++part) {
                routes_[binding.controls[part].index()].push_back(
                    {event.get(), &live.seen(part), devices & wanted, binding.modifiers, depth,
                     map.consume != Consume::None, binding.controls[part], routeCount_++});
            }
        }
    }
    forEachBit(map.consume == Consume::All ? devices : 0, [&](int device) {
        std::optional<std::size_t>& floor = floors_[static_cast<std::size_t>(device)];
        floor = floor.value_or(depth);
    });
}

void MapStack::rebuild(const PlayerDevices& players) {
    for (Map* map : maps_) {
        if (const auto content = std::exchange(map->next, std::nullopt)) {
            adopt(*map, *content);
        }
    }
    std::erase_if(maps_, [](const Map* map) { return map->isLeaving; });
    std::erase_if(byId_, [](const auto& each) { return each.second.isLeaving; });
    std::ranges::sort(maps_, std::greater(), [](const Map* map) { return std::pair(map->priority, map->id); });
    std::ranges::for_each(routes_, &std::vector<Route>::clear);
    floors_ = {};
    routeCount_ = 0;
    for (std::size_t depth = 0; depth < maps_.size(); ++depth) {
        index(*maps_[depth], depth, players[static_cast<std::size_t>(maps_[depth]->player)]);
    }
    merged_.reserve(2 * std::ranges::max_element(routes_, {}, &std::vector<Route>::size)->size());
}

void MapStack::dropRetired() {
    events_.forget(retired_);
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
    std::optional<std::size_t> floor = floors_[static_cast<std::size_t>(source.device)];
    const auto reaches = [&](const Route& route) {
        return (route.devices & device) != 0 && press.modifiers.contains(route.modifiers) &&
               route.depth <= floor.value_or(std::numeric_limits<std::size_t>::max());
    };
    chords_.clear();
    for (const Route& route : routes) {
        if (press.value != 0 && reaches(route)) {
            floor = route.consumes ? route.depth : floor;
            if (route.modifiers != Modifiers() && std::ranges::count(chords_, route.modifiers) == 0) {
                chords_.push_back(route.modifiers);
            }
        }
    }
    Routing routing{.isConsumed = floor.has_value()};
    for (const Route& route : routes) {
        const auto outranks = [&route](Modifiers other) {
            return other != route.modifiers && other.contains(route.modifiers);
        };
        const bool saw = (*route.seen & device) != 0;
        const bool sees =
            press.value != 0 && (saw || !press.isSpent) && reaches(route) && std::ranges::none_of(chords_, outranks);
        if ((saw || sees) && (holdsKey || route.control == source.control)) {
            *route.seen = sees ? *route.seen | device : *route.seen & ~device;
            routing.isLost = routing.isLost || !sees;
            // A button that stays as it was moves nothing.
            if (saw != sees || !source.control.isButton()) {
                route.event->mover = {route.control, source.device};
            }
            events_.touch(*route.event);
        }
    }
    return routing;
}

void MapStack::forgetTaps() {
    for (const Map* map : maps_) {
        for (const std::unique_ptr<LiveEvent>& event : map->events) {
            std::ranges::for_each(event->bindings, &LiveBinding::forgetTaps);
        }
    }
}

void MapStack::visitMaps(StateVisitor& visitor) const {
    for (const Map* map : maps_) {
        visitor.object({}, [&] {
            visitor.field("player", map->player);
            visitor.field("priority", map->next ? map->next->priority : map->priority);
            visitor.field("consume", static_cast<int>(map->next ? map->next->consume : map->consume));
            visitor.list("events", [&] {
                if (map->next) {
                    std::ranges::for_each(map->next->events, [&](const auto& event) { visitor.field({}, event.name); });
                } else {
                    std::ranges::for_each(map->events,
                                          [&](const auto& event) { visitor.field({}, event->record->name); });
                }
            });
        });
    }
}

void MapStack::visitTimers(StateVisitor& visitor) const {
    for (const Map* map : maps_) {
        for (const std::unique_ptr<LiveEvent>& event : map->events) {
            for (const LiveBinding& binding : event->bindings) {
                binding.visitTimers(event->record->name, events_.now(), visitor);
            }
        }
    }
}

} // namespace weft::detail
