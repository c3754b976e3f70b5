#include "jack.hpp"

namespace hello {
namespace {

/// Where a crate sits in Jack's hands.
constexpr weft::Vec3 kHands{0, 54, 0};

} // namespace

Jack::Jack(weft::Entity self, weft::World& world, weft::Collision& collision)
    : self_(self), world_(world), onTouch_(collision.onTouch(self, [this](const weft::Touch& touch) {
          if (touch.phase == weft::ContactPhase::Begin && world_.isA(touch.b.entity, "Brain") && carried_.get(self_)) {
              world_.send(self_, "DropEntity", {}, touch.b.entity);
          }
      })) {}

float Jack::flag(std::string_view property) const {
    return std::get<bool>(world_.get(self_, property)) ? 1 : 0;
}

void Jack::onStep(float seconds) {
    speed_.set(self_, walkSpeed_.get(self_) * (flag("IsMoving") - flag("IsBackingUp") / 2));
    rotation_.edit(self_).z += turnSpeed_.get(self_) * (flag("IsTurningLeft") - flag("IsTurningRight")) * seconds;
    animate();
}

/// Setting the clip that is playing does not restart it, so this can be done in every step.
void Jack::animate() {
    const bool isWalking = speed_.get(self_) != 0;
    if (world_.isAlive(carried_.get(self_))) {
        clip_.set(self_, isWalking ? "carry" : "hold");
    } else {
        clip_.set(self_, isWalking ? "walk" : "idle");
    }
}

void Jack::onEvent(const weft::EntityEvent& event) {
    if (event.name == "PickupEntity") {
        pickUp();
    } else if (event.name == "DropEntity") {
        drop();
    }
}

weft::Entity Jack::nearestCrate() const {
    const weft::Vec3 here = world_.placement(self_).position;
    weft::Entity nearest;
    float shortest = reach_.get(self_);
    world_.query().where(world_.ofModel("Crate")).each([&](weft::Entity crate) {
        if (const float distance = glm::distance(here, world_.placement(crate).position); distance <= shortest) {
            shortest = distance;
            nearest = crate;
        }
    });
    return nearest;
}

void Jack::pickUp() {
    const weft::Entity crate = nearestCrate();
    if (crate && !world_.isAlive(carried_.get(self_))) {
        carried_.set(self_, crate);
        world_.setParent(crate, self_);
        world_.teleport(crate, kHands);
        rotation_.set(crate, weft::Vec3(0));
    }
}

void Jack::drop() {
    if (const weft::Entity crate = std::exchange(carried_.edit(self_), {}); world_.isAlive(crate)) {
        world_.setParent(crate, {});
    }
}

} // namespace hello
