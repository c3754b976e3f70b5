#include "bezier_patch.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace weft::detail {
namespace {

/// A Bézier curve's value and its first two derivatives.
struct CurveSample {
    glm::dvec4 value, first, second;
};

/// De Casteljau's algorithm: its last three rounds hold the derivatives.
CurveSample evaluateBezier(const glm::dvec4* points, std::size_t degree, double t) {
    if (degree < 2) {
        const glm::dvec4 step = points[degree] - points[0];
        return {points[0] + step * t, step, glm::dvec4(0)};
    }
    std::array<glm::dvec4, Nurbs::kMaxDegree> reduced; // NOLINT(*-member-init): each is written before it is read.
    for (std::size_t left = degree; left > 2; --left, points = reduced.data()) {
        for (std::size_t index = 0; index < left; ++index) {
            reduced[index] = points[index] + (points[index + 1] - points[index]) * t;
        }
    }
    const glm::dvec4 before = points[1] - points[0];
    const glm::dvec4 bend = points[2] - points[1] - before;
    const glm::dvec4 slope = before + bend * t;
    const auto order = static_cast<double>(degree);
    return {points[0] + (before + slope) * t, slope * order, bend * (order * (order - 1))};
}

/// Newton's step toward the least distance, with any parameter that is pressed against its bound held there.
glm::dvec2 newtonStep(const BezierPatch::Sample& sample, glm::dvec3 offset, glm::dvec2 at) {
    const glm::dvec2 slope(glm::dot(offset, sample.du), glm::dot(offset, sample.dv));
    const glm::dvec2 metric(glm::dot(sample.du, sample.du), glm::dot(sample.dv, sample.dv));
    // Where the distance curves the wrong way, a small positive curvature sends the step downhill to a bound.
    const glm::dvec2 curve = glm::max(metric + glm::dvec2(glm::dot(offset, sample.duu), glm::dot(offset, sample.dvv)),
                                      metric * 1e-3 + 1e-300);
    const glm::dvec2 alone = -slope / curve;
    const auto isPressed = [&at](glm::dvec2 step, int axis) {
        return (at[axis] <= 0 && step[axis] < 0) || (at[axis] >= 1 && step[axis] > 0);
    };
    const double twist = glm::dot(sample.du, sample.dv) + glm::dot(offset, sample.duv);
    const double determinant = curve.x * curve.y - twist * twist;
    glm::dvec2 step = alone;
    if (determinant > 1e-9 * curve.x * curve.y + 1e-200 && !isPressed(alone, 0) && !isPressed(alone, 1)) {
        step = glm::dvec2(twist * slope.y - curve.y * slope.x, twist * slope.x - curve.x * slope.y) / determinant;
    }
    if (isPressed(step, 0) || isPressed(step, 1)) {
        const bool holdsU = isPressed(step, 0);
        step = {holdsU || isPressed(alone, 0) ? 0 : alone.x, !holdsU || isPressed(alone, 1) ? 0 : alone.y};
    }
    // It stops at the first bound that it meets, and so keeps its direction.
    double share = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double room = step[axis] < 0 ? at[axis] : 1 - at[axis];
        share = std::abs(step[axis]) * share > room ? room / std::abs(step[axis]) : share;
    }
    return step * (share * (1 + 1e-12));
}

} // namespace

BezierPatch::Sample BezierPatch::sample(glm::dvec2 at) const {
    // NOLINTNEXTLINE(*-member-init): each is written before it is read.
    std::array<std::array<glm::dvec4, Nurbs::kMaxDegree + 1>, 3> rows;
    for (std::size_t row = 0; row <= degreeV; ++row) {
        const CurveSample curve = evaluateBezier(&net[row * (degreeU + 1)], degreeU, at.x);
        rows[0][row] = curve.value;
        rows[1][row] = curve.first;
        rows[2][row] = curve.second;
    }
    const auto [value, dv, dvv] = evaluateBezier(rows[0].data(), degreeV, at.y);
    const CurveSample slope = evaluateBezier(rows[1].data(), degreeV, at.y);
    const glm::dvec4 duu = evaluateBezier(rows[2].data(), degreeV, at.y).value;
    const glm::dvec4& du = slope.value;
    const double inverse = 1 / value.w;
    Sample out{};
    out.point = glm::dvec3(value) * inverse;
    out.du = (glm::dvec3(du) - out.point * du.w) * inverse;
    out.dv = (glm::dvec3(dv) - out.point * dv.w) * inverse;
    out.duu = (glm::dvec3(duu) - out.du * (2 * du.w) - out.point * duu.w) * inverse;
    out.dvv = (glm::dvec3(dvv) - out.dv * (2 * dv.w) - out.point * dvv.w) * inverse;
    out.duv = (glm::dvec3(slope.first) - out.du * dv.w - out.dv * du.w - out.point * slope.first.w) * inverse;
    return out;
}

std::array<BezierPatch, 2> BezierPatch::split(bool alongU) const {
    std::array halves{*this, *this};
    const std::size_t degree = alongU ? degreeU : degreeV;
    const std::size_t stride = alongU ? 1 : degreeU + 1;
    for (std::size_t line = 0; line <= (alongU ? degreeV : degreeU); ++line) {
        const std::size_t first = line * (alongU ? degreeU + 1 : 1);
        glm::dvec4* upper = &halves[1].net[first];
        for (std::size_t round = 1; round <= degree; ++round) {
            for (std::size_t index = 0; index + round <= degree; ++index) {
                upper[index * stride] = (upper[index * stride] + upper[(index + 1) * stride]) / 2.0;
            }
            halves[0].net[first + round * stride] = upper[0];
        }
    }
    return halves;
}

glm::dvec3 BezierPatch::closest(glm::dvec3 point, double tolerance, double enough, glm::dvec2& at) const {
    constexpr int kMaxTries = 40;
    Sample best = sample(at);
    const auto isEnough = [&] { return glm::dot(best.point - point, best.point - point) <= enough * enough; };
    if (isEnough()) {
        return best.point;
    }
    glm::dvec2 step = newtonStep(best, best.point - point, at);
    for (int tries = 0; tries < kMaxTries && !isEnough(); ++tries) {
        const glm::dvec2 next = glm::clamp(at + step, 0.0, 1.0);
        const glm::dvec3 move = best.du * step.x + best.dv * step.y;
        // A step that a bound cut short says nothing about how near the end is.
        const bool meetsBound =
            (next.x != at.x && (next.x == 0 || next.x == 1)) || (next.y != at.y && (next.y == 0 || next.y == 1));
        if (!meetsBound && glm::dot(move, move) <= tolerance * tolerance / 4) {
            break;
        }
        const Sample tried = sample(next);
        const glm::dvec3 offset = tried.point - point;
        if (glm::dot(offset, offset) <= glm::dot(best.point - point, best.point - point)) {
            at = next;
            best = tried;
            step = newtonStep(best, offset, at);
        } else {
            step /= 2;
        }
    }
    return best.point;
}

} // namespace weft::detail
