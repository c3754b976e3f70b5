#pragma once

#include <weft/world/world.hpp>

namespace dog {

/// Bounces. The event `Throw`, with a point `to`, sends it there from the player's hand.
class Ball final : public weft::Behavior {
public:
    Ball(weft::Entity self, weft::World& world);

    void onStep(float seconds) override;
    void onEvent(const weft::EntityEvent& event) override;

private:
    weft::Entity self_;
    weft::World& world_;
    weft::Property<weft::Vec3> position_ = world_.property<weft::Vec3>("Position");
    weft::Property<weft::Vec3> rotation_ = world_.property<weft::Vec3>("Rotation");
    weft::Property<weft::Vec3> velocity_ = world_.property<weft::Vec3>("Velocity");
    weft::Property<float> height_ = world_.property<float>("Height");
    weft::Property<float> climb_ = world_.property<float>("Climb");
    weft::Property<weft::Entity> body_ = world_.property<weft::Entity>("Body");
};

} // namespace dog
