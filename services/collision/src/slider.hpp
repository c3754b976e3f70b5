#pragma once

#include "bodies.hpp"
#include "half_planes.hpp"

namespace weft::detail {

/// A solid near a body that slides. Its places count from where that body started the step.
struct NearSolid {
    const Body* body = nullptr;
    /// At the end of the step.
    Shape shape;
    Box bounds;
    /// How far its part nearest to the body goes in the step.
    PreciseVec2 travel{0};
    bool isCarrier = false;
};

/// A solid stopped the body.
struct Stop {
    const NearSolid* solid = nullptr;
    Impact impact;
    /// Where they touched, and where the body then was.
    Vec2 point{0};
    Vec2 offset{0};
    /// Whether the body met it on its way, and did not merely find itself inside it.
    bool isOnTheWay = false;
    /// Whether the solid was let into the body all the same, since the body was being crushed.
    bool hasYielded = false;
};

/// Moves one shape at a time through a step, along the solids that it meets. Places count from where it starts.
class Slider {
public:
    /// Where a shape ends that tries to move by `desired`. Overlaps up to `rounding` deep may be rounding errors.
    [[nodiscard]] PreciseVec2 slide(const Shape& shape, PreciseVec2 desired, std::span<const NearSolid> solids,
                                    float slop, float rounding);
    /// What stopped the shape, in order. The stops last until the next slide.
    [[nodiscard]] std::span<const Stop> stops() const { return stops_; }
    /// The farthest that the shape went along each axis.
    [[nodiscard]] Vec2 extent() const { return extent_; }

private:
    void advance(PreciseVec2 desired);
    void goTo(PreciseVec2 place);
    [[nodiscard]] bool counts(const NearSolid& solid) const;
    [[nodiscard]] double toleranceOf(const NearSolid& solid) const;
    [[nodiscard]] Shape placedAgainst(const NearSolid& solid) const;
    [[nodiscard]] std::pair<const NearSolid*, Impact> firstImpact(PreciseVec2 move) const;
    [[nodiscard]] std::pair<const NearSolid*, Vec2> deepestOverlap() const;
    [[nodiscard]] PreciseVec2 nearestAllowed(PreciseVec2 aim);
    [[nodiscard]] bool resolveCrush();
    void addWall(const NearSolid& solid, Vec2 normal, bool isOnTheWay);
    void dropWallsLeftBehind();

    Shape shape_;
    std::span<const NearSolid> solids_;
    float slop_ = 0;
    double tolerance_ = 0;
    PreciseVec2 at_{0};
    Vec2 extent_{0};
    /// The share of the step that is still to come.
    double left_ = 1;
    /// Until this is set, no time passes, and only the solids at rest count.
    bool hasStarted_ = false;
    /// Where each solid that the shape touches lets it be at the end of the step, and the place of that solid in
    /// `stops_`.
    std::vector<HalfPlane> walls_;
    std::vector<std::size_t> stopOfWall_;
    std::vector<Stop> stops_;
};

} // namespace weft::detail
