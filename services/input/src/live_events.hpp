#pragma once

#include "live_binding.hpp"

#include <weft/input/action_mapper.hpp>

#include <map>

namespace weft::detail {

struct LiveEvent;

/// An event's name, which outlives its maps so that messages can refer to it and a release can still be polled.
struct EventRecord {
    std::string_view name;
    std::vector<const LiveEvent*> events;
    /// The players for whom it was pressed, and released, in step `changedIn`.
    BitSet pressedBy = 0;
    BitSet releasedBy = 0;
    std::uint64_t changedIn = 0;
};

/// An event of an active map.
struct LiveEvent {
    EventRecord* record = nullptr;
    Channel category;
    int player = 0;
    bool returnsVector = false;
    std::vector<LiveBinding> bindings;

    bool isActive = false;
    Vec2 value{0};
    /// The flags of every binding that has taken part since it became active.
    unsigned flags = 0;
    std::uint64_t activeSince = 0;
    /// Where its activation lies among the messages, until the end of that step.
    std::optional<std::size_t> activation;
    DeviceControl mover{Control("KEY_A")};
    bool isTouched = false;
    bool isWatched = false;
};

/// Turns the values of bindings into the activations, holds and deactivations of their events.
class LiveEvents {
public:
    LiveEvents(HeldControls& held, std::vector<InputMessage>& messages) : held_(held), messages_(messages) {}

    /// The step that runs or last ran. Steps count from 1 here.
    [[nodiscard]] std::uint64_t now() const { return now_; }
    /// The record of a name, which is made at the first call.
    [[nodiscard]] EventRecord& record(const std::string& name);

    /// Starts the next step.
    void beginStep() { ++now_; }
    /// Notes that what an event's bindings see has changed.
    void touch(LiveEvent& event) {
        if (!std::exchange(event.isTouched, true)) {
            touched_.push_back(&event);
        }
    }
    /// Touches the events with a `Hold` that has run its time.
    void ripen();
    /// Posts what became of the touched events: first deactivations, then activations.
    void flush();
    /// Posts the step's holds.
    void endStep();
    /// Drops every reference to events that have been released and flushed.
    void forget(std::span<const std::unique_ptr<LiveEvent>> events);

    [[nodiscard]] ActionState state(std::string_view name, int player) const;
    void visitActive(StateVisitor& visitor) const;

private:
    unsigned combine(LiveEvent& event);
    void activate(LiveEvent& event, unsigned flags);
    void deactivate(LiveEvent& event);
    [[nodiscard]] EventRecord& changed(const LiveEvent& event) const;
    void post(const LiveEvent& event, ActionPhase phase);

    HeldControls& held_;
    std::vector<InputMessage>& messages_;
    std::uint64_t now_ = 0;
    std::map<std::string, EventRecord, std::less<>> records_;
    std::vector<LiveEvent*> touched_;
    std::vector<std::pair<LiveEvent*, unsigned>> rising_;
    /// Those that are active or wait for a `Hold`, oldest first, and some that have been until this step.
    std::vector<LiveEvent*> watched_;
};

} // namespace weft::detail
