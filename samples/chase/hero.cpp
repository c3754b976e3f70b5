#include "hero.hpp"

#include <weft/core/easing.hpp>

#include <algorithm>
#include <limits>

namespace chase {
namespace {

/// The shares of what remains that a sixtieth of a second covers.
constexpr float kRudderRate = 0.14F;
constexpr float kWaterRate = 0.07F;
constexpr float kPortalRate = 0.05F;

constexpr float kKnockSpeed = 520;
constexpr float kRecoverySeconds = 1.5F;
constexpr std::uint64_t kStepsPerBubble = 5;
constexpr weft::Vec3 kPropeller{0, -50, 0};

} // namespace

Hero::Hero(weft::Entity self, weft::World& world, weft::Motion& motion, weft::Collision& collision)
    : self_(self), world_(world), motion_(motion), collision_(collision),
      pearls_(world.query(world.property<bool>("IsVisible")).where(world.ofModel("Pearl"))) {}

void Hero::onStep(float seconds) {
    if (isHome_.get(self_)) {
        sinkIntoPortal(seconds);
        return;
    }
    diveTime_.edit(self_) += seconds;
    recovery_.set(self_, std::max(0.F, recovery_.get(self_) - seconds));
    swim(seconds);
    // Present contacts, and not their beginnings: an enemy that never let go stings again.
    for (const weft::Contact& contact : collision_.contactsOf(self_)) {
        touch(contact);
    }
    bool hasAllPearls = true;
    pearls_.each([&hasAllPearls](bool isInClam) { hasAllPearls = hasAllPearls && !isInClam; });
    isVisible_.set(world_.find("Vortex"), hasAllPearls);
}

void Hero::swim(float seconds) {
    const weft::Placement here = world_.placement(self_);
    const weft::Vec2 stick = weft::limited(stick_.get(self_), 1);
    const bool isUnderWay = stick != weft::Vec2(0);
    const float drag = weft::shareOfStep(kWaterRate, seconds);
    motion_.turnToward(self_, weft::Vec2(here.position) + stick * 100.F, kRudderRate);
    speed_.set(self_, glm::mix(speed_.get(self_), cruiseSpeed_.get(self_) * glm::length(stick), drag));
    velocity_.edit(self_) *= 1 - drag;
    if (recovery_.get(self_) > 0) {
        clip_.set(self_, "stung");
    } else {
        clip_.set(self_, isUnderWay ? "swim" : "idle");
    }
    if (const std::uint64_t step = world_.context().step(); isUnderWay && step % kStepsPerBubble == 0) {
        // Each is turned by the golden angle from the last, so that the wake never repeats.
        const weft::Vec3 turn(0, 0, static_cast<float>(step / kStepsPerBubble * 137 % 360));
        world_.spawn("Bubbles", {{"Position", here.apply(kPropeller)}, {"Rotation", turn}});
    }
}

void Hero::touch(const weft::Contact& contact) {
    const weft::Entity other = contact.b.entity;
    if (recovery_.get(self_) > 0) {
        return;
    }
    if (world_.isA(other, "Enemy")) {
        suffer(other);
    } else if (world_.isA(other, "Pearl") && isVisible_.get(other)) {
        take(other);
    } else if (world_.isA(other, "Vortex") && isVisible_.get(other)) {
        isHome_.set(self_, true);
        speed_.set(self_, 0);
        velocity_.set(self_, weft::Vec3(0));
        clip_.set(self_, "swim");
        world_.set(self_, "CollidesWith", std::string("nothing"));
    }
}

void Hero::take(weft::Entity pearl) {
    isVisible_.set(pearl, false);
    world_.spawn("Sparkle", {{"Position", world_.placement(pearl).position}});
}

void Hero::suffer(weft::Entity enemy) {
    const weft::Vec3 here = position_.get(self_);
    recovery_.set(self_, kRecoverySeconds);
    ++stings_.edit(self_);
    speed_.set(self_, 0);
    velocity_.set(self_, weft::unitOr(here - world_.placement(enemy).position, weft::Vec3(0, 1, 0)) * kKnockSpeed);
    world_.send(enemy, "Stung", {}, self_);

    weft::Entity lost;
    float nearest = std::numeric_limits<float>::max();
    pearls_.each([&](weft::Entity pearl, bool isInClam) {
        if (const float distance = glm::distance(here, world_.placement(pearl).position);
            !isInClam && distance < nearest) {
            nearest = distance;
            lost = pearl;
        }
    });
    if (lost) {
        isVisible_.set(lost, true);
    }
}

void Hero::sinkIntoPortal(float seconds) {
    const float share = weft::shareOfStep(kPortalRate, seconds);
    const weft::Vec3 center = world_.placement(world_.find("Vortex")).position;
    position_.set(self_, glm::mix(position_.get(self_), center, share));
    world_.property<weft::Vec3>("Rotation").edit(self_).z -= 540 * seconds;
    float& scale = world_.property<float>("Scale").edit(self_);
    scale = std::max(0.F, scale - seconds / 1.5F);
    // As its zone closes, the camera comes to rest on the portal.
    world_.query(world_.property<float>("Zone")).each([share](float& zone) { zone *= 1 - share; });
}

} // namespace chase
