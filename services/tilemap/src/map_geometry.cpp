#include "map_geometry.hpp"

#include "tile_grid.hpp"

#include <algorithm>
#include <limits>

namespace weft::tiled {
namespace {

/// Keeps any point, even one that is no number, within what an int can count with.
Cell flooredCell(Pixel place) {
    static constexpr double kFar = 4.0 * kMaxCell;
    const auto floored = [](double part) { return part > -kFar ? std::floor(std::min(part, kFar)) : -kFar; };
    return {floored(place.x), floored(place.y)};
}

/// How far a point lies within a convex outline; negative outside it.
double depthIn(const std::vector<Pixel>& outline, Pixel point) {
    double depth = std::numeric_limits<double>::max();
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Pixel along = outline[(index + 1) % outline.size()] - outline[index];
        const Pixel offset = point - outline[index];
        depth = std::min(depth, (along.y * offset.x - along.x * offset.y) / glm::length(along));
    }
    return depth;
}

} // namespace

Cell MapGeometry::boxSize() const {
    if (hasRows() || orientation == Orientation::Isometric) {
        return cellSize + glm::abs(skew);
    }
    // Tiled rounds halves down, so that cells meet on whole pixels.
    Cell box = cellSize / 2 * 2;
    box[staggerAxis] = 2 * pitch() - side();
    return box;
}

Pixel MapGeometry::cornerOf(Cell cell) const {
    if (orientation == Orientation::Orthogonal) {
        return Pixel(cell) * Pixel(cellSize);
    }
    if (orientation == Orientation::Oblique) {
        return project(Pixel(cell) * Pixel(cellSize)) + Pixel(glm::min(skew, 0));
    }
    if (orientation == Orientation::Isometric) {
        const Pixel top = project(Pixel(cell) * double(cellSize.y));
        return {std::floor(top.x) - std::floor(cellSize.x / 2.0), top.y};
    }
    const int across = 1 - staggerAxis;
    Pixel corner(0);
    corner[staggerAxis] = double(cell[staggerAxis]) * pitch();
    corner[across] = (cell[across] + (isShifted(cell[staggerAxis]) ? 0.5 : 0)) * boxSize()[across];
    return corner;
}

Pixel MapGeometry::tileOriginOf(Cell cell) const {
    if (hasRows()) {
        const Pixel tileOrigin(cell.x, cell.y + 1);
        return tileOrigin * Pixel(cellSize) + Pixel(tileOrigin.y, tileOrigin.x) * Pixel(skew);
    }
    return cornerOf(cell) + Pixel(0, boxSize().y);
}

std::vector<Pixel> MapGeometry::outlineOf(Cell cell) const {
    if (orientation == Orientation::Oblique) {
        std::vector corners{tileOriginOf(cell - Cell(0, 1)), tileOriginOf(cell), tileOriginOf(cell + Cell(1, 0)),
                            tileOriginOf(cell + Cell(1, -1))};
        if (skew.x * skew.y > cellSize.x * cellSize.y) {
            std::ranges::reverse(corners);
        }
        return corners;
    }
    const Pixel box = boxSize();
    // What is cut off each corner of the box.
    Pixel cut = orientation == Orientation::Orthogonal ? Pixel(0) : box / 2.0;
    cut[staggerAxis] -= side() / 2.0;
    std::vector<Pixel> outline{{cut.x, 0},
                               {0, cut.y},
                               {0, box.y - cut.y},
                               {cut.x, box.y},
                               {box.x - cut.x, box.y},
                               {box.x, box.y - cut.y},
                               {box.x, cut.y},
                               {box.x - cut.x, 0}};
    outline.erase(std::ranges::unique(outline).begin(), outline.end());
    if (outline.back() == outline.front()) {
        outline.pop_back();
    }
    for (Pixel& corner : outline) {
        corner += cornerOf(cell);
    }
    return outline;
}

Pixel MapGeometry::project(Pixel point) const {
    if (orientation == Orientation::Oblique) {
        return point + Pixel(point.y * skew.x / cellSize.y, point.x * skew.y / cellSize.x);
    }
    if (orientation != Orientation::Isometric) {
        return point;
    }
    const double top = std::floor(double(size.y) * cellSize.x / 2);
    return {(point.x - point.y) * cellSize.x / (2.0 * cellSize.y) + top, (point.x + point.y) / 2};
}

Cell MapGeometry::roughCellAt(Pixel point) const {
    if (orientation == Orientation::Isometric) {
        const Pixel place = (point - project(Pixel(0))) / Pixel(cellSize);
        return flooredCell({place.y + place.x, place.y - place.x});
    }
    if (orientation == Orientation::Oblique) {
        const Pixel scaled(point.x * cellSize.y - point.y * skew.x, point.y * cellSize.x - point.x * skew.y);
        return flooredCell(scaled / double(cellSize.x * cellSize.y - skew.x * skew.y));
    }
    Pixel step = boxSize();
    step[staggerAxis] = orientation == Orientation::Orthogonal ? step[staggerAxis] : pitch();
    return flooredCell(point / step);
}

Cell MapGeometry::cellAt(Pixel point) const {
    const Cell rough = roughCellAt(point);
    if (hasRows() || orientation == Orientation::Isometric) {
        return rough;
    }
    const std::array candidates{rough, rough - Cell(1, 0), rough - Cell(0, 1), rough - 1};
    return *std::ranges::max_element(candidates, {}, [&](Cell cell) { return depthIn(outlineOf(cell), point); });
}

Box MapGeometry::boundsOf(const CellBox& cells) const {
    if (cells.isEmpty()) {
        return {};
    }
    // With a stagger, the outermost cell may be next to a corner.
    const Cell last = cells.end - 1;
    const Cell second = glm::min(cells.min + 1, last);
    Pixel min = cornerOf(cells.min);
    Pixel max = min;
    for (const int x : {cells.min.x, second.x, last.x}) {
        for (const int y : {cells.min.y, second.y, last.y}) {
            min = glm::min(min, cornerOf({x, y}));
            max = glm::max(max, cornerOf({x, y}) + Pixel(boxSize()));
        }
    }
    return {toYUp({min.x, max.y}), toYUp({max.x, min.y})};
}

CellBox MapGeometry::cellsNear(Pixel min, Pixel max) const {
    CellBox cells;
    for (const Pixel corner : {min, max, Pixel(min.x, max.y), Pixel(max.x, min.y)}) {
        const Cell cell = roughCellAt(corner);
        cells = joined(cells, {cell - 1, cell + 2});
    }
    return cells;
}

void MapGeometry::listInDrawingOrder(const CellBox& cells, std::vector<Cell>& list) const {
    const Cell last = cells.end - 1;
    if (orientation == Orientation::Isometric) {
        for (int sum = cells.min.x + cells.min.y; sum <= last.x + last.y; ++sum) {
            for (int x = std::max(cells.min.x, sum - last.y); x <= std::min(last.x, sum - cells.min.y); ++x) {
                list.emplace_back(x, sum - x);
            }
        }
        return;
    }
    for (int row = cells.min.y; row <= last.y; ++row) {
        const std::ptrdiff_t first = std::ssize(list);
        const int y = hasRows() && drawsUpward ? cells.min.y + last.y - row : row;
        for (int x = cells.min.x; x <= last.x; ++x) {
            list.emplace_back(hasRows() && drawsLeftward ? cells.min.x + last.x - x : x, y);
        }
        if (!hasRows() && staggerAxis == 0) {
            // The shifted columns lie lower, and so in front.
            std::sort(list.begin() + first, list.end(), [this](Cell a, Cell b) {
                return std::pair(isShifted(a.x), a.x) < std::pair(isShifted(b.x), b.x);
            });
        }
    }
}

} // namespace weft::tiled
