// The nodes that find a way around solids.
#include "journey.hpp"
#include "node_groups.hpp"

#include <weft/collision/collision.hpp>
#include <weft/core/value_range.hpp>
#include <weft/navigation/navigation.hpp>

namespace weft::detail {
namespace {

/// What the nodes that ask for a path share.
class Wayfinding : public Journey {
public:
    static constexpr OptionalPort<float> kRadius{"radius", "Of the body; by default, that of its collider or agent."};
    static constexpr OutputPort<float> kDistance{"distance", "The length of the way that is left."};

    Wayfinding(World& gameWorld, Collision& collision, Navigation& gameNavigation)
        : Journey(gameWorld), navigation(gameNavigation), collision_(collision),
          isSolid_(world.property<bool>("IsSolid")), blocksPaths_(world.property<bool>("BlocksPaths")) {}

    static std::string check(const NodeUse& use) {
        return isRadius(use.literal(kRadius).value_or(0)) ? Journey::check(use) : std::string(kRadiusFault);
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
    Property<bool> isSolid_;
    Property<bool> blocksPaths_;
};

struct CanReach : Wayfinding {
    using Wayfinding::Wayfinding;
    static constexpr std::array<Port, 5> kPorts{kTarget, kPoint, kWithin, kRadius, kDistance};

    [[nodiscard]] bool tick(NodeTick tick) const {
        const std::optional<Vec2> goal = goalOf(tick);
        const std::optional<Walker> walker = goal ? walkerOf(tick) : std::nullopt;
        if (!goal || !walker) {
            return false;
        }
        const std::optional<Path> path = navigation.findPath(placeOf(tick.entity()), *goal, *walker, tick.get(kWithin));
        if (path) {
            tick.set(kDistance, path->length);
        }
        return path.has_value();
    }
};

class Navigate : public Wayfinding {
public:
    using Wayfinding::Wayfinding;
    static constexpr std::array<Port, 7> kPorts{kTarget, kPoint, kSpeed, kWithin, kTurnRate, kRadius, kDistance};

    /// The first legs of the path. They are planned again when they run out, or are out of date.
    struct State {
        std::array<Vec2, 6> turns{};
        Vec2 goal{0};
        /// Where the last tick left the thinker.
        Vec2 place{0};
        std::uint32_t next = 0;
        std::uint32_t count = 0;
        /// The length of the path after the last of `turns`.
        float beyond = 0;
        float age = 0;
    };

    [[nodiscard]] NodeStatus tick(NodeTick tick, State& plan) const {
        const std::optional<Vec2> goal = goalOf(tick);
        const std::optional<Walker> walker = goal ? walkerOf(tick) : std::nullopt;
        if (!goal || !walker) {
            return NodeStatus::Failure;
        }
        const Vec2 here = placeOf(tick.entity());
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
        const float gap = plan.beyond > 0 ? 0 : glm::distance(plan.turns.at(plan.count - 1), *goal);
        const float length = lengthLeft(plan, here);
        const float left = std::clamp(length + gap - within, 0.F, length);
        const float stride = speed * tick.stepSeconds();
        // A step ends at a turn: its move is a straight line, which must not cut the corner.
        const Vec2 leg = plan.turns.at(plan.next) - here;
        const float move = std::min({stride, left, glm::length(leg)});
        const bool isAtTurn = !(move < glm::length(leg));
        const Vec2 offset = isAtTurn ? leg : leg * (move / glm::length(leg));
        plan.place = isAtTurn ? plan.turns.at(plan.next++) : here + offset;
        plan.age += tick.stepSeconds();
        if (move > 0) {
            isAtTurn ? stepTo(tick, plan.place, leg) : stepBy(tick, offset, leg);
        }
        tick.set(kDistance, length - move);
        if (move < left) {
            return NodeStatus::Running;
        }
        // A target that has moved since the plan is not yet reached.
        const bool isThere = plan.goal == *goal || glm::distance(plan.place, *goal) <= within * 1.001F;
        plan.count = isThere ? plan.count : 0;
        return isThere ? NodeStatus::Success : NodeStatus::Running;
    }

private:
    /// A shorter way that has opened is found within this time.
    static constexpr float kSecondsBetweenPlans = 0.5F;

    [[nodiscard]] static float lengthLeft(const State& plan, Vec2 from) {
        float length = plan.beyond;
        for (std::uint32_t turn = plan.next; turn < plan.count; ++turn) {
            length += glm::distance(std::exchange(from, plan.turns.at(turn)), plan.turns.at(turn));
        }
        return length;
    }

    [[nodiscard]] static bool isCurrent(const State& plan, Vec2 here, Vec2 goal, const NavigationGrid& grid) {
        // The farther the goal, the more it may move before that changes the first leg.
        return plan.next < plan.count && plan.age < kSecondsBetweenPlans &&
               glm::distance(here, plan.place) <= grid.cellSize() / 2 &&
               glm::distance(goal, plan.goal) <= lengthLeft(plan, here) / 16 &&
               grid.terrain().canPass(here, plan.turns.at(plan.next), grid.radius() * 0.99F);
    }

    [[nodiscard]] bool replan(State& plan, Vec2 here, Vec2 goal, const Walker& walker, float within) const {
        const std::optional<Path> path = navigation.findPath(here, goal, walker, within);
        if (!path) {
            return false;
        }
        const std::span<const Vec2> turns = std::span(path->points).subspan(path->points.size() > 1 ? 1 : 0);
        plan = {.goal = goal, .count = static_cast<std::uint32_t>(std::min(turns.size(), plan.turns.size()))};
        std::copy_n(turns.begin(), plan.count, plan.turns.begin());
        for (std::size_t turn = plan.count; turn < turns.size(); ++turn) {
            plan.beyond += glm::distance(turns[turn - 1], turns[turn]);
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
