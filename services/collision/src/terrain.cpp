// A convex solid lies wholly behind the line through its nearest point, so a move that stays before that line is clear
// all the way, whatever its length. A slide is the move nearest to the desired one that does so for each solid in its
// way. The work is in doubles, and counts from the start of the move.
#include "half_planes.hpp"

#include <weft/collision/terrain.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory_resource>

namespace weft {
namespace {

using detail::HalfPlane;

double sideOf(PreciseVec2 a, PreciseVec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// From a point to the nearest point of a segment.
PreciseVec2 offsetToSegment(PreciseVec2 point, PreciseVec2 from, PreciseVec2 to) {
    const PreciseVec2 along = to - from;
    const double square = glm::dot(along, along);
    const double share = square > 0 ? std::clamp(glm::dot(point - from, along) / square, 0., 1.) : 0;
    return from + along * share - point;
}

/// A solid, as seen from a point.
struct RelativeSolid {
    RelativeSolid(const Shape& solid, PreciseVec2 origin) : shape(&solid) {
        bool isInside = solid.count >= 3;
        PreciseVec2 nearest(std::numeric_limits<float>::max());
        PreciseVec2 from = PreciseVec2(solid.corners().back()) - origin;
        for (const Vec2 corner : solid.corners()) {
            const PreciseVec2 to = PreciseVec2(corner) - origin;
            const PreciseVec2 offset = offsetToSegment(PreciseVec2(0), from, to);
            nearest = glm::dot(offset, offset) < glm::dot(nearest, nearest) ? offset : nearest;
            isInside = isInside && sideOf(from, to) >= 0;
            from = to;
        }
        const double length = glm::length(nearest);
        distance = (isInside ? 0 : length) - solid.radius;
        away = length > 0 ? -nearest / length : PreciseVec2(0);
    }

    [[nodiscard]] bool holdsPoint() const { return distance <= 0; }

    /// The least distance on the way along a move.
    [[nodiscard]] double distanceAlong(PreciseVec2 origin, PreciseVec2 move) const {
        double square = std::numeric_limits<double>::max();
        PreciseVec2 from = PreciseVec2(shape->corners().back()) - origin;
        for (const Vec2 corner : shape->corners()) {
            const PreciseVec2 to = PreciseVec2(corner) - origin;
            if (sideOf(move, from) * sideOf(move, to) < 0 && sideOf(from, to) * sideOf(from - move, to - move) < 0) {
                return 0;
            }
            const PreciseVec2 toEdge = offsetToSegment(move, from, to);
            const PreciseVec2 toWay = offsetToSegment(to, PreciseVec2(0), move);
            square = std::min({square, glm::dot(toEdge, toEdge), glm::dot(toWay, toWay)});
            from = to;
        }
        return std::min(distance, std::sqrt(square) - shape->radius);
    }

    const Shape* shape;
    double distance;
    PreciseVec2 away;
    bool isInTheWay = false;
};

/// Finds the move nearest to a desired one that keeps a clearance.
struct MoveSolver {
    std::span<RelativeSolid> solids;
    /// One for each solid that is in the way.
    std::pmr::vector<HalfPlane>& walls;
    PreciseVec2 origin;
    PreciseVec2 desired;
    double clearance;
    /// By so much a move may fall short of the clearance, which keeps the seams between tiles out of the way.
    double slack;

    /// `push` is the most by which it leaves a solid that is too near. With none, standing still is a solution.
    [[nodiscard]] std::optional<PreciseVec2> solve(double push) const {
        for (RelativeSolid& solid : solids) {
            solid.isInTheWay = false;
        }
        walls.clear();
        std::optional<PreciseVec2> move = desired;
        while (RelativeSolid* solid = move ? firstInTheWay(*move, push) : nullptr) {
            const HalfPlane wall{-solid->away, -leastFor(*solid, push)};
            move = detail::nearestOnEdge(wall, walls, desired, slack / 1024);
            solid->isInTheWay = true;
            walls.push_back(wall);
        }
        return move;
    }

    /// The least that a move must go away from a solid. One that is too near by no more than the slack may stay so, or
    /// a body that presses gently would sink by that much and hop out again, over and over.
    [[nodiscard]] double leastFor(const RelativeSolid& solid, double push) const {
        const double lack = clearance - solid.distance;
        return lack > 0 && lack <= slack ? 0 : std::min(lack, push);
    }

    [[nodiscard]] RelativeSolid* firstInTheWay(PreciseVec2 move, double push) const {
        RelativeSolid* first = nullptr;
        for (RelativeSolid& solid : solids) {
            if (!solid.isInTheWay && (first == nullptr || solid.distance < first->distance) &&
                glm::dot(move, solid.away) < leastFor(solid, push) &&
                solid.distanceAlong(origin, move) < clearance - slack) {
                first = &solid;
            }
        }
        return first;
    }
};

/// Whether it is between two solids that face each other, with no room to spare.
bool isTightFit(std::span<const RelativeSolid> solids, double reach) {
    return std::ranges::any_of(solids, [&](const RelativeSolid& one) {
        return one.distance < reach && std::ranges::any_of(
                                           solids,
                                           [&](const RelativeSolid& other) {
                                               return other.distance < reach && glm::dot(one.away, other.away) < -0.98;
                                           });
    });
}

/// Tries rings that widen around a point.
Vec2 freePlaceNear(const Terrain& terrain, Vec2 point, float radius, float firstRing) {
    constexpr int kRings = 64;
    constexpr int kSpokes = 16;
    float ring = firstRing;
    for (int round = 0; round < kRings; ++round, ring *= 1.25F) {
        for (int spoke = 0; spoke < kSpokes; ++spoke) {
            const Vec2 place = point + directionOf(Angle::degrees(360.0 * spoke / kSpokes)) * ring;
            if (terrain.isFree(place, radius)) {
                return place;
            }
        }
    }
    return point;
}

} // namespace

bool Terrain::isFree(Vec2 center, float radius) const {
    bool isHit = false;
    forEachNear({center - radius, center + radius}, [&](const TerrainPiece& piece) {
        isHit = isHit || (piece.isSolid && RelativeSolid(piece.shape, center).distance <= radius);
    });
    return !isHit;
}

bool Terrain::canPass(Vec2 from, Vec2 to, float radius) const {
    bool isHit = false;
    forEachNear({glm::min(from, to) - radius, glm::max(from, to) + radius}, [&](const TerrainPiece& piece) {
        if (piece.isSolid && !isHit) {
            const RelativeSolid solid(piece.shape, from);
            isHit = !solid.holdsPoint() && solid.distanceAlong(from, PreciseVec2(to) - PreciseVec2(from)) <=
                                               0.999 * std::min<double>(radius, solid.distance);
        }
    });
    return !isHit;
}

SlideResult Terrain::slide(Vec2 from, Vec2 to, float radius, Vec2 velocity) const {
    const PreciseSlideResult slid = slidePrecisely(from, to, radius, velocity);
    return {slid.position, slid.velocity};
}

PreciseSlideResult Terrain::slidePrecisely(PreciseVec2 from, PreciseVec2 to, float radius, Vec2 velocity) const {
    const PreciseVec2 desired = to - from;
    const double length = glm::length(desired);
    // It rests this far from a solid, so that rounding its place to floats never puts it inside.
    const double skin = 1e-3 * radius + 1.5e-7 * (std::abs(from.x) + std::abs(from.y) + length) + 1e-9;
    const double push = radius / 2 + skin;
    const double reach = length + push + radius + 2 * skin;

    constexpr std::size_t kUsualCount = 16;
    std::array<std::byte, 2 * kUsualCount * sizeof(RelativeSolid)> room; // NOLINT(*-member-init)
    std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
    std::pmr::vector<RelativeSolid> solids(&memory);
    forEachNear({Vec2(from - reach), Vec2(from + reach)}, [&](const TerrainPiece& piece) {
        if (piece.isSolid) {
            solids.emplace_back(piece.shape, from);
        }
    });
    if (solids.empty()) {
        return {to, velocity};
    }
    if (const auto around = std::ranges::find_if(solids, &RelativeSolid::holdsPoint); around != solids.end()) {
        const Vec2 size = around->shape->bounds().size();
        const float firstRing = std::max({radius, std::min(size.x, size.y) / 64, static_cast<float>(4 * skin)});
        return {freePlaceNear(*this, from, radius + static_cast<float>(skin), firstRing), Vec2(0)};
    }

    const double graze = isTightFit(solids, radius + 2 * skin) ? std::min(2 * skin, radius / 4.) : 0;
    std::pmr::vector<HalfPlane> walls(&memory);
    const MoveSolver solver{solids, walls, from, desired, radius + skin - graze, skin / 2};
    std::optional<PreciseVec2> move = solver.solve(push);
    if (!move || glm::length(*move) > length + push + skin) {
        move = solver.solve(0);
    }
    // All at once: taken from one wall after the other, some of it would be left in a corner that is not square.
    for (HalfPlane& wall : walls) {
        wall.limit = 0;
    }
    velocity = detail::nearestWithin(walls, velocity, 1e-7 * glm::length(velocity)).value_or(PreciseVec2(0));
    return {move == desired ? to : from + move.value_or(PreciseVec2(0)), velocity};
}

} // namespace weft
