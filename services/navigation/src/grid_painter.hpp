#pragma once

#include <weft/graphics/canvas.hpp>
#include <weft/navigation/navigation_grid.hpp>

namespace weft::detail {

/// Shades the cells in view that are closed, dear or cheap.
void paintGrid(const NavigationGrid& grid, Canvas& canvas);

} // namespace weft::detail
