#include "nodes.hpp"

#include "lawn.hpp"

#include <weft/trees/tree_node.hpp>
#include <weft/world/world.hpp>

namespace dog {
namespace {

struct PickSpot {
    static constexpr weft::OutputPort<weft::Vec2> kSpot{"spot", "A point of the lawn."};
    static constexpr std::array<weft::Port, 1> kPorts{kSpot};

    static weft::NodeStatus tick(weft::NodeTick tick) {
        const float x = tick.random().between(kLawnLow.x, kLawnHigh.x);
        const float y = tick.random().between(kLawnLow.y, kLawnHigh.y);
        tick.set(kSpot, {x, y});
        return weft::NodeStatus::Success;
    }
};

/// Holds the ball for as long as its child runs. The dog's own clip shows it meanwhile. It lets go in `halt` too, so
/// the ball is not lost when the tree is edited in the middle of a fetch.
struct Carry {
    static constexpr weft::NodeKind kKind = weft::NodeKind::Decorator;
    static constexpr weft::InputPort<weft::Entity> kBall{"ball", "What to carry. It fails if that is taken away."};
    static constexpr std::array<weft::Port, 1> kPorts{kBall};
    static constexpr weft::Vec3 kMouth{66, -4, 0};
    static constexpr float kMouthHeight = 60;

    [[nodiscard]] weft::NodeStatus tick(weft::NodeTick tick) const {
        if (const weft::Entity ball = tick.get(kBall); tick.isStarting() && world.isAlive(ball)) {
            world.setParent(ball, tick.entity());
            world.set(ball, "Velocity", weft::Vec3(0));
            world.set(ball, "IsVisible", false);
        }
        const weft::NodeStatus status = holdsBall(tick) ? tick.tickChild() : weft::NodeStatus::Failure;
        if (status != weft::NodeStatus::Running) {
            halt(tick);
        }
        return status;
    }

    void halt(weft::NodeTick tick) const {
        if (holdsBall(tick)) {
            const weft::Entity ball = tick.get(kBall);
            const float side = std::get<bool>(world.get(tick.entity(), "FlipX")) ? -1 : 1;
            world.teleport(ball, {kMouth.x * side, kMouth.y, 0});
            world.setParent(ball, {});
            world.set(ball, "Height", kMouthHeight);
            world.set(ball, "IsVisible", true);
        }
    }

    [[nodiscard]] bool holdsBall(weft::NodeTick tick) const {
        return world.property<weft::Entity>("Parent").getOr(tick.get(kBall), {}) == tick.entity();
    }

    weft::World& world;
};

} // namespace

void addNodes(weft::Registry& registry) {
    weft::addTreeNode<PickSpot>(registry, "PickSpot", "Chooses a point of the lawn at random.");
    weft::addTreeNode<Carry, weft::World>(registry, "Carry", "Holds the ball while its child runs.");
}

} // namespace dog
