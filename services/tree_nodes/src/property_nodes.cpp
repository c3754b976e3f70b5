// The nodes that test and set properties. A crowd is steered through its properties too, so they need no crowd.
#include "node_groups.hpp"

namespace weft::detail {
namespace {

struct CheckProperty {
    static constexpr InputPort<Value> kProperty{"property", "Such as Speed, Ball.Speed or entry->Speed.",
                                                Port::Bare::Property};
    static constexpr ChoicePort kIs{"is", "equal|different|below|above|at_most|at_least", "The test."};
    static constexpr InputPort<Value> kValue{"value", "What it is compared with."};
    static constexpr std::array<Port, 3> kPorts{kProperty, kIs, kValue};
    enum class Test { Equal, Different, Below, Above, AtMost, AtLeast };

    [[nodiscard]] bool tick(NodeTick tick) const {
        const auto test = static_cast<Test>(tick.get(kIs));
        const Value held = tick.get(kProperty);
        const std::optional<Value> number = convertValue(held, ValueType::Float64);
        if (!number) {
            if (test != Test::Equal && test != Test::Different) {
                static_cast<void>(tick.fail("a " + typeName(typeOf(held)) + " can only be equal or different"));
                return false;
            }
            return (nullIfDestroyed(held) == nullIfDestroyed(tick.get(kValue, typeOf(held)))) == (test == Test::Equal);
        }
        // A Float32 is compared with the nearest Float32, or it would never equal 0.1.
        const double a = std::get<double>(*number);
        const double b = typeOf(held) == ValueType::Float32 ? std::get<float>(tick.get(kValue, ValueType::Float32))
                                                            : std::get<double>(tick.get(kValue, ValueType::Float64));
        return std::array{a == b, a != b, (a < b), (a > b), a <= b, a >= b}.at(static_cast<std::size_t>(test));
    }

    /// `value`, but a null entity for a reference to one that has been destroyed.
    [[nodiscard]] Value nullIfDestroyed(const Value& value) const {
        const auto* entity = std::get_if<Entity>(&value);
        return entity != nullptr && !world.isAlive(*entity) ? Entity() : value;
    }

    World& world;
};

struct SetProperty {
    static constexpr InputPort<Value> kValue{"value", "A literal, or the {key} to copy."};
    static constexpr OutputPort<Value> kProperty{"property", "Such as Speed, Ball.Speed or entry->Speed.",
                                                 Port::Bare::Property};
    static constexpr std::array<Port, 2> kPorts{kValue, kProperty};

    static NodeStatus tick(NodeTick tick) {
        tick.set(kProperty, tick.get(kValue));
        return NodeStatus::Success;
    }
};

class GroupProperties {
public:
    explicit GroupProperties(World& world)
        : group(world.property<Entity>("AgentGroup")), steering(world.property<AssetId>("Steering")) {}

protected:
    Property<Entity> group;
    Property<AssetId> steering;
};

struct SetSteering : GroupProperties {
    using GroupProperties::GroupProperties;
    static constexpr InputPort<AssetId> kSteering{"steering", "The URN of a .steering file."};
    static constexpr InputPort<Entity> kGroup{"group", "self", "An AgentGroup, or one of its agents."};
    static constexpr std::array<Port, 2> kPorts{kSteering, kGroup};

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        const Entity named = tick.get(kGroup);
        const Entity owner = steering.has(named) ? named : group.getOr(named, {});
        if (!steering.has(owner)) {
            return NodeStatus::Failure;
        }
        steering.set(owner, tick.get(kSteering));
        return NodeStatus::Success;
    }
};

struct JoinGroup : GroupProperties {
    using GroupProperties::GroupProperties;
    static constexpr InputPort<Entity> kGroup{"group", "The AgentGroup that is to steer this agent."};
    static constexpr std::array<Port, 1> kPorts{kGroup};
    static constexpr std::string_view kModel = "Agent";

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        const Entity wanted = tick.get(kGroup);
        if (!group.has(tick.entity()) || !steering.has(wanted)) {
            return NodeStatus::Failure;
        }
        group.set(tick.entity(), wanted);
        return NodeStatus::Success;
    }
};

} // namespace

void addPropertyNodes(Registry& registry) {
    addTreeNode<CheckProperty, World>(registry, "CheckProperty", "Compares a property with a value.");
    addTreeNode<SetProperty>(registry, "SetProperty", "Sets a property.");
    addTreeNode<SetSteering, World>(registry, "SetSteering", "Changes how a whole group of agents steers.");
    addTreeNode<JoinGroup, World>(registry, "JoinGroup", "Changes how one agent steers, by moving it to a group.");
}

} // namespace weft::detail
