#include "cell_search.hpp"

#include <functional>
#include <limits>
#include <utility>

namespace weft::detail {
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

void CellSearch::relax(GridCell cell, std::uint32_t parent, float cost) {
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

void CellSearch::addNeighbors(std::uint32_t index) {
    const GridCell cell = grid_->cellOf(index);
    for (unsigned steps = grid_->steps[index]; steps != 0; steps &= steps - 1) {
        const auto step = static_cast<std::size_t>(std::countr_zero(steps));
        relax(cell + kSteps[step], index, nodes_[index].cost + grid_->costOfStep(index, step));
    }
}

void CellSearch::jumpStraight(GridCell from, int axis, int way, std::uint32_t parent, float cost) {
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

void CellSearch::jumpDiagonally(std::uint32_t parent, std::size_t step) {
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

void CellSearch::addJumps(std::uint32_t index) {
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

bool CellSearch::find(const GridCells& grid, GridCell start, GridCell goal, std::vector<GridCell>& run) {
    grid_ = &grid;
    goal_ = goal;
    const auto isCheapest = [&grid](GridCell cell) { return grid.costs[grid.indexOf(cell)] == grid.costRange.x; };
    return search(start, true, run) &&
           (grid.costs.empty() || std::ranges::all_of(run, isCheapest) || search(start, false, run));
}

bool CellSearch::search(GridCell start, bool jumps, std::vector<GridCell>& run) {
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

} // namespace weft::detail
