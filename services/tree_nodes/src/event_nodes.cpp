// The nodes that send and receive entity events.
#include "node_groups.hpp"

#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// Queues the events that reach a Thinker until its tree's next tick.
class TreeEvents final : public Service {
public:
    static constexpr std::string_view kName = "TreeEvents";
    /// The most events that are queued for one entity, which matters in a long pause. The oldest are dropped.
    static constexpr std::size_t kMaxQueued = 256;

    TreeEvents(Context& context, World& world, Thinkers& thinkers)
        : world_(world), thinkers_(world.ofModel("Thinker")),
          onEvent_(context.bus().subscribe<EntityEvent>([this](const EntityEvent& event) { enqueue(event); })) {
        context.addSystem({.phase = Phase::Think, .after = {std::string(Thinkers::kName)}, .run = [this, &thinkers] {
                               std::erase_if(inboxes_, [&](const auto& each) { return !thinkers.wasHeld(each.first); });
                           }});
    }

    /// The oldest waiting event of this name, which is removed if `consumes`.
    std::optional<EntityEvent> find(Entity entity, const std::string& name, bool consumes) {
        const auto inbox = inboxes_.find(entity);
        if (inbox == inboxes_.end()) {
            return std::nullopt;
        }
        const auto found = std::ranges::find(inbox->second, name, &EntityEvent::name);
        std::optional<EntityEvent> event = found != inbox->second.end() ? std::optional(*found) : std::nullopt;
        if (event && consumes) {
            inbox->second.erase(found);
        }
        return event;
    }

    void visitState(StateVisitor& visitor) const override {
        for (const auto& [entity, events] : inboxes_) {
            if (world_.isAlive(entity)) {
                showObjectList(visitor, world_.nameOf(entity), events, &EntityEvent::describe);
            }
        }
    }

private:
    void enqueue(const EntityEvent& event) {
        if (!world_.isAlive(event.entity) || !thinkers_.test(event.entity.index)) {
            return;
        }
        std::vector<EntityEvent>& inbox = inboxes_[event.entity];
        if (inbox.size() == kMaxQueued) {
            world_.context().diagnostics().warning(
                {}, fmt::format("more than {} events wait for the tree of {}, so it misses the oldest", kMaxQueued,
                                world_.nameOf(event.entity)));
            inbox.erase(inbox.begin());
        }
        inbox.push_back(event);
    }

    World& world_;
    const EntityMask& thinkers_;
    std::map<Entity, std::vector<EntityEvent>> inboxes_;
    Subscription onEvent_;
};

/// The name under which an event carries a tree's one value.
constexpr std::string_view kEventValue = "value";

struct SendEvent {
    static constexpr InputPort<std::string> kEvent{"event", "The event's name."};
    static constexpr InputPort<Entity> kTarget{"target", "self", "Who gets it."};
    static constexpr OptionalPort<Value> kValue{"value", "What it carries, under the name value."};
    static constexpr std::array<Port, 3> kPorts{kEvent, kTarget, kValue};

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        const Entity target = tick.get(kTarget);
        if (!world.isAlive(target)) {
            return NodeStatus::Failure;
        }
        std::vector<NamedValue> values;
        if (std::optional<Value> value = tick.get(kValue)) {
            values.push_back({std::string(kEventValue), std::move(*value)});
        }
        world.send(target, tick.get(kEvent), std::move(values), tick.entity());
        return NodeStatus::Success;
    }

    World& world;
};

/// Whether an event has come. WaitForEvent also takes it.
struct HasEvent {
    static constexpr InputPort<std::string> kEvent{"event", "The event's name."};
    static constexpr OutputPort<Entity> kSender{"sender", "Who sent it, or null."};
    static constexpr OutputPort<Value> kValue{"value", "What it carries under the name value, if anything."};
    static constexpr std::array<Port, 3> kPorts{kEvent, kSender, kValue};

    [[nodiscard]] bool tick(NodeTick tick, bool consumes = false) const {
        const std::optional<EntityEvent> event = events.find(tick.entity(), tick.get(kEvent), consumes);
        if (!event) {
            return false;
        }
        tick.set(kSender, event->sender);
        if (const auto value = std::ranges::find(event->values, kEventValue, &NamedValue::name);
            value != event->values.end()) {
            tick.set(kValue, value->value);
        }
        return true;
    }

    TreeEvents& events;
};

struct WaitForEvent : HasEvent {
    explicit WaitForEvent(TreeEvents& queue) : HasEvent{queue} {}
    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        return HasEvent::tick(tick, true) ? NodeStatus::Success : NodeStatus::Running;
    }
};

} // namespace

void addEventNodes(Registry& registry) {
    registry.addService<TreeEvents, World, Thinkers>();
    addTreeNode<SendEvent, World>(registry, "SendEvent", "Sends an event to an entity.");
    addTreeNode<WaitForEvent, TreeEvents>(registry, "WaitForEvent", "Runs until an event comes, and takes it.");
    addTreeNode<HasEvent, TreeEvents>(registry, "HasEvent", "Whether an event has come since the last tick.");
}

} // namespace weft::detail
