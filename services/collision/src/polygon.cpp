// Cuts a simple polygon into convex pieces.
#include <weft/collision/shape.hpp>
#include <weft/core/diagnostics.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

/// The work grows with the square of this.
constexpr std::size_t kMaxPolygonCorners = 4096;

/// Positive if the three turn counter-clockwise.
double turnOf(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

bool crossesItself(std::span<const Vec2> corners) {
    const auto straddles = [corners](std::size_t edge, std::size_t other) {
        const Vec2 from = corners[edge];
        const Vec2 to = corners[(edge + 1) % corners.size()];
        return turnOf(from, to, corners[other]) * turnOf(from, to, corners[(other + 1) % corners.size()]) < 0;
    };
    for (std::size_t first = 0; first < corners.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            if (straddles(first, second) && straddles(second, first)) {
                return true;
            }
        }
    }
    return false;
}

/// Whether the corner is convex, and its triangle holds no other corner.
bool isEar(const std::vector<Vec2>& ring, Vec2 before, Vec2 corner, Vec2 after) {
    return turnOf(before, corner, after) > 0 && std::ranges::none_of(ring, [&](Vec2 point) {
               return point != before && point != corner && point != after && turnOf(before, corner, point) >= 0 &&
                      turnOf(corner, after, point) >= 0 && turnOf(after, before, point) >= 0;
           });
}

/// Adds a triangle to the last piece if that shares its first edge and stays convex, and otherwise starts a piece.
void addEar(std::vector<Shape>& pieces, Vec2 before, Vec2 corner, Vec2 after) {
    if (!pieces.empty()) {
        Shape& last = pieces.back();
        if (last.count < Shape::kMaxCorners && last.points[0] == before && last.points[last.count - 1] == corner &&
            turnOf(last.points[last.count - 2], corner, after) >= 0 && turnOf(after, before, last.points[1]) >= 0) {
            last.points[last.count++] = after;
            return;
        }
    }
    pieces.push_back({{before, corner, after}, 3});
}

} // namespace

std::vector<Shape> Shape::polygon(std::span<const Vec2> corners) {
    if (corners.size() < 3 || corners.size() > kMaxPolygonCorners) {
        throw Error(fmt::format("a polygon has from 3 to {} corners, not {}", kMaxPolygonCorners, corners.size()));
    }
    double area = 0;
    for (std::size_t index = 1; index + 1 < corners.size(); ++index) {
        area += turnOf(corners[0], corners[index], corners[index + 1]);
    }
    if (!std::isfinite(area) || area == 0 || crossesItself(corners)) {
        throw Error("the polygon has no area, or crosses itself");
    }
    std::vector<Vec2> ring(corners.begin(), corners.end());
    if (area < 0) {
        std::ranges::reverse(ring);
    }
    std::vector<Shape> pieces;
    for (std::size_t at = 1, misses = 0; ring.size() >= 3; at %= ring.size()) {
        const Vec2 before = ring[(at + ring.size() - 1) % ring.size()];
        const Vec2 after = ring[(at + 1) % ring.size()];
        const bool isFlat = turnOf(before, ring[at], after) == 0;
        if (isFlat || isEar(ring, before, ring[at], after)) {
            if (!isFlat) {
                addEar(pieces, before, ring[at], after);
            }
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
            misses = 0;
        } else if (++misses > ring.size()) {
            throw Error("the polygon has no area, or crosses itself");
        } else {
            ++at;
        }
    }
    return pieces;
}

} // namespace weft
