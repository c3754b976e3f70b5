#include "event_tracker.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace weft::detail {
namespace {

constexpr bool hasPhase(unsigned flags, ActionPhase phase) {
    return (flags & static_cast<unsigned>(phase)) != 0;
}

} // namespace

EventRecord& EventTracker::record(const std::string& name) {
    auto& [key, found] = *records_.try_emplace(name).first;
    found.name = key;
    return found;
}

void EventTracker::completeHolds() {
    for (EventState* event : ongoing_) {
        for (BindingState& binding : event->bindings) {
            if (binding.completeHold(now_)) {
                markDirty(*event);
            }
        }
    }
}

/// Sets an event's value, and returns the flags of the bindings that give it.
unsigned EventTracker::combine(EventState& event) {
    Vec2 sum(0);
    float magnitude = 0;
    unsigned flags = 0;
    bool isWaiting = false;
    for (BindingState& binding : event.bindings) {
        binding.update(held_, now_);
        isWaiting = isWaiting || binding.isWaiting();
        if (const Vec2 part = binding.value(); part != Vec2(0)) {
            sum += part;
            magnitude = std::max(magnitude, part.y == 0 ? std::abs(part.x) : glm::length(part));
            flags |= binding.binding().flags;
        }
    }
    event.value = withinUnitCircle(event.returnsVector ? sum : Vec2(magnitude, 0));
    if ((isWaiting || event.value != Vec2(0)) && !std::exchange(event.isOngoing, true)) {
        ongoing_.push_back(&event);
    }
    return flags;
}

void EventTracker::flush() {
    for (EventState* event : dirty_) {
        event->isDirty = false;
        const unsigned flags = combine(*event);
        if (event->value != Vec2(0)) {
            activating_.emplace_back(event, flags);
        } else if (event->isActive) {
            deactivate(*event);
        }
    }
    for (const auto& [event, flags] : activating_) {
        activate(*event, flags);
    }
    dirty_.clear();
    activating_.clear();
}

EventRecord& EventTracker::recordForChange(const EventState& event) const {
    EventRecord& record = *event.record;
    if (std::exchange(record.changedStep, now_) != now_) {
        record.pressedBy = 0;
        record.releasedBy = 0;
    }
    return record;
}

void EventTracker::activate(EventState& event, unsigned flags) {
    if (!std::exchange(event.isActive, true)) {
        event.activeSince = now_;
        recordForChange(event).pressedBy |= bitOf(event.player);
        held_.pressOf(event.lastControl.control, event.lastControl.device).lastActedStep = now_;
    }
    // A binding that asks for the activation may join later than one that does not, and its deactivation needs one.
    if (hasPhase(flags & ~event.flags, ActionPhase::Activate)) {
        event.activation = messages_.size();
        post(event, ActionPhase::Activate);
    }
    event.flags |= flags;
}

void EventTracker::deactivate(EventState& event) {
    if (hasPhase(event.flags, ActionPhase::Deactivate)) {
        post(event, ActionPhase::Deactivate);
    }
    recordForChange(event).releasedBy |= bitOf(event.player);
    event.isActive = false;
    event.flags = 0;
    event.activation.reset();
}

void EventTracker::endStep() {
    for (EventState* event : ongoing_) {
        // A diagonal arrives as two device events, and its activation should have both.
        if (const auto index = std::exchange(event->activation, std::nullopt)) {
            std::get<ActionMessage>(messages_[*index]).value = event->value;
        }
        if (hasPhase(event->flags, ActionPhase::Hold) && event->activeSince != now_) {
            post(*event, ActionPhase::Hold);
        }
        event->isOngoing = event->isActive || std::ranges::any_of(event->bindings, &BindingState::isWaiting);
    }
    std::erase_if(ongoing_, [](const EventState* event) { return !event->isOngoing; });
}

void EventTracker::post(const EventState& event, ActionPhase phase) {
    messages_.emplace_back(ActionMessage{event.record->name, event.category, phase, event.value, event.player,
                                         event.lastControl.control, event.lastControl.device});
}

void EventTracker::removeEvents(std::span<const std::unique_ptr<EventState>> events) {
    std::set<EventRecord*> records;
    for (const std::unique_ptr<EventState>& event : events) {
        records.insert(std::exchange(event->record, nullptr));
    }
    const auto isGone = [](const EventState* event) { return event->record == nullptr; };
    std::erase_if(ongoing_, isGone);
    for (EventRecord* record : records) {
        std::erase_if(record->events, isGone);
    }
}

ActionState EventTracker::state(std::string_view name, int player) const {
    const auto found = records_.find(name);
    if (found == records_.end()) {
        const auto known = collectNames(records_, [](const auto& entry) { return entry.first; });
        throw Error(fmt::format("no action map has had an event {}", name), suggest(name, known));
    }
    const EventRecord& record = found->second;
    const BitSet players = player == 0 ? ~BitSet{0} : bitOf(player);
    ActionState state{.justPressed = record.changedStep == now_ && (record.pressedBy & players) != 0,
                      .justReleased = record.changedStep == now_ && (record.releasedBy & players) != 0};
    for (const EventState* event : record.events) {
        if (event->isActive && (bitOf(event->player) & players) != 0) {
            state.pressed = true;
            state.value = glm::length(event->value) > glm::length(state.value) ? event->value : state.value;
        }
    }
    return state;
}

void EventTracker::visitActive(StateVisitor& visitor) const {
    for (const EventState* event : ongoing_) {
        if (event->isActive) {
            visitor.object({}, [&] {
                visitor.field("name", event->record->name);
                visitor.field("player", event->player);
                visitor.field("value", event->value);
            });
        }
    }
}

} // namespace weft::detail
