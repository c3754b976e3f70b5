#include "farm.hpp"

#include <weft/core/easing.hpp>
#include <weft/graphics/cameras.hpp>
#include <weft/tilemap/tilemaps.hpp>

namespace shepherd {
namespace {

/// A camera that looks a little ahead of the dog, never past the map's edge, and trembles by `Shake`.
class View final : public weft::Behavior {
public:
    View(Entity self, weft::World& world, weft::Cameras& cameras, weft::Tilemaps& tilemaps)
        : self_{world, self}, cameras_(cameras), tilemaps_(tilemaps) {
        follow(1);
    }

    void onStep(float seconds) override {
        self_.edit("Shake") = std::max(0.F, self_.get("Shake") - 36 * seconds);
        follow(weft::shareOfStep(0.06F, seconds));
    }

private:
    void follow(float share) const {
        const Actor dog = Actor::named(self_.world, "Dog");
        if (!dog || !tilemaps_.map()) {
            return;
        }
        const Vec2 size = cameras_.viewSize() * (self_.get("Width") / cameras_.viewSize().x);
        const weft::Box map = tilemaps_.boundsOf(tilemaps_.map());
        const auto held = [&](Vec2 center) { return center + map.shiftToHold(weft::Box::around(center, size)); };
        const Vec2 wanted = held(dog.position() + Vec2(dog.get<Vec3>("Velocity")) * 0.4F);
        const auto step = static_cast<double>(self_.world.context().step());
        const Vec2 tremor = weft::directionOf(weft::Angle::degrees(step * 131)) * self_.get("Shake");
        self_.edit<Vec3>("Position") = Vec3(held(glm::mix(self_.position(), wanted, share) + tremor), 0);
    }

    Actor self_;
    weft::Cameras& cameras_;
    weft::Tilemaps& tilemaps_;
};

} // namespace

void addView(weft::Registry& registry) {
    weft::addBehavior<View, weft::World, weft::Cameras, weft::Tilemaps>(registry, "View");
}

} // namespace shepherd
