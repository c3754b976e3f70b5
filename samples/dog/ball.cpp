#include "ball.hpp"

#include "lawn.hpp"

namespace dog {
namespace {

constexpr weft::Vec3 kHand{0, -400, 0};
constexpr float kBallRadius = 15;
constexpr float kGravity = 2000;
constexpr float kFlightSeconds = 0.9F;
/// What a bounce leaves of its climb, and of its speed over the ground.
constexpr float kBounce = 0.5F;
constexpr float kSkid = 0.2F;
constexpr float kLeastBounce = 60;

} // namespace

Ball::Ball(weft::Entity self, weft::World& world) : self_(self), world_(world) {
    if (!world.isAlive(body_.get(self))) {
        body_.set(self, world.spawn("BallBody", {{"Parent", self}}));
    }
}

void Ball::onEvent(const weft::EntityEvent& event) {
    if (const auto to = event.get<weft::Vec2>("to"); to && event.name == "Throw") {
        world_.setParent(self_, {});
        world_.teleport(self_, kHand);
        velocity_.set(self_, (weft::Vec3(glm::clamp(*to, kLawnLow, kLawnHigh), 0) - kHand) / kFlightSeconds);
        height_.set(self_, 0);
        climb_.set(self_, kGravity * kFlightSeconds / 2);
        world_.set(self_, "IsThrown", true);
        world_.set(self_, "IsVisible", true);
    }
}

void Ball::onStep(float seconds) {
    float& height = height_.edit(self_);
    float& climb = climb_.edit(self_);
    weft::Vec3& velocity = velocity_.edit(self_);
    height += (climb - kGravity * seconds / 2) * seconds;
    climb -= kGravity * seconds;
    if (height <= 0) {
        height = 0;
        climb = -climb * kBounce > kLeastBounce ? -climb * kBounce : 0;
        velocity *= climb > 0 ? kSkid : 0;
    }
    const weft::Entity body = body_.get(self_);
    position_.set(body, {0, kBallRadius + height, 0});
    rotation_.edit(body).z -= velocity.x * seconds;
    world_.set(body, "Layer", layerAt(world_.placement(self_).position));
}

} // namespace dog
