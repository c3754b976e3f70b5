#pragma once

#include <weft/collision/collision.hpp>

namespace hello {

/// Walks as the avatar's properties say, and picks crates up and drops them when it is told to.
class Jack final : public weft::Behavior {
public:
    Jack(weft::Entity self, weft::World& world, weft::Collision& collision);

    void onStep(float seconds) override;
    void onEvent(const weft::EntityEvent& event) override;

private:
    [[nodiscard]] float flag(std::string_view property) const;
    [[nodiscard]] weft::Entity nearestCrate() const;
    void animate();
    void pickUp();
    void drop();

    weft::Entity self_;
    weft::World& world_;
    weft::Property<weft::Entity> carried_ = world_.property<weft::Entity>("Carried");
    weft::Property<weft::Vec3> rotation_ = world_.property<weft::Vec3>("Rotation");
    weft::Property<std::string> clip_ = world_.property<std::string>("Clip");
    weft::Property<float> speed_ = world_.property<float>("Speed");
    weft::Property<float> walkSpeed_ = world_.property<float>("WalkSpeed");
    weft::Property<float> turnSpeed_ = world_.property<float>("TurnSpeed");
    weft::Property<float> reach_ = world_.property<float>("Reach");
    weft::Subscription onTouch_;
};

} // namespace hello
