#include "line_of_sight.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/value_range.hpp>

#include <fmt/core.h>

#include <cmath>

namespace weft {

bool NavigationGrid::isClear(Vec2 from, Vec2 to) const {
    // Closed cells stand half a cell short of the radius from their solids, so a square of that size, or of the
    // walker's if it is smaller, is swept. Even a point must not slip between two cells that meet at a corner.
    const double half = std::clamp(radius_ / layout_.cellSize, 0.01, 0.499);
    glm::dvec2 a = inCells(from);
    glm::dvec2 b = inCells(to);
    glm::dvec2 last(layout_.size - 2);
    // It is read along the lines that it crosses least often.
    const bool isSteep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
    if (isSteep) {
        for (glm::dvec2* each : {&a, &b, &last}) {
            std::swap(each->x, each->y);
        }
    }
    if (a.y > b.y) {
        std::swap(a, b);
    }
    const detail::ClosedBits& closed = isSteep ? cells_.columns : cells_.rows;
    const bool isLevel = b.y - a.y < 1e-9;
    const double slope = isLevel ? 0 : (b.x - a.x) / (b.y - a.y);
    const auto lowest = [](double value, double most) { return static_cast<int>(std::clamp(value, 1., most + 1)); };
    const auto highest = [](double value, double most) { return static_cast<int>(std::clamp(value, 0., most)); };
    const int lastLine = highest(b.y + half, last.y);
    for (int line = lowest(a.y - half, last.y); line <= lastLine; ++line) {
        const double enter = a.x + (std::max(line - half, a.y) - a.y) * slope;
        const double leave = b.x - (b.y - std::min(line + 1 + half, b.y)) * slope;
        if (closed.any(line, lowest(std::min(enter, leave) - half, last.x),
                       highest(std::max(enter, leave) + half, last.x))) {
            return false;
        }
    }
    return true;
}

double NavigationGrid::costAlong(Vec2 from, Vec2 to) const {
    const double length = glm::distance(glm::dvec2(from), glm::dvec2(to));
    if (cells_.costs.empty() || length == 0) {
        return length;
    }
    const glm::dvec2 start = inCells(from);
    const glm::dvec2 move = inCells(to) - start;
    double share = 0;
    double end = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (move[axis] != 0) {
            const double low = -start[axis] / move[axis];
            const double high = (layout_.size[axis] - start[axis]) / move[axis];
            share = std::max(share, std::min(low, high));
            end = std::min(end, std::max(low, high));
        }
    }
    GridCell cell(glm::clamp(start + move * share, glm::dvec2(0), glm::dvec2(layout_.size - 1)));
    const auto crossing = [&](int axis) {
        return move[axis] == 0 ? 2 : (cell[axis] + (move[axis] > 0 ? 1 : 0) - start[axis]) / move[axis];
    };
    double extra = 0;
    while (share < end) {
        const glm::dvec2 next(crossing(0), crossing(1));
        const int axis = next.x <= next.y ? 0 : 1;
        const double reached = std::clamp(next[axis], share, end);
        extra += (reached - share) * (costOf(cell) - 1.);
        share = reached;
        cell[axis] += move[axis] > 0 ? 1 : -1;
    }
    return length * (1 + extra);
}

namespace detail {

void requireLength(std::string_view name, float length) {
    if (length < 0 || !isCoordinate(length)) {
        throw Error(fmt::format("{} must be from 0 to {:g}, not {:g}", name, kMaxCoordinate, length));
    }
}

void requirePoint(Vec2 point) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
        throw Error("a way was asked from or to a point that is not a finite number");
    }
}

std::optional<GridCell> entryNear(const NavigationGrid& grid, Vec2 point, float reach,
                                  const std::function<bool(GridCell)>& accepts) {
    constexpr float kMaxRings = 128;
    const int rings = 3 + static_cast<int>(std::min((grid.radius() + reach) / grid.cellSize(), kMaxRings));
    const GridCell home = grid.cellAt(point);
    std::optional<GridCell> best;
    float least = std::numeric_limits<float>::infinity();
    const auto offer = [&](GridCell cell) {
        const float distance = grid.isOpen(cell) ? glm::distance(grid.centerOf(cell), point) : least;
        if (distance < least && accepts(cell) && grid.terrain().canPass(point, grid.centerOf(cell), grid.radius())) {
            best = cell;
            least = distance;
        }
    };
    offer(home);
    for (int ring = 1; ring <= rings && (static_cast<float>(ring) - 0.5F) * grid.cellSize() < least; ++ring) {
        // From the middle of each side outward, so that most of the farther cells need no test.
        for (int along = 0; along <= ring; along = along > 0 ? -along : 1 - along) {
            if (along != -ring) {
                for (const GridCell offset :
                     {GridCell(ring, along), GridCell(-along, ring), GridCell(-ring, -along), GridCell(along, -ring)}) {
                    offer(home + offset);
                }
            }
        }
    }
    return best;
}

std::optional<GridCell> entryNear(const NavigationGrid& grid, Vec2 point, float reach) {
    const GridCells& cells = grid.cells();
    const auto linked =
        entryNear(grid, point, reach, [&cells](GridCell cell) { return cells.steps[cells.indexOf(cell)] != 0; });
    return linked ? linked : entryNear(grid, point, reach, [](GridCell /*cell*/) { return true; });
}

std::optional<Approach> approachTo(const NavigationGrid& grid, Vec2 goal, float within) {
    const Terrain& terrain = grid.terrain();
    const std::optional<GridCell> cell =
        terrain.pathBounds && !grid.covers(goal) ? std::nullopt : entryNear(grid, goal, within);
    if (!cell) {
        return std::nullopt;
    }
    const Vec2 center = grid.centerOf(*cell);
    if (terrain.canPass(center, goal, grid.radius())) {
        return Approach{*cell, goal};
    }
    const Vec2 end = terrain.slide(center, goal, grid.radius()).position;
    return glm::distance(end, goal) <= grid.radius() * 1.01F + within + grid.cellSize() / 100
               ? std::optional(Approach{*cell, end})
               : std::nullopt;
}

bool isShortcut(const NavigationGrid& grid, Vec2 from, Vec2 to, double cost) {
    return grid.isClear(from, to) && (grid.cells().costs.empty() || grid.costAlong(from, to) <= cost * (1 + 1e-5));
}

} // namespace detail
} // namespace weft
