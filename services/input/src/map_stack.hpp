#pragma once

#include "event_tracker.hpp"

namespace weft::detail {

/// The devices of each player.
using PlayerDevices = std::array<BitSet, kMaxPlayers + 1>;

/// The active maps, and an index from each control to the bindings that may see it.
class MapStack {
public:
    /// The result of routing one control.
    struct Routing {
        bool isConsumed = false;
        /// Whether a binding that saw the control no longer does.
        bool isLost = false;
    };

    MapStack(EventTracker& events, double stepsPerSecond) : events_(events), stepsPerSecond_(stepsPerSecond) {}

    /// Adding, replacing and removing a map take effect at the next `rebuild`.
    std::uint64_t add(ActionMap map, int player);
    void replace(std::uint64_t id, ActionMap map, bool isLeaving = false);
    void remove(std::uint64_t id) { replace(id, {}, true); }

    /// Applies the changes and makes the index anew. Then each held control must be routed, and the events flushed.
    void rebuild(const PlayerDevices& players);
    /// Frees what `rebuild` has taken out, once its releases are flushed.
    void dropRetired();

    /// Decides which bindings see a control, and marks their events dirty. The bindings of a place's key take part in
    /// consuming and in chords, and see the press too if the place `holdsKey`.
    Routing route(DeviceControl source, const Press& press, bool holdsKey);
    /// Starts every count of taps afresh.
    void resetTaps();
    /// Shows the maps, the top first, with the changes that wait for `rebuild`.
    void visitMaps(StateVisitor& visitor) const;
    void visitTimers(StateVisitor& visitor) const;

private:
    struct Map {
        std::uint64_t id = 0;
        int player = 0;
        int priority = 0;
        Consume consume = Consume::None;
        std::vector<std::unique_ptr<EventState>> events;
        std::optional<ActionMap> next;
        bool isLeaving = false;
    };
    /// One part of one binding.
    struct Route {
        EventState* event;
        BitSet* routedDevices;
        BitSet devices;
        Modifiers modifiers;
        /// Its map's index from the top of the stack.
        std::size_t depth;
        bool consumes;
        Control control;
        /// Its order among all routes.
        std::uint32_t rank;
    };

    void setContent(Map& map, const ActionMap& content);
    void rebind(EventState& event, const ActionEvent& content);
    void index(const Map& map, std::size_t depth, BitSet devices);
    [[nodiscard]] std::span<const Route> routesOf(Control control, std::optional<Control> key);

    EventTracker& events_;
    double stepsPerSecond_;
    std::uint64_t nextId_ = 1;
    std::map<std::uint64_t, Map> byId_;
    /// The maps, the top one first.
    std::vector<Map*> maps_;
    std::vector<std::unique_ptr<EventState>> retired_;
    /// The routes of each control, those of the top map first.
    std::array<std::vector<Route>, kControlNames.size()> routes_;
    std::uint32_t routeCount_ = 0;
    /// Scratch for `routesOf`: the routes of a place and of its key, where both are bound.
    std::vector<Route> merged_;
    /// The different modifiers of the chords that the control in `route` reaches.
    std::vector<Modifiers> chords_;
    /// For each device, the depth of the first map that consumes all of it.
    std::array<std::optional<std::size_t>, kMaxPads + 1> consumeDepths_{};
};

} // namespace weft::detail
