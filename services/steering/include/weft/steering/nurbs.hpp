// Rational B-spline curves and surfaces: exact circles, cylinders and spheres as well as free forms.
#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/core/math.hpp>

#include <memory>
#include <vector>

namespace weft {

/// Describes a curve.
struct CurveDefinition {
    int degree = 1;
    std::vector<Vec3> points;
    /// As many as the points and the degree and one more. By default they are even, and the curve meets its end points.
    std::vector<double> knots;
    /// One for each point, above 0. By default all are 1.
    std::vector<double> weights;
};

/// Describes a surface. Its points come in rows of `countU`. Knots and weights are as for a curve.
struct SurfaceDefinition {
    int degreeU = 1;
    int degreeV = 1;
    std::size_t countU = 0;
    std::vector<Vec3> points;
    std::vector<double> knotsU;
    std::vector<double> knotsV;
    std::vector<double> weights;
};

/// A curve or a surface. It never changes, and copies share their data.
class Nurbs {
public:
    /// The most that a definition may have.
    static constexpr int kMaxDegree = 7;
    static constexpr std::size_t kMaxPoints = 4096;

    /// Where a search ended. Only `closest` can read it.
    struct Spot {
        std::uint32_t piece = ~std::uint32_t{0};
        Vec2 at{0.5F};
    };

    /// Throws, with the cause, if the definition is at fault.
    [[nodiscard]] static Nurbs curve(const CurveDefinition& definition);
    /// Throws, with the cause, if the definition is at fault.
    [[nodiscard]] static Nurbs surface(const SurfaceDefinition& definition);

    /// Whether it is a surface.
    [[nodiscard]] bool isSurface() const;
    /// The point at parameters that run from 0 to 1 across the knots in use. A curve ignores `v`.
    [[nodiscard]] Vec3 at(double u, double v = 0) const;
    /// A point of it that is no more than `tolerance` farther from `point` than the closest is.
    [[nodiscard]] Vec3 closest(Vec3 point, float tolerance) const;
    /// The same, but faster for a point that moves: the search starts where `spot` says that the last one on this shape
    /// ended. It stops at any point that is no farther than `enough`.
    [[nodiscard]] Vec3 closest(Vec3 point, float tolerance, Spot& spot, float enough = 0) const;
    /// A curve's length or a surface's area.
    [[nodiscard]] double measure() const;
    /// One of `count` points that are spread evenly by length or area.
    [[nodiscard]] Vec3 spread(std::size_t index, std::size_t count) const;
    /// The points at its knots, each place once.
    [[nodiscard]] std::vector<Vec3> knotPoints() const;

private:
    struct Data;
    explicit Nurbs(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
    detail::CheckedShared<const Data, "Nurbs"> data_;
};

} // namespace weft
