#include "line_of_sight.hpp"
#include "wavefront.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/navigation/flow_field.hpp>

namespace weft {
namespace {

/// A goal beyond the grid is in plain sight from each cell along the sides that face it.
void addEdgeSeeds(const NavigationGrid& grid, Vec2 point, std::size_t goal, std::vector<detail::Seed>& seeds) {
    const GridCell nearest = grid.cellAt(point);
    for (int axis = 0; axis < 2; ++axis) {
        const bool isFacing = nearest[axis] == 1 || nearest[axis] == grid.size()[axis] - 2;
        GridCell cell = nearest;
        for (cell[1 - axis] = 1; isFacing && cell[1 - axis] < grid.size()[1 - axis] - 1; ++cell[1 - axis]) {
            const double cells = glm::distance(glm::dvec2(grid.centerOf(cell)), glm::dvec2(point)) / grid.cellSize();
            if (cell == nearest || grid.isClear(grid.centerOf(cell), point)) {
                seeds.push_back({grid.cells().indexOf(cell), static_cast<float>(std::min(cells, 1e15)), goal});
            }
        }
    }
}

} // namespace

FlowField::FlowField(std::shared_ptr<const NavigationGrid> grid, std::span<const Vec2> goals, float within,
                     std::span<const FlowField> earlier)
    : within_(within) {
    detail::requireLength("within", within);
    if (!grid) {
        throw Error("a FlowField needs a grid, and was given null");
    }
    std::vector<detail::Seed> seeds;
    for (const Vec2 point : goals) {
        detail::requirePoint(point);
        const std::optional<detail::Approach> approach = detail::approachTo(*grid, point, within_);
        if (approach && grid->covers(point)) {
            seeds.push_back({grid->cells().indexOf(approach->cell), 0, goals_.size()});
        } else if (approach) {
            addEdgeSeeds(*grid, point, goals_.size(), seeds);
        }
        goals_.push_back(approach ? std::optional(Goal{point, approach->end}) : std::nullopt);
    }
    std::ranges::sort(seeds, {}, [](const detail::Seed& seed) { return std::tuple(seed.index, seed.cost, seed.goal); });
    seeds.erase(std::ranges::unique(seeds, {}, &detail::Seed::index).begin(), seeds.end());
    const auto same = std::ranges::find_if(earlier, [&](const FlowField& other) {
        return &other.grid() == grid.get() && other.wavefront_->seeds() == seeds;
    });
    if (same != earlier.end()) {
        wavefront_ = same->wavefront_;
    } else {
        wavefront_ = std::make_shared<detail::Wavefront>(std::move(grid), std::move(seeds));
    }
}

const NavigationGrid& FlowField::grid() const {
    return wavefront_->grid();
}

std::optional<GridCell> FlowField::entryFrom(Vec2 point) const {
    detail::requirePoint(point);
    const detail::GridCells& cells = grid().cells();
    const auto isReached = [this](GridCell cell) { return wavefront_->reaches(grid().cells().indexOf(cell)); };
    if (const GridCell home = grid().cellAt(point); isReached(home) || cells.steps[cells.indexOf(home)] != 0) {
        return isReached(home) ? std::optional(home) : std::nullopt;
    }
    return detail::entryNear(grid(), point, 0, isReached);
}

std::optional<std::size_t> FlowField::goalInSight(Vec2 point) const {
    if (grid().covers(point)) {
        return std::nullopt;
    }
    const auto distanceTo = [point](const std::optional<Goal>& goal) {
        return goal ? glm::distance(goal->end, point) : std::numeric_limits<float>::infinity();
    };
    const auto nearest = std::ranges::min_element(goals_, {}, distanceTo);
    const bool isSeen =
        nearest != goals_.end() && *nearest && detail::isShortcut(grid(), point, (*nearest)->end, distanceTo(*nearest));
    return isSeen ? std::optional(static_cast<std::size_t>(nearest - goals_.begin())) : std::nullopt;
}

WayAhead FlowField::straightTo(const Goal& goal, Vec2 from) const {
    // Where the body does not fit, it is as near as was asked once it is as near as it gets.
    return {unitOr(goal.end - from, Vec2(0)),
            glm::distance(from, goal.end) + std::min(glm::distance(goal.end, goal.point), within_)};
}

std::optional<WayAhead> FlowField::wayFrom(Vec2 point) const {
    const std::optional<GridCell> entry = entryFrom(point);
    if (const std::optional<std::size_t> goal = goalInSight(point)) {
        return straightTo(*goals_[*goal], point);
    }
    if (!entry) {
        return std::nullopt;
    }
    const NavigationGrid& map = grid();
    const GridCell ahead = wavefront_->lookAheadFrom(*entry);
    const std::uint32_t aheadIndex = map.cells().indexOf(ahead);
    const Vec2 target = map.centerOf(ahead);
    const bool isOnGrid = *entry == map.cellAt(point) && map.covers(point);
    WayAhead way{unitOr(target - point, Vec2(0)), glm::distance(point, target)};
    if (const detail::Seed* seed = wavefront_->seedAt(aheadIndex)) {
        constexpr float kLastCells = 4;
        const Goal& goal = *goals_[seed->goal];
        const bool isNear = way.distance < map.radius() + kLastCells * map.cellSize();
        if ((isOnGrid && ahead == *entry) ||
            (isNear ? map.terrain().canPass(point, goal.end, map.radius())
                    : seed->cost > 0 && detail::isShortcut(map, point, goal.end, glm::distance(point, goal.end)))) {
            return straightTo(goal, point);
        }
        way.distance += straightTo(goal, target).distance;
    } else {
        way.distance += wavefront_->lengthAt(aheadIndex) * map.cellSize();
    }
    if (!isOnGrid && (map.covers(point) || !map.isClear(point, target))) {
        // Against a wall, it leans the way that it will go, but always gains on the open cell.
        const Vec2 center = map.centerOf(*entry);
        way.direction = unitOr(unitOr(center - point, Vec2(0)) + 0.8F * unitOr(target - center, Vec2(0)), Vec2(0));
    }
    return way;
}

std::optional<float> FlowField::distanceFrom(Vec2 point) const {
    const std::optional<WayAhead> way = wayFrom(point);
    return way ? std::optional(way->distance) : std::nullopt;
}

std::optional<float> FlowField::costFrom(Vec2 point) const {
    const std::optional<GridCell> entry = entryFrom(point);
    if (const std::optional<std::size_t> goal = goalInSight(point)) {
        return static_cast<float>(grid().costAlong(point, goals_[*goal]->end));
    }
    if (!entry) {
        return std::nullopt;
    }
    const float outside = grid().covers(point) ? 0 : glm::distance(point, grid().centerOf(*entry));
    return outside + wavefront_->costAt(grid().cells().indexOf(*entry)) * grid().cellSize();
}

std::optional<std::size_t> FlowField::goalFrom(Vec2 point) const {
    const std::optional<GridCell> entry = entryFrom(point);
    if (const std::optional<std::size_t> goal = goalInSight(point); goal || !entry) {
        return goal;
    }
    std::uint32_t index = grid().cells().indexOf(*entry);
    while (wavefront_->after(index) != index) {
        index = wavefront_->after(index);
    }
    const detail::Seed* seed = wavefront_->seedAt(index);
    return seed != nullptr ? std::optional(seed->goal) : std::nullopt;
}

} // namespace weft
