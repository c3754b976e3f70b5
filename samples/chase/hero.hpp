#pragma once

#include <weft/collision/collision.hpp>
#include <weft/motion/motion.hpp>

namespace chase {

/// The submarine, and the rules of the game: touch a pearl to take it, lose one to each sting, and enter the portal
/// with them all. A pearl that is aboard stays in its clam, hidden.
class Hero final : public weft::Behavior {
public:
    Hero(weft::Entity self, weft::World& world, weft::Motion& motion, weft::Collision& collision);

    void onStep(float seconds) override;

private:
    void swim(float seconds);
    void touch(const weft::Contact& contact);
    void take(weft::Entity pearl);
    void suffer(weft::Entity enemy);
    void sinkIntoPortal(float seconds);

    weft::Entity self_;
    weft::World& world_;
    weft::Motion& motion_;
    weft::Collision& collision_;
    weft::Query<bool> pearls_;
    weft::Property<weft::Vec2> stick_ = world_.property<weft::Vec2>("Stick");
    weft::Property<weft::Vec3> position_ = world_.property<weft::Vec3>("Position");
    weft::Property<weft::Vec3> velocity_ = world_.property<weft::Vec3>("Velocity");
    weft::Property<float> speed_ = world_.property<float>("Speed");
    weft::Property<float> cruiseSpeed_ = world_.property<float>("CruiseSpeed");
    weft::Property<float> recovery_ = world_.property<float>("Recovery");
    weft::Property<float> diveTime_ = world_.property<float>("DiveTime");
    weft::Property<std::uint32_t> stings_ = world_.property<std::uint32_t>("Stings");
    weft::Property<std::string> clip_ = world_.property<std::string>("Clip");
    weft::Property<bool> isVisible_ = world_.property<bool>("IsVisible");
    weft::Property<bool> isHome_ = world_.property<bool>("IsHome");
};

} // namespace chase
