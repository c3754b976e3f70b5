// Lays out a grid, and turns a terrain into its cells.
#include "line_of_sight.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/navigation/navigation_grid.hpp>

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace weft {
namespace {

/// The share of a cell by which a solid may reach into it and not count, so that a tile leaves its neighbours open.
constexpr float kCellTolerance = 1e-3F;

Box extentOf(const Terrain& terrain) {
    const std::optional<Box>& statics = terrain.statics->extent();
    const std::optional<Box>& entities = terrain.entities->extent();
    return terrain.pathBounds.value_or(statics && entities ? statics->joined(*entities)
                                                           : statics.value_or(entities.value_or(Box())));
}

/// The lower left corner of the cells inside the rim, and their number.
std::pair<glm::dvec2, glm::dvec2> spanOf(const Terrain& terrain, double radius, double cellSize) {
    const Box extent = extentOf(terrain);
    const glm::dvec2 min(extent.min);
    const glm::dvec2 max(extent.max);
    if (terrain.pathBounds) {
        return {min, glm::max(glm::ceil((max - min) / cellSize - double{kCellTolerance}), 1.)};
    }
    // There is room to walk round everything. Whole blocks keep the layout while a solid at the edge moves a little.
    constexpr double kBlock = 8;
    const double room = radius + 2 * cellSize;
    const glm::dvec2 first = glm::floor((min - room) / (cellSize * kBlock)) * kBlock;
    return {first * cellSize, glm::ceil((max + room) / (cellSize * kBlock)) * kBlock - first};
}

double cellCountOf(const Terrain& terrain, double radius, double cellSize) {
    const glm::dvec2 count = spanOf(terrain, radius, cellSize).second + 2.;
    return count.x * count.y;
}

/// The largest power of two within the radius, unless that gives too many cells.
double chosenCellSize(const Terrain& terrain, double radius) {
    const Box extent = extentOf(terrain);
    const glm::dvec2 size = glm::dvec2(extent.max) - glm::dvec2(extent.min);
    int exponent = 0;
    std::frexp(std::max(radius > 0 ? radius : std::max(size.x, size.y) / 256, 1e-6), &exponent);
    double cellSize = std::ldexp(1., exponent - 1);
    while (cellCountOf(terrain, radius, cellSize) > NavigationGrid::kMaxChosenCells) {
        cellSize *= 2;
    }
    return cellSize;
}

template <class Visit>
void forEachCell(GridCell first, GridCell last, const Visit& visit) {
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(GridCell(x, y));
        }
    }
}

void setClosed(detail::GridCells& cells, GridCell cell, bool isClosed) {
    cells.rows.set(cell.y, cell.x, isClosed);
    cells.columns.set(cell.x, cell.y, isClosed);
}

/// The steps that may be taken from the middle of three by three cells, whose closed ones are bits, row by row.
constexpr std::array<std::uint8_t, 512> kStepsByBlock = [] {
    std::array<std::uint8_t, 512> table{};
    for (unsigned block = 0; block < table.size(); ++block) {
        const auto isOpen = [block](int x, int y) { return (block >> (4 + x + 3 * y) & 1U) == 0; };
        for (unsigned step = 0; step < detail::kSteps.size(); ++step) {
            const GridCell to = detail::kSteps[step];
            if (isOpen(0, 0) && isOpen(to.x, 0) && isOpen(0, to.y) && isOpen(to.x, to.y)) {
                table[block] |= static_cast<std::uint8_t>(1U << step);
            }
        }
    }
    return table;
}();

} // namespace

NavigationGrid::NavigationGrid(Terrain terrain, float radius, float cellSize)
    : terrain_(std::move(terrain)), radius_(radius), wantedCellSize_(cellSize) {
    detail::requireLength("a walker's radius", radius);
    detail::requireLength("the size of a cell", cellSize);
    layout_ = layoutFor(terrain_);
    build();
}

NavigationGrid::Layout NavigationGrid::layoutFor(const Terrain& terrain) const {
    const double cellSize = wantedCellSize_ > 0 ? wantedCellSize_ : chosenCellSize(terrain, radius_);
    const auto [corner, count] = spanOf(terrain, radius_, cellSize);
    if (cellCountOf(terrain, radius_, cellSize) > kMaxCells) {
        throw Error(fmt::format("a grid of {:g} by {:g} cells of size {:g} has more than {}", count.x, count.y,
                                cellSize, kMaxCells),
                    "raise [Navigation] CellSize, or leave it at 0");
    }
    const Vec2 statics = terrain.statics->costRange();
    const Vec2 entities = terrain.entities->costRange();
    return {corner - cellSize, cellSize, GridCell(count) + 2,
            Vec2(std::min(statics.x, entities.x), std::max(statics.y, entities.y))};
}

void NavigationGrid::build() {
    const GridCell size = layout_.size;
    const std::size_t count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    cells_ = {.size = size,
              .rows = detail::ClosedBits(size.y, size.x),
              .columns = detail::ClosedBits(size.x, size.y),
              .steps = std::vector<std::uint8_t>(count),
              .costs = std::vector<float>(layout_.costRange != Vec2(1) ? count : 0, 1),
              .costRange = layout_.costRange};
    std::ranges::transform(detail::kSteps, cells_.offsets.begin(),
                           [this](GridCell step) { return cells_.indexOf(step); });
    rasterize(GridCell(1), size - 2);
}

void NavigationGrid::update(const Terrain& terrain) {
    const Layout layout = layoutFor(terrain);
    const Terrain before = std::exchange(terrain_, terrain);
    if (std::exchange(layout_, layout) != layout) {
        build();
        return;
    }
    std::vector<std::pair<GridCell, GridCell>> patches;
    std::size_t area = 0;
    for (const auto layer : {&Terrain::statics, &Terrain::entities}) {
        if (before.*layer == terrain.*layer) {
            continue;
        }
        for (const Box& change : (before.*layer)->changesTo((terrain.*layer)->pieces())) {
            const auto [first, last] =
                patches.emplace_back(cellAt(change.min - margin()), cellAt(change.max + margin()));
            area += static_cast<std::size_t>(last.x - first.x + 3) * static_cast<std::size_t>(last.y - first.y + 3);
        }
    }
    if (area > cells_.steps.size()) {
        patches = {{GridCell(1), layout_.size - 2}};
    }
    for (const auto& [first, last] : patches) {
        rasterize(first, last);
    }
}

void NavigationGrid::rasterize(GridCell first, GridCell last) {
    forEachCell(first, last, [this](GridCell cell) {
        setClosed(cells_, cell, false);
        if (!cells_.costs.empty()) {
            cells_.costs[cells_.indexOf(cell)] = 1;
        }
    });
    std::vector<const TerrainPiece*> grounds;
    const float reach = margin() + cellSize();
    terrain_.forEachNear({centerOf(first) - reach, centerOf(last) + reach}, [&](const TerrainPiece& piece) {
        if (piece.isSolid) {
            close(piece.shape, first, last);
        } else if (!cells_.costs.empty()) {
            grounds.push_back(&piece);
        }
    });
    // Those that tie paint the same cost, so their order does not matter.
    std::ranges::sort(grounds, {}, [](const TerrainPiece* ground) { return std::pair(ground->layer, ground->cost); });
    for (const TerrainPiece* ground : grounds) {
        paint(*ground, first, last);
    }
    link(glm::max(first - 1, 1), glm::min(last + 1, layout_.size - 2));
}

void NavigationGrid::close(const Shape& solid, GridCell first, GridCell last) {
    const Box bounds = solid.bounds();
    const float half = cellSize() * (0.5F - kCellTolerance);
    const Shape square = Shape::box({Vec2(-half), Vec2(half)});
    const bool isBox = solid.count == 4 && solid.radius == 0 &&
                       std::ranges::all_of(solid.corners(),
                                           [&](Vec2 corner) {
                                               return (corner.x == bounds.min.x || corner.x == bounds.max.x) &&
                                                      (corner.y == bounds.min.y || corner.y == bounds.max.y);
                                           }) &&
                       solid.points[0] + solid.points[2] == solid.points[1] + solid.points[3];
    const auto closes = [&](Vec2 center) {
        if (isBox) {
            return glm::length(glm::max(glm::max(bounds.min - center, center - bounds.max) - half, 0.F)) <= margin();
        }
        // A solid with no area, such as a line, has no depth to overlap by.
        return overlap(square, solid.moved(-center), margin() + 1e-6F * half).has_value();
    };
    forEachCell(glm::max(first, cellAt(bounds.min - margin())), glm::min(last, cellAt(bounds.max + margin())),
                [&](GridCell cell) {
                    if (cells_.isOpen(cell) && closes(centerOf(cell))) {
                        setClosed(cells_, cell, true);
                    }
                });
}

void NavigationGrid::paint(const TerrainPiece& ground, GridCell first, GridCell last) {
    const Box bounds = ground.shape.bounds();
    forEachCell(glm::max(first, cellAt(bounds.min)), glm::min(last, cellAt(bounds.max)), [&](GridCell cell) {
        if (overlap(Shape(), ground.shape.moved(-centerOf(cell)), kCellTolerance * cellSize())) {
            cells_.costs[cells_.indexOf(cell)] = ground.cost;
        }
    });
}

void NavigationGrid::link(GridCell first, GridCell last) {
    forEachCell(first, last, [this](GridCell cell) {
        const auto three = [&](int row) { return cells_.rows.from(cell.y + row, cell.x - 1) & 7U; };
        cells_.steps[cells_.indexOf(cell)] = kStepsByBlock[three(-1) | three(0) << 3U | three(1) << 6U];
    });
}

bool NavigationGrid::covers(Vec2 point) const {
    const glm::dvec2 place = inCells(point);
    return place.x >= 1 && place.y >= 1 && place.x <= layout_.size.x - 1 && place.y <= layout_.size.y - 1;
}

bool NavigationGrid::isOpen(GridCell cell) const {
    return cell == glm::clamp(cell, GridCell(0), layout_.size - 1) && cells_.isOpen(cell);
}

float NavigationGrid::costOf(GridCell cell) const {
    const bool isPainted = !cells_.costs.empty() && cell == glm::clamp(cell, GridCell(0), layout_.size - 1);
    return isPainted ? cells_.costs[cells_.indexOf(cell)] : 1;
}

} // namespace weft
