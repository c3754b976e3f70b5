// Terrains to test on, and the plain references that results are compared with.
#pragma once

#include <weft/core/random.hpp>
#include <weft/navigation/flow_field.hpp>
#include <weft/navigation/path_finder.hpp>

#include <gmock/gmock.h>

#include <queue>

namespace weft::testing {

inline constexpr double kNoWay = std::numeric_limits<double>::infinity();

inline Terrain terrainOf(std::vector<TerrainPiece> pieces, std::optional<Box> bounds = {}) {
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        pieces[index].id = pieces[index].id != 0 ? pieces[index].id : index + 1;
    }
    return {.statics = std::make_shared<TerrainLayer>(std::move(pieces)), .pathBounds = bounds};
}

/// Tiles of size 1, from the origin up and to the right; the first row is the top. `#` is solid, and a digit is a cost.
inline Terrain tilesOf(const std::vector<std::string>& rows) {
    std::vector<TerrainPiece> pieces;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const Vec2 corner(x, rows.size() - 1 - y);
            if (const char tile = rows[y][x]; tile != '.') {
                pieces.push_back({Shape::box({corner, corner + 1.F}), 0, tile == '#', static_cast<float>(tile - '0')});
            }
        }
    }
    return terrainOf(pieces, Box{Vec2(0), Vec2(rows[0].size(), rows.size())});
}

/// Scattered tiles. Every third map is long, so that a scan crosses words, and every other one has costs.
inline Terrain randomTiles(std::uint64_t seed) {
    Random random(seed, "tiles");
    const GridCell size = seed % 3 != 0 ? GridCell(24, 20) : (seed % 4 < 2 ? GridCell(150, 5) : GridCell(5, 150));
    const double walls = random.unit() * (seed % 3 != 0 ? 0.4 : 0.04);
    std::vector<std::string> rows(static_cast<std::size_t>(size.y), std::string(static_cast<std::size_t>(size.x), '.'));
    for (std::string& row : rows) {
        for (char& tile : row) {
            const double draw = random.unit();
            tile = draw < walls ? '#' : (seed % 2 == 1 && draw > 0.6 ? static_cast<char>('2' + random.below(8)) : '.');
        }
    }
    return tilesOf(rows);
}

inline Vec2 pointIn(const Box& box, Random& random) {
    const float x = random.between(box.min.x, box.max.x);
    return {x, random.between(box.min.y, box.max.y)};
}

inline const Box kField{{-40, -40}, {40, 40}};

/// A circle, a turned box, a fence far thinner than a cell, or a patch of ground.
inline TerrainPiece randomPiece(Random& random, bool hasCosts) {
    const Vec2 place = pointIn(kField, random);
    const Vec2 size = pointIn({{1, 1}, {20, 8}}, random);
    const Affine map = Affine::of({Vec3(place, 0), Angle::degrees(random.below(2) == 0 ? 0 : random.unit() * 360)});
    switch (random.below(hasCosts ? 4 : 3)) {
    case 0:
        return {Shape::circle(place, size.y / 2)};
    case 1:
        return {Shape::box(Box::around({}, size), map)};
    case 2:
        return {Shape::box(Box::around({}, {2 * size.x, 0.05F}), map)};
    default:
        return {Shape::box(Box::around({}, 2.F * size), map), 0, false, random.between(0.3F, 5)};
    }
}

inline Terrain randomShapes(Random& random, bool hasCosts = false) {
    std::vector<TerrainPiece> pieces(20);
    std::ranges::generate(pieces, [&] { return randomPiece(random, hasCosts); });
    return terrainOf(pieces);
}

/// Whether a circle meets a solid on a straight line, by the collision module's test of a capsule.
inline bool touchesSolid(const Terrain& terrain, Vec2 from, Vec2 to, float radius) {
    const Shape capsule{{from, to}, from == to ? 1U : 2U, radius};
    return std::ranges::any_of(terrain.statics->pieces(), [&](const TerrainPiece& piece) {
        return piece.isSolid && piece.shape.bounds().intersects(capsule.bounds()) && overlap(capsule, piece.shape);
    });
}

inline Vec2 freePoint(const Terrain& terrain, const Box& area, float radius, Random& random) {
    Vec2 point = pointIn(area, random);
    while (touchesSolid(terrain, point, point, radius)) {
        point = pointIn(area, random);
    }
    return point;
}

inline std::vector<GridCell> openCells(const NavigationGrid& grid) {
    std::vector<GridCell> cells;
    for (int y = 0; y < grid.size().y; ++y) {
        for (int x = 0; x < grid.size().x; ++x) {
            if (grid.isOpen({x, y})) {
                cells.emplace_back(x, y);
            }
        }
    }
    return cells;
}

/// Plain Dijkstra from some cells to all, with a heap and in doubles.
class Dijkstra {
public:
    Dijkstra(const NavigationGrid& grid, const std::vector<GridCell>& sources)
        : width_(grid.size().x), costs_(static_cast<std::size_t>(width_ * grid.size().y), kNoWay) {
        using Entry = std::pair<double, int>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        const auto offer = [&](GridCell cell, double cost) {
            if (cost < costOf(cell)) {
                costs_[indexOf(cell)] = cost;
                open.emplace(cost, indexOf(cell));
            }
        };
        for (const GridCell source : sources) {
            offer(source, 0);
        }
        while (!open.empty()) {
            const auto [cost, index] = open.top();
            open.pop();
            const GridCell from(index % width_, index / width_);
            for (int step = 0; step < 9 && cost == costOf(from); ++step) {
                const GridCell to(from.x + step % 3 - 1, from.y + step / 3 - 1);
                if (grid.isOpen(to) && grid.isOpen({to.x, from.y}) && grid.isOpen({from.x, to.y})) {
                    const double length = std::hypot(to.x - from.x, to.y - from.y) * grid.cellSize();
                    offer(to, cost + length * (grid.costOf(from) + grid.costOf(to)) / 2);
                }
            }
        }
    }

    [[nodiscard]] double costOf(GridCell cell) const { return costs_[indexOf(cell)]; }

private:
    [[nodiscard]] std::size_t indexOf(GridCell cell) const {
        return static_cast<std::size_t>(cell.x) + static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_);
    }

    int width_;
    std::vector<double> costs_;
};

} // namespace weft::testing
