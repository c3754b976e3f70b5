#include "farm.hpp"

#include <weft/audio/audio.hpp>
#include <weft/core/easing.hpp>

namespace shepherd {
namespace {

constexpr const char* kCreakSound = "urn:audio:creak";

/// A box that is solid until the event `Open`, and two leaves that swing. Paths follow by themselves.
class Gate final : public weft::Behavior {
public:
    Gate(Entity self, weft::World& world, weft::Audio& audio) : self_{world, self}, audio_(audio) {
        if (!world.childrenOf(self).empty()) {
            return;
        }
        const Vec2 size = self_.get<Vec2>("ColliderSize");
        const Vec2 half = size.x > size.y ? Vec2(size.x / 2, 0) : Vec2(0, size.y / 2);
        for (const Vec2 hinge : {half, -half}) {
            const auto shut = static_cast<float>(weft::angleOf(-hinge).inDegrees());
            world.spawn("GateLeaf",
                        {{"Parent", self},
                         {"Position", hinge},
                         {"Size", Vec2(glm::length(half) * 1.14F, 56)},
                         {"Rotation", Vec3(0, 0, shut)},
                         {"Goal", shut}},
                        {.world = world.worldOf(self)});
        }
    }

    void onEvent(const weft::EntityEvent& event) override {
        if (event.name != "Open" || !std::exchange(self_.edit<bool>("IsSolid"), false)) {
            return;
        }
        audio_.play(kCreakSound, {.volume = 0.8F, .position = self_.position()});
        const Actor dog = Actor::named(self_.world(), "Dog");
        for (const Entity child : self_.world().childrenOf(self_.entity())) {
            // Away from the dog, and right round to the wall, where it is in nobody's way.
            const Actor leaf{self_.world(), child};
            const Vec2 sweep = weft::perpendicular(self_.position() - leaf.position());
            leaf.edit("Goal") += dog && glm::dot(sweep, dog.position() - self_.position()) > 0 ? -170.F : 170.F;
        }
    }

    void onStep(float seconds) override {
        for (const Entity child : self_.world().childrenOf(self_.entity())) {
            const Actor leaf{self_.world(), child};
            float& turn = leaf.edit<Vec3>("Rotation").z;
            turn = glm::mix(turn, leaf.get("Goal"), weft::shareOfStep(0.09F, seconds));
        }
    }

private:
    Actor self_;
    weft::Audio& audio_;
};

} // namespace

void addGate(weft::Registry& registry) {
    weft::addBehavior<Gate, weft::World, weft::Audio>(registry, "Gate");
    weft::addReference(registry, kCreakSound);
    weft::addReference(registry, "GateLeaf");
}

} // namespace shepherd
