#pragma once

#include "widgets.hpp"

#include <weft/crowd/crowd.hpp>
#include <weft/tilemap/tilemaps.hpp>

namespace shepherd {

/// Draws the whole field, small, in the lower left corner.
void paintMinimap(const Widgets& widgets, const Actor& level, weft::Crowd& crowd, const weft::Tilemaps& tilemaps);

} // namespace shepherd
