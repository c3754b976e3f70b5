#pragma once

#include <weft/world/world.hpp>

namespace hello {

/// Walks as the avatar's properties say. Picking crates up and dropping them is in media/scripts/Jack.py.
class Walker final : public weft::Behavior {
public:
    Walker(weft::Entity self, weft::World& world) : self_(self), world_(world) {}

    void onStep(float seconds) override;

private:
    [[nodiscard]] float flag(std::string_view property) const;
    void animate();

    weft::Entity self_;
    weft::World& world_;
    weft::Property<weft::Entity> carried_ = world_.property<weft::Entity>("Carried");
    weft::Property<weft::Vec3> rotation_ = world_.property<weft::Vec3>("Rotation");
    weft::Property<std::string> clip_ = world_.property<std::string>("Clip");
    weft::Property<float> speed_ = world_.property<float>("Speed");
    weft::Property<float> walkSpeed_ = world_.property<float>("WalkSpeed");
    weft::Property<float> turnSpeed_ = world_.property<float>("TurnSpeed");
};

} // namespace hello
