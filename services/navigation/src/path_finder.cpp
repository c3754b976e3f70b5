// Ties two points to the grid, searches it, and pulls the run of cells straight.
#include "cell_search.hpp"
#include "line_of_sight.hpp"

#include <weft/navigation/path_finder.hpp>

namespace weft {

struct PathFinder::State {
    /// Adds a point to the rough path.
    void add(Vec2 point, double legCost) {
        costs.push_back(points.empty() ? 0 : costs.back() + legCost);
        points.push_back(point);
    }

    /// Makes the rough path, and gives the cost of its cells.
    double buildRoughPath(Vec2 from, Vec2 end) {
        points.clear();
        costs.clear();
        add(from, 0);
        add(grid->centerOf(cells.front()), grid->costAlong(from, grid->centerOf(cells.front())));
        for (std::size_t at = 1; at < cells.size(); ++at) {
            const double length = glm::length(glm::dvec2(cells[at] - cells[at - 1])) * grid->cellSize();
            add(grid->centerOf(cells[at]), length * (grid->costOf(cells[at - 1]) + grid->costOf(cells[at])) / 2);
        }
        const double ofCells = costs.back() - costs[1];
        add(end, grid->costAlong(points.back(), end));
        return ofCells;
    }

    [[nodiscard]] bool canJoin(std::size_t from, std::size_t to) const {
        if (to == from + 1 || detail::isShortcut(*grid, points[from], points[to], costs[to] - costs[from])) {
            return true;
        }
        // An end may lie in a closed cell, from which the grid shows nothing.
        constexpr std::size_t kNear = 8;
        return (from == 0 || to + 1 == points.size()) && to - from <= kNear &&
               grid->terrain().isFree(points[from], 0) &&
               grid->terrain().canPass(points[from], points[to], grid->radius()) &&
               grid->costAlong(points[from], points[to]) <= costs[to] - costs[from];
    }

    /// Each leg goes as far as it can see, which is past the corner that it rounds. So each turn is then drawn back to
    /// the first place from which the next is seen.
    void smooth() {
        turns = {0};
        for (std::size_t at = 0; at + 1 < points.size(); turns.push_back(at)) {
            at += detail::gallopSearch(points.size() - 1 - at,
                                       [&](std::size_t count) { return canJoin(at, at + count); });
        }
        for (std::size_t turn = turns.size() - 2; turn > 0; --turn) {
            const std::size_t before = turns[turn - 1];
            const std::size_t after = turns[turn + 1];
            const std::size_t now = turns[turn];
            const auto costBy = [&](std::size_t middle) {
                return grid->costAlong(points[before], points[middle]) + grid->costAlong(points[middle], points[after]);
            };
            const std::size_t earlier = now + 1 - detail::gallopSearch(now - before + 1, [&](std::size_t count) {
                                            return canJoin(now + 1 - count, after);
                                        });
            if (earlier == before) {
                turns.erase(turns.begin() + static_cast<std::ptrdiff_t>(turn));
            } else if (earlier != now && costBy(earlier) < costBy(now) && canJoin(before, earlier)) {
                turns[turn] = earlier;
            }
        }
    }

    const NavigationGrid* grid = nullptr;
    detail::CellSearch search;
    std::vector<GridCell> cells;
    /// The rough path: the start, the centre of each cell, and the end.
    std::vector<Vec2> points;
    std::vector<double> costs;
    /// Those of `points` that the smooth path keeps.
    std::vector<std::size_t> turns;
};

PathFinder::PathFinder() : state_(std::make_unique<State>()) {}

PathFinder::~PathFinder() = default;

std::optional<Path> PathFinder::find(const NavigationGrid& grid, Vec2 from, Vec2 to, float within) {
    detail::requirePoint(from);
    detail::requirePoint(to);
    detail::requireLength("within", within);
    State& state = *state_;
    state.grid = &grid;
    const std::optional<GridCell> entry = detail::entryNear(grid, from);
    const std::optional<detail::Approach> approach = detail::approachTo(grid, to, within);
    if (!entry || !approach || !state.search.find(grid.cells(), *entry, approach->cell, state.cells)) {
        return std::nullopt;
    }
    Path path{.points = {from}, .gridCost = static_cast<float>(state.buildRoughPath(from, approach->end))};
    if (state.canJoin(0, state.points.size() - 1)) {
        state.turns = {0, state.points.size() - 1};
    } else {
        state.smooth();
    }
    double length = 0;
    double cost = 0;
    for (const std::size_t turn : state.turns) {
        if (const Vec2 point = state.points[turn]; point != path.points.back()) {
            length += glm::distance(glm::dvec2(path.points.back()), glm::dvec2(point));
            cost += grid.costAlong(path.points.back(), point);
            path.points.push_back(point);
        }
    }
    path.length = static_cast<float>(length);
    path.cost = static_cast<float>(cost);
    return path;
}

} // namespace weft
