#pragma once

#include "binding_state.hpp"

#include <weft/input/action_mapper.hpp>

#include <map>
#include <utility>

namespace weft::detail {

struct EventState;

/// An event's name, which outlives its maps so that messages can refer to it and a release can still be polled.
struct EventRecord {
    std::string_view name;
    std::vector<const EventState*> events;
    /// The players for whom it was pressed, and released, in step `changedStep`.
    BitSet pressedBy = 0;
    BitSet releasedBy = 0;
    std::uint64_t changedStep = 0;
};

/// An event of an active map.
struct EventState {
    EventRecord* record = nullptr;
    Channel category;
    int player = 0;
    bool returnsVector = false;
    std::vector<BindingState> bindings;

    bool isActive = false;
    Vec2 value{0};
    /// The flags of every binding that has taken part since it became active.
    unsigned flags = 0;
    std::uint64_t activeSince = 0;
    /// The index of its Activate message, until the end of that step.
    std::optional<std::size_t> activation;
    DeviceControl lastControl{Control("KEY_A")};
    bool isDirty = false;
    bool isOngoing = false;
};

/// Turns the values of bindings into the activations, holds and deactivations of their events.
class EventTracker {
public:
    EventTracker(HeldControls& held, std::vector<InputMessage>& messages) : held_(held), messages_(messages) {}

    /// The step that runs or last ran. Steps count from 1 here.
    [[nodiscard]] std::uint64_t now() const { return now_; }
    /// The record of a name, which is made at the first call.
    [[nodiscard]] EventRecord& record(const std::string& name);

    /// Starts the next step.
    void beginStep() { ++now_; }
    /// Marks an event for the next `flush`, since a control of its bindings has changed.
    void markDirty(EventState& event) {
        if (!std::exchange(event.isDirty, true)) {
            dirty_.push_back(&event);
        }
    }
    /// Marks the events with a binding whose `Hold` time is over.
    void completeHolds();
    /// Updates the marked events and posts their messages: first deactivations, then activations.
    void flush();
    /// Posts the step's holds.
    void endStep();
    /// Drops every reference to events that have been released and flushed.
    void removeEvents(std::span<const std::unique_ptr<EventState>> events);

    [[nodiscard]] ActionState state(std::string_view name, int player) const;
    void visitActive(StateVisitor& visitor) const;

private:
    unsigned combine(EventState& event);
    void activate(EventState& event, unsigned flags);
    void deactivate(EventState& event);
    [[nodiscard]] EventRecord& recordForChange(const EventState& event) const;
    void post(const EventState& event, ActionPhase phase);

    HeldControls& held_;
    std::vector<InputMessage>& messages_;
    std::uint64_t now_ = 0;
    std::map<std::string, EventRecord, std::less<>> records_;
    std::vector<EventState*> dirty_;
    std::vector<std::pair<EventState*, unsigned>> activating_;
    /// The events that are active or wait for a `Hold`, oldest first. Those that stop are dropped at the step's end.
    std::vector<EventState*> ongoing_;
};

} // namespace weft::detail
