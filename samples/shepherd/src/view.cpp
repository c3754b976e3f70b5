#include "farm.hpp"

#include <weft/core/easing.hpp>

namespace shepherd {
namespace {

/// A camera that looks a little ahead of the dog, and trembles by `Shake`. It starts where the map puts it, such as
/// over the pen, and drifts from there until the dog first runs.
class View final : public weft::Behavior {
public:
    View(Entity self, weft::World& world) : self_{world, self} {}

    void onStep(float seconds) override {
        const Actor dog = Actor::named(self_.world(), "Dog");
        if (!dog) {
            return;
        }
        const Vec2 velocity(dog.get<Vec3>("Velocity"));
        float& haste = self_.edit("Haste");
        haste = std::min(1.F, haste + seconds * (velocity == Vec2(0) ? 0.4F : 3.F));
        const float share = weft::shareOfStep(0.06F * haste * haste * haste, seconds);
        const float shake = self_.edit("Shake") = std::max(0.F, self_.get("Shake") - 36 * seconds);
        const auto step = static_cast<double>(self_.world().context().step());
        const Vec2 tremor = weft::directionOf(weft::Angle::degrees(step * 131)) * shake;
        self_.set("Position", glm::mix(self_.position(), dog.position() + velocity * 0.4F, share) + tremor);
    }

private:
    Actor self_;
};

} // namespace

void addView(weft::Registry& registry) {
    weft::addBehavior<View, weft::World>(registry, "View");
}

} // namespace shepherd
