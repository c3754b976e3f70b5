#pragma once

#include <weft/steering/nurbs.hpp>

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_double4.hpp>

#include <array>

namespace weft::detail {

/// A rational Bézier patch over the unit square. A piece of a curve is one whose degree in v is 0.
struct BezierPatch {
    /// A point, and its first and second derivatives.
    struct Sample {
        glm::dvec3 point, du, dv, duu, duv, dvv;
    };

    std::size_t degreeU = 0;
    std::size_t degreeV = 0;
    /// In rows along u. Each is a point times its weight, and then the weight.
    std::vector<glm::dvec4> net;

    [[nodiscard]] glm::dvec3 control(std::size_t u, std::size_t v) const {
        const glm::dvec4& weighted = net[v * (degreeU + 1) + u];
        return glm::dvec3(weighted) / weighted.w;
    }
    [[nodiscard]] Sample sample(glm::dvec2 at) const;
    /// Its two halves.
    [[nodiscard]] std::array<BezierPatch, 2> split(bool alongU) const;
    /// The point of a nearly flat patch that is closest to another, by Newton's method, or one that is no farther
    /// than `enough`. It starts from the parameters `at`, and leaves the result's there.
    [[nodiscard]] glm::dvec3 closest(glm::dvec3 point, double tolerance, double enough, glm::dvec2& at) const;
};

} // namespace weft::detail
