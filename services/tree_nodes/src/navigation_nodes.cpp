// The nodes that find a way around solids.
#include "goal_node.hpp"
#include "node_groups.hpp"

#include <weft/collision/collision.hpp>
#include <weft/core/value_range.hpp>
#include <weft/navigation/navigation.hpp>

namespace weft::detail {
namespace {

/// The base of the nodes that ask for a path.
class PathNode : public GoalNode {
public:
    static constexpr OptionalPort<float> kRadius{"radius", "Of the body; by default, that of its collider or agent."};
    static constexpr OutputPort<float> kDistance{"distance", "The length of the way that is left."};

    PathNode(World& gameWorld, Collision& collision, Navigation& gameNavigation)
        : GoalNode(gameWorld), navigation(gameNavigation), collision_(collision) {}

    static std::string check(const NodeUse& use) {
        return isRadius(use.literal(kRadius).value_or(0)) ? GoalNode::check(use) : std::string(kRadiusFault);
    }

protected:
    /// The thinker as a walker; nothing, with an error, if its radius is out of range. A solid one ceases to block
    /// paths, or it would block its own.
    [[nodiscard]] std::optional<Walker> walkerOf(NodeTick tick) const {
        if (blocksPaths_.getOr(tick.entity(), false)) {
            blocksPaths_.set(tick.entity(), false);
            if (isSolid_.getOr(tick.entity(), false)) {
                collision_.refresh();
            }
        }
        Walker walker = navigation.walkerOf(tick.entity());
        walker.radius = tick.get(kRadius).value_or(walker.radius);
        if (!isRadius(walker.radius)) {
            static_cast<void>(tick.fail(std::string(kRadiusFault)));
            return std::nullopt;
        }
        return walker;
    }

    Navigation& navigation;

private:
    static constexpr std::string_view kRadiusFault = "radius must be from 0 to 1e9";

    [[nodiscard]] static bool isRadius(float radius) { return radius >= 0 && isCoordinate(radius); }

    Collision& collision_;
    Property<bool> isSolid_ = world.property<bool>("IsSolid");
    Property<bool> blocksPaths_ = world.property<bool>("BlocksPaths");
};

struct CanReach : PathNode {
    using PathNode::PathNode;
    static constexpr std::array<Port, 5> kPorts{kTarget, kPoint, kWithin, kRadius, kDistance};

    [[nodiscard]] bool tick(NodeTick tick) const {
        const std::optional<Vec2> goal = goalOf(tick);
        const std::optional<Walker> walker = goal ? walkerOf(tick) : std::nullopt;
        if (!goal || !walker) {
            return false;
        }
        const std::optional<Path> path =
            navigation.findPath(positionOf(tick.entity()), *goal, *walker, tick.get(kWithin));
        if (path) {
            tick.set(kDistance, path->length);
        }
        return path.has_value();
    }
};

class Navigate : public PathNode {
public:
    using PathNode::PathNode;
    static constexpr std::array<Port, 7> kPorts{kTarget, kPoint, kSpeed, kWithin, kTurnRate, kRadius, kDistance};

    /// The first legs of the path. They are planned again when they run out, or are out of date.
    struct State {
        std::array<Vec2, 6> waypoints{};
        Vec2 goal{0};
        /// Where the last tick left the thinker.
        Vec2 position{0};
        std::uint32_t next = 0;
        std::uint32_t count = 0;
        /// The length of the path after the last of `waypoints`, in units of the world.
        float lengthAfter = 0;
        /// Seconds since the path was planned.
        float age = 0;
    };

    [[nodiscard]] NodeStatus tick(NodeTick tick, State& plan) const {
        const std::optional<Vec2> goal = goalOf(tick);
        const std::optional<Walker> walker = goal ? walkerOf(tick) : std::nullopt;
        if (!goal || !walker) {
            return NodeStatus::Failure;
        }
        const Vec2 here = positionOf(tick.entity());
        const float within = tick.get(kWithin);
        const float speed = tick.get(kSpeed);
        if (speed < 0 || within < 0) {
            return tick.fail("speed and within cannot be below 0");
        }
        if (!isCurrent(plan, here, *goal, *navigation.gridFor(*walker)) &&
            !replan(plan, here, *goal, *walker, within)) {
            return NodeStatus::Failure;
        }
        // A goal that is near but behind a wall is still far, so nearness counts along the way.
        const float gap = plan.lengthAfter > 0 ? 0 : glm::distance(plan.waypoints.at(plan.count - 1), *goal);
        const float length = lengthLeft(plan, here);
        const float left = std::clamp(length + gap - within, 0.F, length);
        const float travel = speed * tick.stepSeconds();
        // A step ends at a waypoint: its move is a straight line, which must not cut the corner.
        const Vec2 leg = plan.waypoints.at(plan.next) - here;
        const float move = std::min({travel, left, glm::length(leg)});
        const bool isAtWaypoint = !(move < glm::length(leg));
        const Vec2 offset = isAtWaypoint ? leg : leg * (move / glm::length(leg));
        plan.position = isAtWaypoint ? plan.waypoints.at(plan.next++) : here + offset;
        plan.age += tick.stepSeconds();
        if (move > 0) {
            isAtWaypoint ? stepTo(tick, plan.position, leg) : stepBy(tick, offset, leg);
        }
        tick.set(kDistance, length - move);
        if (move < left) {
            return NodeStatus::Running;
        }
        // A target that has moved since the plan is not yet reached.
        const bool hasArrived = plan.goal == *goal || glm::distance(plan.position, *goal) <= within * 1.001F;
        plan.count = hasArrived ? plan.count : 0;
        return hasArrived ? NodeStatus::Success : NodeStatus::Running;
    }

private:
    /// How often the path is planned again, so that a shorter one that has opened is found.
    static constexpr float kSecondsBetweenPlans = 0.5F;

    [[nodiscard]] static float lengthLeft(const State& plan, Vec2 from) {
        float length = plan.lengthAfter;
        for (std::uint32_t index = plan.next; index < plan.count; ++index) {
            length += glm::distance(std::exchange(from, plan.waypoints.at(index)), plan.waypoints.at(index));
        }
        return length;
    }

    [[nodiscard]] static bool isCurrent(const State& plan, Vec2 here, Vec2 goal, const NavigationGrid& grid) {
        // The farther the goal, the more it may move before that changes the first leg.
        return plan.next < plan.count && plan.age < kSecondsBetweenPlans &&
               glm::distance(here, plan.position) <= grid.cellSize() / 2 &&
               glm::distance(goal, plan.goal) <= lengthLeft(plan, here) / 16 &&
               grid.terrain().canPass(here, plan.waypoints.at(plan.next), grid.radius() * 0.99F);
    }

    [[nodiscard]] bool replan(State& plan, Vec2 here, Vec2 goal, const Walker& walker, float within) const {
        const std::optional<Path> path = navigation.findPath(here, goal, walker, within);
        if (!path) {
            return false;
        }
        const std::span<const Vec2> waypoints = std::span(path->points).subspan(path->points.size() > 1 ? 1 : 0);
        plan = {.goal = goal, .count = static_cast<std::uint32_t>(std::min(waypoints.size(), plan.waypoints.size()))};
        std::copy_n(waypoints.begin(), plan.count, plan.waypoints.begin());
        for (std::size_t index = plan.count; index < waypoints.size(); ++index) {
            plan.lengthAfter += glm::distance(waypoints[index - 1], waypoints[index]);
        }
        return true;
    }
};

} // namespace

void addNavigationNodes(Registry& registry) {
    addTreeNode<Navigate, World, Collision, Navigation>(registry, "Navigate",
                                                        "Moves to an entity or a point, around solids.");
    addTreeNode<CanReach, World, Collision, Navigation>(registry, "CanReach",
                                                        "Whether there is a way to an entity or a point.");
}

} // namespace weft::detail
