#pragma once

#include "bodies.hpp"

namespace weft::detail {

/// A solid stopped a body in this step.
struct Blow {
    std::uint64_t mover = 0;
    std::uint64_t solid = 0;
    Entity moverEntity;
    Entity solidEntity;
    Vec2 point{0};
    Impact impact;
};

/// Takes each body that moved back to where it started, and moves it again, this time sliding along solids. Solids go
/// first and then the rest, each oldest first. Sets `blows` to what stopped them.
void slideAlongSolids(Bodies& bodies, std::vector<Blow>& blows);

} // namespace weft::detail
