#pragma once

#include "bodies.hpp"

namespace weft::detail {

/// A solid stopped a body in this step.
struct SolidHit {
    std::uint64_t mover = 0;
    std::uint64_t solid = 0;
    Entity moverEntity;
    Entity solidEntity;
    /// The solid's `Body::piece`.
    std::uint64_t piece = 0;
    Vec2 point{0};
    Impact impact;
};

/// What sliding found in one step.
struct SlideEvents {
    std::vector<SolidHit> hits;
    Waypoints waypoints;
};

/// Takes each body that moved back to where it started, and moves it again, this time sliding along solids and riding
/// the one that it stands on. `down` is a unit vector, or null where nothing rides. It replaces `events`.
void slideAlongSolids(Bodies& bodies, Vec2 down, SlideEvents& events);

} // namespace weft::detail
