// Ties two points to the grid, searches it, and pulls the run of cells straight.
#include "line_of_sight.hpp"

#include <weft/navigation/path_finder.hpp>

#include <functional>
#include <limits>
#include <utility>

namespace weft {
namespace detail {
namespace {

constexpr float kDiagonal = lengthOfStep(4);
constexpr int kWindow = ClosedBits::kWindow;

/// Where a scan along a line ended.
struct Stop {
    int place;
    /// Whether the cell is closed. Otherwise a side has just opened there, so a path may turn.
    bool isClosed;
};

Stop scanUp(const ClosedBits& closed, int line, int place) {
    for (;; place += kWindow) {
        const auto opens = [&](int side) {
            const std::uint64_t bits = closed.from(side, place);
            return bits & ~(bits >> 1U);
        };
        const std::uint64_t ahead = closed.from(line, place) >> 1U;
        if (const int count = std::countr_zero(ahead | opens(line - 1) | opens(line + 1)); count < kWindow) {
            return {place + 1 + count, (ahead >> count & 1U) != 0};
        }
    }
}

Stop scanDown(const ClosedBits& closed, int line, int place) {
    for (;; place -= kWindow) {
        // The cell at `place` becomes the highest bit.
        const auto read = [&](int each) { return closed.from(each, place - kWindow) << (63U - kWindow); };
        const auto opens = [&](int side) { return read(side) & ~(read(side) << 1U); };
        const std::uint64_t ahead = read(line) << 1U;
        if (const int count = std::countl_zero(ahead | opens(line - 1) | opens(line + 1)); count < kWindow) {
            return {place - 1 - count, (ahead << count >> 63U) != 0};
        }
    }
}

std::size_t diagonalStep(GridCell way) {
    return 4U + (way.x < 0 ? 1U : 0U) + (way.y < 0 ? 2U : 0U);
}

/// The way of the last step of a run that goes diagonally and then straight.
GridCell lastStepOf(GridCell offset) {
    const GridCell length = glm::abs(offset);
    return glm::sign(offset) * GridCell(length.x >= length.y, length.y >= length.x);
}

} // namespace

/// Finds a cheapest run of cells by A*. It first tries jump point search on the rows of bits, which visits only the
/// cells at which a shortest path may turn, and goes cell by cell only if costs could make another run cheaper.
class CellSearch {
public:
    /// Sets `run` to every cell from `start` to `goal`, which are open, and says whether there is such a run.
    [[nodiscard]] bool find(const GridCells& grid, GridCell start, GridCell goal, std::vector<GridCell>& run) {
        grid_ = &grid;
        goal_ = goal;
        const auto isCheapest = [&grid](GridCell cell) { return grid.costs[grid.indexOf(cell)] == grid.costRange.x; };
        return search(start, true, run) &&
               (grid.costs.empty() || std::ranges::all_of(run, isCheapest) || search(start, false, run));
    }

private:
    struct Node {
        float cost = 0;
        std::uint32_t parent = 0;
        /// The node is open if this is `generation_`, and closed if this is one more.
        std::uint32_t generation = 0;
    };

    /// With `jumps`, it takes all ground to be plain.
    [[nodiscard]] bool search(GridCell start, bool jumps, std::vector<GridCell>& run) {
        const GridCells& grid = *grid_;
        if (nodes_.size() < grid.steps.size() || generation_ > std::numeric_limits<std::uint32_t>::max() - 4) {
            nodes_.assign(grid.steps.size(), {});
            generation_ = 0;
        }
        generation_ += 2;
        leastCost_ = jumps ? 1 : grid.costRange.x;
        open_.clear();
        relax(start, grid.indexOf(start), 0);
        const std::uint32_t last = grid.indexOf(goal_);
        while (!open_.empty() && static_cast<std::uint32_t>(open_.front()) != last) {
            const auto index = static_cast<std::uint32_t>(open_.front());
            std::ranges::pop_heap(open_, std::greater());
            open_.pop_back();
            if (std::exchange(nodes_[index].generation, generation_ + 1) == generation_) {
                jumps ? addJumps(index) : addNeighbors(index);
            }
        }
        run.clear();
        if (open_.empty()) {
            return false;
        }
        run.push_back(goal_);
        while (run.back() != start) {
            const GridCell parent = grid.cellOf(nodes_[grid.indexOf(run.back())].parent);
            while (run.back() != parent) {
                run.push_back(run.back() - lastStepOf(run.back() - parent));
            }
        }
        std::ranges::reverse(run);
        return true;
    }

    void relax(GridCell cell, std::uint32_t parent, float cost) {
        const std::uint32_t index = grid_->indexOf(cell);
        Node& node = nodes_[index];
        if (node.generation > generation_ || (node.generation == generation_ && node.cost <= cost)) {
            return;
        }
        node = {cost, parent, generation_};
        const Vec2 left(glm::abs(goal_ - cell));
        const float cells = std::max(left.x, left.y) + (kDiagonal - 1) * std::min(left.x, left.y);
        // The bits of floats that are not negative are in the same order as they are.
        open_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(cost + cells * leastCost_)} << 32U | index);
        std::ranges::push_heap(open_, std::greater());
    }

    void addNeighbors(std::uint32_t index) {
        const GridCell cell = grid_->cellOf(index);
        for (unsigned steps = grid_->steps[index]; steps != 0; steps &= steps - 1) {
            const auto step = static_cast<std::size_t>(std::countr_zero(steps));
            relax(cell + kSteps[step], index, nodes_[index].cost + grid_->costOfStep(index, step));
        }
    }

    void addJumps(std::uint32_t index) {
        const GridCell cell = grid_->cellOf(index);
        const Node node = nodes_[index];
        if (node.parent == index) {
            for (const int way : {1, -1}) {
                jumpStraight(cell, 0, way, index, 0);
                jumpStraight(cell, 1, way, index, 0);
                jumpDiagonally(index, diagonalStep({way, 1}));
                jumpDiagonally(index, diagonalStep({way, -1}));
            }
            return;
        }
        // Only the goal is reached by a diagonal step.
        const GridCell ahead = lastStepOf(cell - grid_->cellOf(node.parent));
        const int axis = ahead.x != 0 ? 0 : 1;
        jumpStraight(cell, axis, ahead[axis], index, node.cost);
        for (const int way : {1, -1}) {
            const GridCell side = axis == 0 ? GridCell(0, way) : GridCell(way, 0);
            if (grid_->isOpen(cell + side) && !grid_->isOpen(cell + side - ahead)) {
                jumpStraight(cell, 1 - axis, way, index, node.cost);
                jumpDiagonally(index, diagonalStep(ahead + side));
            }
        }
    }

    /// These relax the jump points that lie one way from a cell, which is itself straight or diagonal from `parent`.
    void jumpStraight(GridCell from, int axis, int way, std::uint32_t parent, float cost) {
        const ClosedBits& closed = axis == 0 ? grid_->rows : grid_->columns;
        const int line = from[1 - axis];
        const int place = from[axis];
        Stop stop = way > 0 ? scanUp(closed, line, place) : scanDown(closed, line, place);
        if (line == goal_[1 - axis] && (goal_[axis] - place) * way > 0 && (stop.place - goal_[axis]) * way > 0) {
            stop = {goal_[axis], false};
        }
        if (!stop.isClosed) {
            from[axis] = stop.place;
            relax(from, parent, cost + static_cast<float>(std::abs(stop.place - place)));
        }
    }

    void jumpDiagonally(std::uint32_t parent, std::size_t step) {
        const GridCell way = kSteps[step];
        GridCell cell = grid_->cellOf(parent);
        std::uint32_t index = parent;
        for (int count = 1; (grid_->steps[index] >> step & 1U) != 0; ++count) {
            cell += way;
            index += grid_->offsets[step];
            const float cost = nodes_[parent].cost + kDiagonal * static_cast<float>(count);
            if (cell == goal_) {
                relax(cell, parent, cost);
                return;
            }
            jumpStraight(cell, 0, way.x, parent, cost);
            jumpStraight(cell, 1, way.y, parent, cost);
        }
    }

    const GridCells* grid_ = nullptr;
    GridCell goal_{0};
    float leastCost_ = 1;
    std::vector<Node> nodes_;
    std::uint32_t generation_ = 0;
    /// A heap of estimates, in the high half, and indices.
    std::vector<std::uint64_t> open_;
};

} // namespace detail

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
