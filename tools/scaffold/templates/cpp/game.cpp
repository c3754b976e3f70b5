// The duck races the fish to the bread. How things look, and how fast they are, is in assets/.
#include <weft/collision/messages.hpp>
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>
#include <weft/world/checks.hpp>
#include <weft/world/world.hpp>

#include <algorithm>

namespace {

/// How far the open water reaches from the middle.
constexpr weft::Vec2 kReach{530, 250};

/// A behaviour belongs to one entity. This one swims where the player steers.
class Paddle final : public weft::Behavior {
public:
    Paddle(weft::Entity self, weft::World& world, weft::Input& input)
        : self_(self), input_(input), position_(world.property<weft::Vec3>("Position")),
          rotation_(world.property<weft::Vec3>("Rotation")), velocity_(world.property<weft::Vec3>("Velocity")),
          topSpeed_(world.property<float>("TopSpeed")) {}

    void onStep(float seconds) override {
        const weft::Vec3 wanted(input_.value("SWIM") * topSpeed_.get(self_), 0);
        weft::Vec3& velocity = velocity_.edit(self_);
        velocity += (wanted - velocity) * std::min(5 * seconds, 1.F);
        if (glm::length(velocity) > 1) {
            // The picture faces up, which is 90 degrees.
            rotation_.edit(self_).z = static_cast<float>(weft::angleOf(velocity).inDegrees()) - 90;
        }
        weft::Vec3& position = position_.edit(self_);
        position.x = std::clamp(position.x, -kReach.x, kReach.x);
        position.y = std::clamp(position.y, -kReach.y, kReach.y);
    }

private:
    weft::Entity self_;
    weft::Input& input_;
    weft::Property<weft::Vec3> position_;
    weft::Property<weft::Vec3> rotation_;
    weft::Property<weft::Vec3> velocity_;
    weft::Property<float> topSpeed_;
};

/// A service lives as long as the game. This one hands out the bread and keeps the score.
class Feeding final : public weft::Service {
public:
    Feeding(weft::Context& context, weft::World& world, weft::Input& input)
        : world_(world), random_(context.random("Feeding")),
          onContact_(context.bus().subscribe<weft::Contact>([this](const weft::Contact& contact) {
              if (contact.phase == weft::ContactPhase::Begin) {
                  feed(contact.a.entity, contact.b.entity);
                  feed(contact.b.entity, contact.a.entity);
              }
          })),
          onQuit_(context.bus().subscribe<weft::ActionMessage>(input.category("QUIT"),
                                                               [&context](const auto&) { context.quit(0); })) {}

    void visitState(weft::StateVisitor& state) const override { state.field("random", random_.state()); }

private:
    void feed(weft::Entity eater, weft::Entity bread) {
        if (!world_.isA(eater, "Eater") || !world_.isA(bread, "Bread")) {
            return;
        }
        // The score is a property, so it is saved with the world and outlasts a rebuild of this plugin.
        const weft::Entity board = world_.property<weft::Entity>("Board").get(eater);
        const std::uint32_t score = ++world_.property<std::uint32_t>("Score").edit(board);
        world_.set(board, "Text", std::to_string(score));
        world_.send(eater, "Ate");
        world_.spawn("Ripple", {{"Position", world_.placement(bread).position}});

        const float x = random_.between(-0.85F, 0.85F) * kReach.x;
        const float y = random_.between(-0.8F, 0.8F) * kReach.y;
        world_.teleport(bread, {x, y, 0});
        world_.spawn("Ripple", {{"Position", weft::Vec3(x, y, 0)}});
    }

    weft::World& world_;
    weft::Random random_;
    weft::Subscription onContact_;
    weft::Subscription onQuit_;
};

/// Grows, fades and goes.
class Spread final : public weft::Behavior {
public:
    Spread(weft::Entity self, weft::World& world) : self_(self), world_(world) {}

    void onStep(float seconds) override {
        world_.property<float>("Scale").edit(self_) += 1.2F * seconds;
        float& opacity = world_.property<weft::ColorA>("Tint").edit(self_).a;
        opacity -= seconds;
        if (opacity <= 0) {
            world_.destroy(self_);
        }
    }

private:
    weft::Entity self_;
    weft::World& world_;
};

} // namespace

WEFT_PLUGIN(registry) {
    registry.addService<Feeding, weft::World, weft::Input>("Feeding");
    weft::addBehavior<Paddle, weft::World, weft::Input>(registry, "Paddle");
    weft::addBehavior<Spread, weft::World>(registry, "Spread");
    // So that `weft check` knows what the code spawns.
    weft::addReference(registry, "Ripple");
}
