// What wolf.btree cannot say by itself: how a wolf looks, which sheep it wants, and how it carries one.
#include "flock.hpp"

#include <weft/audio/audio.hpp>
#include <weft/navigation/navigation.hpp>
#include <weft/particles/particles.hpp>
#include <weft/trees/tree_node.hpp>

namespace shepherd {
namespace {

constexpr const char* kSavedSound = "urn:audio:saved";

class Wolf final : public weft::Behavior {
public:
    Wolf(Entity self, weft::World& world, weft::Crowd& crowd, weft::Audio& audio, weft::Particles& particles)
        : self_{world, self}, crowd_(crowd), audio_(audio), particles_(particles) {
        if (self_.get<Vec2>("Home") == Vec2(0)) {
            self_.edit<Vec2>("Home") = self_.position();
        }
        show();
    }

    void onStep(float /*seconds*/) override {
        show();
        const weft::AgentGroup* flock = flockOf(self_.world(), crowd_);
        if (const auto prey = self_.get<std::uint32_t>("Prey"); flock != nullptr && flock->contains(prey)) {
            self_.edit<Vec2>("PreyAt") = flock->get(prey).position;
        }
        const Actor dog = Actor::named(self_.world(), "Dog");
        if (dog && dog.get("Height") == 0 && glm::distance(dog.position(), self_.position()) < 80) {
            self_.send("Scare");
        }
    }

    void onEvent(const weft::EntityEvent& event) override {
        if (event.name == "Dropped") {
            audio_.play(kSavedSound, {.volume = 0.5F});
            particles_.burst("Hearts", {Vec3(self_.position(), 0)});
        }
    }

private:
    void show() const {
        const auto& mood = self_.get<std::string>("Mood");
        const bool isRunning = mood == "pouncing" || mood == "fleeing";
        self_.edit<std::string>("Clip") = isRunning ? "run" : (mood == "crouching" ? "crouch" : "walk");
        // Sheep do not notice it until it springs.
        self_.edit("Scare") = mood == "pouncing" || mood == "carrying" ? 1.1F : 0;
        const float out = glm::distance(self_.position(), self_.get<Vec2>("Home"));
        self_.edit<weft::ColorA>("Tint").a = std::clamp((out - 14) / 50, 0.F, 1.F);
    }

    Actor self_;
    weft::Crowd& crowd_;
    weft::Audio& audio_;
    weft::Particles& particles_;
};

struct PickPrey {
    static constexpr std::string_view kModel = "Wolf";

    [[nodiscard]] weft::NodeStatus tick(weft::NodeTick tick) const {
        const Actor wolf{world, tick.entity()};
        const Actor dog = Actor::named(world, "Dog");
        weft::AgentGroup* flock = flockOf(world, crowd);
        if (flock == nullptr || !dog) {
            return weft::NodeStatus::Failure;
        }
        const weft::FlowField ways = navigation.flowTo(std::array{wolf.position()}, navigation.walkerOf(wolf.entity()));
        const Sheep sheep(*flock);
        std::optional<float> best;
        for (const std::uint32_t index : flock->agents().byId()) {
            const Vec2 at(flock->agents().positions()[index]);
            const std::optional<float> walk = sheep.isPenned[index] ? std::nullopt : ways.costFrom(at);
            const float risk = walk.value_or(0) - 0.6F * std::min(glm::distance(at, dog.position()), 900.F);
            if (walk && (!best || risk < *best)) {
                best = risk;
                wolf.edit<std::uint32_t>("Prey") = flock->agents().ids()[index];
                wolf.edit<Vec2>("PreyAt") = at;
            }
        }
        return best ? weft::NodeStatus::Success : weft::NodeStatus::Failure;
    }

    weft::World& world;
    weft::Crowd& crowd;
    weft::Navigation& navigation;
};

struct Carry {
    static constexpr weft::NodeKind kKind = weft::NodeKind::Decorator;
    static constexpr std::string_view kModel = "Wolf";

    [[nodiscard]] weft::NodeStatus tick(weft::NodeTick tick) const {
        if (tick.isStarting() && !seize({world, tick.entity()})) {
            return weft::NodeStatus::Failure;
        }
        const weft::NodeStatus status = tick.tickChild();
        if (status == weft::NodeStatus::Success) {
            letGo(tick.entity());
            world.send(world.find("Level"), "Taken");
        } else if (status == weft::NodeStatus::Failure) {
            halt(tick);
        }
        return status;
    }

    void halt(weft::NodeTick tick) const {
        // When the level is ending, the flock has gone or is the next level's.
        const Entity flock = world.find("Flock");
        if (letGo(tick.entity()) && flock && world.worldOf(flock) == world.worldOf(tick.entity())) {
            const weft::Placement wolf = world.placement(tick.entity());
            addSheep(crowd.group(flock), wolf.position, weft::rotated({0, -1}, wolf.rotation), 1);
            world.send(tick.entity(), "Dropped");
        }
    }

    [[nodiscard]] bool seize(const Actor& wolf) const {
        weft::AgentGroup* flock = flockOf(world, crowd);
        const auto prey = wolf.get<std::uint32_t>("Prey");
        if (flock == nullptr || !flock->contains(prey) || Sheep(*flock).isPenned[*flock->agents().indexOf(prey)]) {
            return false;
        }
        particles.burst("Wool", {flock->get(prey).position});
        flock->remove(prey);
        world.spawn("Catch", {{"Parent", wolf.entity()}});
        shake(world, 9);
        return true;
    }

    // NOLINTNEXTLINE(modernize-use-nodiscard)
    bool letGo(Entity wolf) const {
        const std::vector<Entity> held = world.childrenOf(wolf);
        for (const Entity sheep : held) {
            world.destroy(sheep);
        }
        return !held.empty();
    }

    weft::World& world;
    weft::Crowd& crowd;
    weft::Particles& particles;
};

} // namespace

void addWolf(weft::Registry& registry) {
    weft::addBehavior<Wolf, weft::World, weft::Crowd, weft::Audio, weft::Particles>(registry, "Wolf");
    weft::addTreeNode<PickPrey, weft::World, weft::Crowd, weft::Navigation>(
        registry, "PickPrey", "Sets Prey to a loose sheep that is near by foot and far from the dog. Fails with none.");
    weft::addTreeNode<Carry, weft::World, weft::Crowd, weft::Particles>(
        registry, "Carry", "Holds the prey while its child runs. The sheep is lost if that succeeds.");
    for (const char* used : {kSavedSound, "Catch", "Hearts", "Wool"}) {
        weft::addReference(registry, used);
    }
}

} // namespace shepherd
