// The nodes that move and turn the thinker.
#include "goal_node.hpp"
#include "node_groups.hpp"
#include "node_ownership.hpp"

#include <weft/core/value_range.hpp>

namespace weft::detail {
namespace {

struct Translate : TransformNode {
    using TransformNode::TransformNode;
    static constexpr float kUnitsPerSecond = 18;
    static constexpr InputPort<float> kSpeed{"speed", "1", "Each 1 is 18 units a second."};
    static constexpr std::array<Port, 1> kPorts{kSpeed};

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        if (!hasTransform(tick.entity())) {
            return NodeStatus::Failure;
        }
        const float distance = kUnitsPerSecond * tick.get(kSpeed) * tick.stepSeconds();
        const Vec3 travel(facing(tick.entity()) * distance, 0);
        if (!isInRange(position.get(tick.entity()) + travel)) {
            return tick.fail("its speed takes the entity more than 1e9 from 0");
        }
        world.precisePositions().add(tick.entity(), travel);
        return NodeStatus::Running;
    }
};

struct Rotate : TransformNode {
    using TransformNode::TransformNode;
    static constexpr OptionalPort<float> kRadians{"speed", "Radians a second, counter-clockwise; 1 by default."};
    static constexpr OptionalPort<float> kDegrees{"degrees", "Degrees a second, in place of speed."};
    static constexpr std::array<Port, 2> kPorts{kRadians, kDegrees};

    static std::string check(const NodeUse& use) {
        return use.has(kRadians) && use.has(kDegrees) ? "it takes speed or degrees, and not both" : "";
    }

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        if (!hasTransform(tick.entity())) {
            return NodeStatus::Failure;
        }
        const std::optional<float> degrees = tick.get(kDegrees);
        const Angle rate = degrees ? Angle::degrees(*degrees) : Angle::radians(tick.get(kRadians).value_or(1));
        world.turnBy(tick.entity(), rate * tick.stepSeconds());
        return NodeStatus::Running;
    }
};

struct GoTo : GoalNode {
    using GoalNode::GoalNode;
    static constexpr std::array<Port, 5> kPorts{kTarget, kPoint, kSpeed, kWithin, kTurnRate};

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        const std::optional<Vec2> goal = goalOf(tick);
        if (!goal) {
            return NodeStatus::Failure;
        }
        const Vec2 here = positionOf(tick.entity());
        const Vec2 heading = *goal - here;
        const float within = std::max(0.F, tick.get(kWithin));
        const float left = glm::length(heading) - within;
        if (left <= 0) {
            return NodeStatus::Success;
        }
        const float travel = std::max(0.F, tick.get(kSpeed)) * tick.stepSeconds();
        const Vec2 direction = heading / glm::length(heading);
        if (travel < left) {
            stepBy(tick, direction * travel, heading);
            return NodeStatus::Running;
        }
        stepTo(tick, *goal - direction * within, heading);
        return NodeStatus::Success;
    }
};

class Chase : TransformNode {
public:
    using TransformNode::TransformNode;
    static constexpr InputPort<Entity> kTarget{"target", "The entity to chase."};
    static constexpr InputPort<float> kSpeed{"speed", "100", "Units a second."};
    static constexpr OptionalPort<float> kWithin{"within", "How near is caught; without it the chase goes on."};
    static constexpr std::array<Port, 3> kPorts{kTarget, kSpeed, kWithin};

    static constexpr std::string_view kModel = "Chaser";

    NodeStatus tick(NodeTick tick) {
        const Entity self = tick.entity();
        if (!chasers_.test(self.index)) {
            return tick.fail("the model " + world.modelOf(self) + " is no Chaser", "mix that in, or use GoTo");
        }
        const Entity target = tick.get(kTarget);
        if (!hasTransform(target) ||
            glm::distance(positionOf(self), positionOf(target)) <= tick.get(kWithin).value_or(-1)) {
            if (!tick.isStarting()) {
                halt(tick);
            }
            return hasTransform(target) ? NodeStatus::Success : NodeStatus::Failure;
        }
        speed_.set(self, tick.get(kSpeed));
        target_.set(self, target);
        ownership_.acquire(tick);
        return NodeStatus::Running;
    }

    void halt(NodeTick tick) {
        if (ownership_.isOwner(tick) && chasers_.test(tick.entity().index)) {
            target_.set(tick.entity(), {});
            speed_.set(tick.entity(), 0);
        }
    }

private:
    const EntityMask& chasers_ = world.ofModel("Chaser");
    Property<Entity> target_ = world.property<Entity>("Target");
    Property<float> speed_ = world.property<float>("Speed");
    NodeOwnership ownership_;
};

} // namespace

void addMovementNodes(Registry& registry) {
    addTreeNode<Translate, World>(registry, "Translate", "Moves along its own front, without end.");
    addTreeNode<Rotate, World>(registry, "Rotate", "Turns, without end.");
    addTreeNode<GoTo, World>(registry, "GoTo", "Moves straight to an entity or a point.");
    addTreeNode<Chase, World>(registry, "Chase", "Makes a Chaser pursue an entity.");
}

} // namespace weft::detail
