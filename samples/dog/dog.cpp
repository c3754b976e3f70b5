// Dog: throw a ball for Biscuit, or take it away. All that he does is in assets/trees/biscuit.btree; this code only
// passes on the mouse, turns him the way he goes and says what he is doing.
#include "ball.hpp"
#include "lawn.hpp"
#include "nodes.hpp"

#include <weft/graphics/cameras.hpp>
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>
#include <weft/trees/thinkers.hpp>
#include <weft/world/checks.hpp>

namespace dog {
namespace {

class Standing final : public weft::Behavior {
public:
    Standing(weft::Entity self, weft::World& world) : self_(self), world_(world) {}

    void onStep(float /*seconds*/) override {
        const weft::Vec3 here = world_.placement(self_).position;
        if (const float moved = here.x - std::exchange(lastX_.edit(self_), here.x); std::abs(moved) > 0.2F) {
            world_.set(self_, "FlipX", moved < 0);
        }
        world_.set(self_, "Layer", layerAt(here));
    }

private:
    weft::Entity self_;
    weft::World& world_;
    weft::Property<float> lastX_ = world_.property<float>("LastX");
};

class Garden final : public weft::Service {
public:
    static constexpr std::string_view kName = "Garden";

    Garden(weft::Context& context, weft::World& world, weft::Input& input, weft::Cameras& cameras,
           weft::Thinkers& thinkers)
        : world_(world), thinkers_(thinkers) {
        const auto on = [&](std::string_view action, const auto& handler) {
            subscriptions_.push_back(context.bus().subscribe<weft::ActionMessage>(
                input.category(action), [handler](const weft::ActionMessage& /*message*/) { handler(); }));
        };
        on("DOG_THROW", [this, &input, &cameras] { throwBall(cameras.toWorld(input.pointer())); });
        on("DOG_TAKE", [this] { world_.destroy(world_.find("Ball")); });
        on("DOG_QUIT", [&context] { context.quit(); });
        context.addSystem(weft::Phase::React, [this] { describe(); });
    }

private:
    void throwBall(weft::Vec2 to) {
        const weft::Entity ball = world_.find("Ball");
        world_.send(ball ? ball : world_.spawn("Ball", {}, {.name = "Ball"}), "Throw", {{"to", to}});
    }

    void describe() {
        for (const std::string& node : thinkers_.runningNodes(world_.find("Biscuit"))) {
            if (const weft::Entity caption = world_.find("Doing"); caption && node.starts_with("is ")) {
                world_.set(caption, "Text", "Biscuit " + node);
            }
        }
    }

    weft::World& world_;
    weft::Thinkers& thinkers_;
    std::vector<weft::Subscription> subscriptions_;
};

} // namespace
} // namespace dog

WEFT_PLUGIN(registry) {
    registry.addService<dog::Garden, weft::World, weft::Input, weft::Cameras, weft::Thinkers>();
    weft::addBehavior<dog::Ball, weft::World>(registry, "Ball");
    weft::addBehavior<dog::Standing, weft::World>(registry, "Standing");
    dog::addNodes(registry);
    weft::addReference(registry, "Ball");
    weft::addReference(registry, "BallBody");
}
