#include "effects.hpp"

#include <algorithm>

namespace chase {
namespace {

constexpr float kMarkerSeconds = 4;

} // namespace

Marker::Marker(weft::Entity self, weft::World& world, weft::Sprites& sprites, weft::Collision& collision)
    : self_(self), tint_(world.property<weft::ColorA>("Tint")) {
    const weft::Entity subject = world.property<weft::Entity>("Subject").get(self);
    onTouch_ = collision.onTouch(subject, [this, &world, &sprites](const weft::Touch& touch) {
        if (touch.phase == weft::ContactPhase::Begin && world.isA(touch.b.entity, "Enemy")) {
            world.teleport(self_, weft::Vec3(touch.point, 0));
            tint_.edit(self_).a = 1;
            sprites.play(self_, "flash");
        }
    });
}

void Marker::onStep(float seconds) {
    float& opacity = tint_.edit(self_).a;
    opacity = std::max(0.F, opacity - seconds / kMarkerSeconds);
}

Spinner::Spinner(weft::Entity self, weft::World& world)
    : self_(self), rotation_(world.property<weft::Vec3>("Rotation")), spin_(world.property<float>("Spin")) {}

void Spinner::onStep(float seconds) {
    float& degrees = rotation_.edit(self_).z;
    degrees = static_cast<float>(weft::Angle::degrees(degrees + spin_.get(self_) * seconds).wrapped().inDegrees());
}

Fleeting::Fleeting(weft::Entity self, weft::World& world)
    : onClipEnded_(world.context().bus().subscribe<weft::ClipEnded>(
          weft::channelOf(self), [&world](const weft::ClipEnded& ended) { world.destroy(ended.entity); })) {}

} // namespace chase
