// What the nodes that move the thinker, or measure from it, share.
#pragma once

#include <weft/core/easing.hpp>
#include <weft/motion/motion.hpp>
#include <weft/trees/tree_node.hpp>

namespace weft::detail {

/// The base of the nodes that read an entity's position and rotation.
class TransformNode {
public:
    explicit TransformNode(World& gameWorld) : world(gameWorld) {}

protected:
    [[nodiscard]] bool hasTransform(Entity entity) const { return position.has(entity) && rotation.has(entity); }

    [[nodiscard]] Vec2 positionOf(Entity entity) const { return world.placement(entity).position; }

    /// The distance between two entities in the plane; nothing unless both have a position.
    [[nodiscard]] std::optional<float> distance(Entity from, Entity to) const {
        return position.has(from) && position.has(to) ? std::optional(glm::distance(positionOf(from), positionOf(to)))
                                                      : std::nullopt;
    }

    /// The unit vector along an entity's front, in the space of its parent.
    [[nodiscard]] Vec2 facing(Entity entity) const {
        return rotated(unitOr(front_.getOr(entity, {0, 1}), Vec2(0)), Angle::degrees(rotation.get(entity).z));
    }

    World& world;
    Property<Vec3> position = world.property<Vec3>("Position");
    Property<Vec3> rotation = world.property<Vec3>("Rotation");

private:
    Property<Vec2> front_ = world.property<Vec2>("Front");
};

/// The base of the nodes that move the thinker to an entity or a point.
class GoalNode : public TransformNode {
public:
    using TransformNode::TransformNode;
    static constexpr OptionalPort<Entity> kTarget{"target", "The entity to go to, wherever it moves."};
    static constexpr OptionalPort<Vec2> kPoint{"position", "The point of the world to go to, in place of target."};
    static constexpr InputPort<float> kSpeed{"speed", "100", "Units a second."};
    static constexpr InputPort<float> kWithin{"within", "0", "How near is near enough."};
    static constexpr InputPort<float> kTurnRate{"turn_rate", "1", "As a Chaser's TurnRate; 0 never turns."};

    static std::string check(const NodeUse& use) {
        if (use.literal(kSpeed).value_or(0) < 0 || use.literal(kWithin).value_or(0) < 0) {
            return "speed and within cannot be below 0";
        }
        return use.has(kTarget) == use.has(kPoint) ? "it takes either target or position" : "";
    }

protected:
    /// The goal in the world; nothing if the thinker or its target has no position.
    [[nodiscard]] std::optional<Vec2> goalOf(NodeTick tick) const {
        const std::optional<Entity> target = tick.get(kTarget);
        if (!hasTransform(tick.entity()) || (target && !hasTransform(*target))) {
            return std::nullopt;
        }
        return target ? positionOf(*target) : tick.get(kPoint);
    }

    /// Puts the thinker at a point of the world, and turns it for one step toward a direction.
    void stepTo(NodeTick tick, Vec2 next, Vec2 heading) const {
        const Entity self = tick.entity();
        const float height = world.placement(self).position.z;
        const Placement space = world.parentPlacement(self);
        face(tick, heading, space);
        world.precisePositions().set(self, space.toLocal(Vec3(next, height)));
    }

    /// Moves the thinker by a vector of the world, however small, and turns it as `stepTo` does.
    void stepBy(NodeTick tick, Vec2 travel, Vec2 heading) const {
        Placement space = world.parentPlacement(tick.entity());
        space.position = Vec3(0);
        face(tick, heading, space);
        world.precisePositions().add(tick.entity(), space.toLocal(Vec3(travel, 0)));
    }

private:
    void face(NodeTick tick, Vec2 heading, const Placement& space) const {
        if (const float share = shareOfStep(tick.get(kTurnRate), tick.stepSeconds()); share > 0) {
            const Angle turn = turnToward(rotated(facing(tick.entity()), space.turn()), heading, share);
            float& degrees = rotation.edit(tick.entity()).z;
            degrees = static_cast<float>((Angle::degrees(degrees) + turn).wrapped().inDegrees());
        }
    }
};

} // namespace weft::detail
