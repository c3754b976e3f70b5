#pragma once

#include <weft/graphics/sprites.hpp>
#include <weft/motion/motion.hpp>

#include <array>

namespace chase {

/// One way for the Brain to move.
struct BrainMode {
    /// The value of its `Mode`.
    std::string_view name;
    /// The action that chooses it.
    std::string_view action;
    bool chases = false;
    /// The share of the remaining angle that it turns in a sixtieth of a second.
    float turnRate = 1;
};

constexpr std::array kBrainModes{BrainMode{"Driven", "CHASE_MODE_DRIVEN", false, 0.1F},
                                 BrainMode{"Gradual", "CHASE_MODE_GRADUAL", true, 0.02F},
                                 BrainMode{"Locked", "CHASE_MODE_LOCKED", true, 1}};

/// Sets a Chaser's properties as its `Mode` says, and leaves the chasing itself to Motion.
class Brain final : public weft::Behavior {
public:
    static constexpr float kSpeedNotch = 30;
    static constexpr float kMaxSpeed = 360;

    Brain(weft::Entity self, weft::World& world, weft::Motion& motion);

    void onStep(float seconds) override;
    void onEvent(const weft::EntityEvent& event) override;

private:
    weft::Entity self_;
    weft::World& world_;
    weft::Motion& motion_;
    weft::Property<std::string> mode_ = world_.property<std::string>("Mode");
    weft::Property<std::string> clip_ = world_.property<std::string>("Clip");
    weft::Property<weft::Entity> prey_ = world_.property<weft::Entity>("Prey");
    weft::Property<weft::Entity> target_ = world_.property<weft::Entity>("Target");
    weft::Property<weft::Vec2> stick_ = world_.property<weft::Vec2>("Stick");
    weft::Property<float> turnRate_ = world_.property<float>("TurnRate");
    weft::Property<float> speed_ = world_.property<float>("Speed");
    weft::Property<float> cruiseSpeed_ = world_.property<float>("CruiseSpeed");
    weft::Property<bool> isHome_ = world_.property<bool>("IsHome");
    weft::Subscription onClipEnded_;
};

} // namespace chase
