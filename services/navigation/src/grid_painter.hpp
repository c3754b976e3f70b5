#pragma once

#include <weft/graphics/canvas.hpp>
#include <weft/navigation/navigation_grid.hpp>

namespace weft::detail {

/// Shades the cells in view that are closed, or cost more or less than 1.
void paintGrid(const NavigationGrid& grid, Canvas& canvas);

} // namespace weft::detail
