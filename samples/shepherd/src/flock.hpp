#pragma once

#include "farm.hpp"

#include <weft/crowd/crowd.hpp>

namespace shepherd {

/// What each sheep has beside its position and velocity. It lasts as long as its group's spans do.
struct Sheep {
    /// A slower sheep stands and grazes.
    static constexpr float kWalk = 20;

    explicit Sheep(weft::AgentGroup& flock)
        : fear(flock.column<float>("fear")), clipTime(flock.column<float>("clipTime")),
          facing(flock.column<Vec2>("facing", {0, 1})), isPenned(flock.column<bool>("isPenned")) {}

    /// From 0 to 1.
    std::span<float> fear;
    /// It keeps pace with the legs.
    std::span<float> clipTime;
    /// It turns after the heading, which jumps about in a crush.
    std::span<Vec2> facing;
    std::span<bool> isPenned;
};

/// The level's sheep, or null.
[[nodiscard]] weft::AgentGroup* flockOf(weft::World& world, weft::Crowd& crowd);

/// Adds a sheep.
void addSheep(weft::AgentGroup& flock, Vec2 position, Vec2 facing, float fear = 0);

/// A number from 0 to 1 that is fixed for a sheep, and far from its neighbours'. Each `trait` gives others.
[[nodiscard]] float quirkOf(weft::AgentId id, int trait = 0);

} // namespace shepherd
