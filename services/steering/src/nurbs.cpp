#include "desire_traits.hpp"
#include "patch_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace detail {

/// One direction of a shape. Degree 0 with one point is the second direction of a curve.
struct KnotVector {
    std::size_t degree = 0;
    std::vector<double> knots{0, 1};
    /// The index of the knot that starts each span of some length.
    std::vector<std::size_t> spans{0};

    /// The Bézier points of one span, as values of the blossom of the points that `point(index)` gives.
    template <class Point>
    [[nodiscard]] std::vector<glm::dvec4> bezierOf(std::size_t span, const Point& point) const {
        std::vector<glm::dvec4> result;
        std::vector<glm::dvec4> work(degree + 1);
        for (std::size_t atEnd = 0; atEnd <= degree; ++atEnd) {
            for (std::size_t index = 0; index <= degree; ++index) {
                work[index] = point(span - degree + index);
            }
            for (std::size_t round = 1; round <= degree; ++round) {
                const double t = knots[round <= atEnd ? span + 1 : span];
                for (std::size_t index = degree; index >= round; --index) {
                    const double low = knots[span - degree + index];
                    const double share = (t - low) / (knots[span + 1 + index - round] - low);
                    work[index] = work[index - 1] * (1 - share) + work[index] * share;
                }
            }
            result.push_back(work[degree]);
        }
        return result;
    }

    /// A parameter from 0 to 1 as a count of spans.
    [[nodiscard]] double spansAt(double share) const {
        const double t = std::lerp(knots[spans.front()], knots[spans.back() + 1], share > 0 ? std::min(share, 1.0) : 0);
        const auto after = std::ranges::upper_bound(spans, t, {}, [this](std::size_t span) { return knots[span]; });
        const std::size_t span = *(after - 1);
        return static_cast<double>(after - 1 - spans.begin()) + (t - knots[span]) / (knots[span + 1] - knots[span]);
    }
};

} // namespace detail

namespace {

using detail::KnotVector;

/// `suffix` is the letter that the attributes of this direction end in.
KnotVector knotVectorOf(int degree, std::size_t count, std::vector<double> knots, std::string_view suffix) {
    detail::requireRange({}, fmt::format("Degree{}", suffix), degree, 1, Nurbs::kMaxDegree);
    const auto order = static_cast<std::size_t>(degree) + 1;
    if (count < order) {
        throw Error(fmt::format("Degree{} {} needs at least {} points, not {}", suffix, degree, order, count),
                    "part the points with semicolons");
    }
    if (knots.empty()) {
        for (std::size_t index = 0; index < count + order; ++index) {
            knots.push_back(static_cast<double>(std::clamp(index, order - 1, count) - (order - 1)));
        }
    } else if (knots.size() + 2 == count + order) {
        // Maya and Rhino leave out the first and the last knot, which shape nothing.
        knots.insert(knots.begin(), knots.front());
        knots.push_back(knots.back());
    } else if (knots.size() != count + order) {
        throw Error(fmt::format("{} points of degree {} need {} Knots{}, not {}", count, degree, count + order, suffix,
                                knots.size()));
    }
    KnotVector vector{order - 1, std::move(knots), {}};
    for (std::size_t index = 0; index < vector.knots.size(); ++index) {
        const double knot = vector.knots[index];
        detail::requireRange({}, "a knot", knot, -kMaxMagnitude);
        if (index > 0 && knot < vector.knots[index - 1]) {
            throw Error(fmt::format("Knots{} must not fall, but {} follows {}", suffix, knot, vector.knots[index - 1]));
        }
        if (index >= vector.degree && index < count && knot < vector.knots[index + 1]) {
            vector.spans.push_back(index);
        }
    }
    if (vector.spans.empty()) {
        throw Error(fmt::format("Knots{} leave no span between knot {} and knot {}", suffix, degree, count));
    }
    return vector;
}

std::vector<detail::BezierPatch> patchesOf(const KnotVector& u, const KnotVector& v, const std::vector<Vec3>& points,
                                           const std::vector<double>& weights) {
    if (points.size() > Nurbs::kMaxPoints) {
        throw Error(fmt::format("a shape has at most {} points, not {}", Nurbs::kMaxPoints, points.size()));
    }
    if (!weights.empty() && weights.size() != points.size()) {
        throw Error(fmt::format("{} points need as many Weights, not {}", points.size(), weights.size()));
    }
    std::vector<glm::dvec4> net;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const double weight = weights.empty() ? 1 : weights[index];
        detail::requireRange({}, "a weight", weight, 1e-6, 1e6);
        for (int axis = 0; axis < 3; ++axis) {
            detail::requireRange({}, "a coordinate", points[index][axis], -kMaxMagnitude);
        }
        net.emplace_back(glm::dvec3(points[index]) * weight, weight);
    }
    const std::size_t countU = u.knots.size() - u.degree - 1;
    std::vector<detail::BezierPatch> patches;
    for (const std::size_t spanV : v.spans) {
        for (const std::size_t spanU : u.spans) {
            std::vector<std::vector<glm::dvec4>> rows;
            for (std::size_t row = spanV - v.degree; row <= spanV; ++row) {
                rows.push_back(u.bezierOf(spanU, [&](std::size_t index) { return net[row * countU + index]; }));
            }
            detail::BezierPatch patch{u.degree, v.degree, std::vector<glm::dvec4>((u.degree + 1) * (v.degree + 1))};
            for (std::size_t column = 0; column <= u.degree; ++column) {
                const auto line =
                    v.bezierOf(spanV, [&](std::size_t row) { return rows[row + v.degree - spanV][column]; });
                for (std::size_t row = 0; row <= v.degree; ++row) {
                    patch.net[row * (u.degree + 1) + column] = line[row];
                }
            }
            patches.push_back(std::move(patch));
        }
    }
    return patches;
}

/// Where running totals, which start with 0, reach a share of their last, as a count of cells.
double cellsAtShare(std::span<const double> totals, double share) {
    const double wanted = share * totals.back();
    const auto after = std::upper_bound(totals.begin() + 1, totals.end() - 1, wanted);
    const double before = *(after - 1);
    return static_cast<double>(after - 1 - totals.begin()) +
           (*after > before ? (wanted - before) / (*after - before) : 0);
}

} // namespace

struct Nurbs::Data {
    Data(KnotVector alongU, KnotVector alongV, const std::vector<Vec3>& points, const std::vector<double>& weights)
        : u(std::move(alongU)), v(std::move(alongV)), patches(patchesOf(u, v, points, weights)),
          tree(patches, u.spans.size()) {
        const bool isCurve = v.degree == 0;
        cellsU =
            isCurve ? std::max<std::size_t>(32, 4096 / u.spans.size()) : std::max<std::size_t>(4, 128 / u.spans.size());
        cellsV = isCurve ? 1 : std::max<std::size_t>(4, 128 / v.spans.size());
        const glm::dvec2 cell = 1.0 / glm::dvec2(cellsU, cellsV);
        totalsU.push_back(0);
        for (std::size_t column = 0; column < cellsU * u.spans.size(); ++column) {
            totalsV.push_back(0);
            for (std::size_t row = 0; row < cellsV * v.spans.size(); ++row) {
                const detail::BezierPatch::Sample at = sample((glm::dvec2(column, row) + 0.5) * cell);
                totalsV.push_back(totalsV.back() +
                                  glm::length(isCurve ? at.du : glm::cross(at.du, at.dv)) * cell.x * cell.y);
            }
            totalsU.push_back(totalsU.back() + totalsV.back());
        }
    }

    /// The shape at a place that is counted in spans.
    [[nodiscard]] detail::BezierPatch::Sample sample(glm::dvec2 spans) const {
        const std::size_t column = std::min(static_cast<std::size_t>(spans.x), u.spans.size() - 1);
        const std::size_t row = std::min(static_cast<std::size_t>(spans.y), v.spans.size() - 1);
        return patches[row * u.spans.size() + column].sample(spans - glm::dvec2(column, row));
    }

    KnotVector u;
    KnotVector v;
    std::vector<detail::BezierPatch> patches;
    detail::PatchTree tree;
    /// Each span is cut into so many cells. Their measures are summed along u, and along v in each strip of them.
    std::size_t cellsU = 0;
    std::size_t cellsV = 0;
    std::vector<double> totalsU;
    std::vector<double> totalsV;
};

Nurbs Nurbs::curve(const CurveDefinition& definition) {
    return Nurbs(
        std::make_shared<const Data>(knotVectorOf(definition.degree, definition.points.size(), definition.knots, ""),
                                     KnotVector(), definition.points, definition.weights));
}

Nurbs Nurbs::surface(const SurfaceDefinition& definition) {
    const std::size_t count = definition.points.size();
    if (definition.countU == 0 || count % definition.countU != 0) {
        throw Error(fmt::format("{} points do not make whole rows of CountU = {}", count, definition.countU));
    }
    KnotVector u = knotVectorOf(definition.degreeU, definition.countU, definition.knotsU, "U");
    KnotVector v = knotVectorOf(definition.degreeV, count / definition.countU, definition.knotsV, "V");
    return Nurbs(std::make_shared<const Data>(std::move(u), std::move(v), definition.points, definition.weights));
}

bool Nurbs::isSurface() const {
    return data_->v.degree > 0;
}

Vec3 Nurbs::at(double u, double v) const {
    return data_->sample({data_->u.spansAt(u), data_->v.spansAt(v)}).point;
}

Vec3 Nurbs::closest(Vec3 point, float tolerance) const {
    Spot nowhere;
    return closest(point, tolerance, nowhere);
}

Vec3 Nurbs::closest(Vec3 point, float tolerance, Spot& spot, float enough) const {
    return data_->tree.closest(point, tolerance, spot, enough);
}

double Nurbs::measure() const {
    return data_->totalsU.back();
}

// Even steps through the measure one way, and steps of the golden ratio the other, make a Fibonacci lattice.
Vec3 Nurbs::spread(std::size_t index, std::size_t count) const {
    const Data& data = *data_;
    const double place = static_cast<double>(index) + 0.5;
    const double column = cellsAtShare(data.totalsU, place / static_cast<double>(std::max(count, index + 1)));
    const std::size_t stride = data.cellsV * data.v.spans.size() + 1;
    const std::size_t strip = std::min(static_cast<std::size_t>(column), data.totalsU.size() - 2);
    const double turns = 0.5 + static_cast<double>(index) * 0.6180339887498949;
    const double row = cellsAtShare(std::span(data.totalsV).subspan(strip * stride, stride), turns - std::floor(turns));
    return data.sample(glm::dvec2(column, row) / glm::dvec2(data.cellsU, data.cellsV)).point;
}

std::vector<Vec3> Nurbs::knotPoints() const {
    std::vector<Vec3> points;
    const double size = isSurface() ? std::sqrt(measure()) : measure();
    for (std::size_t row = 0; row <= data_->v.spans.size(); ++row) {
        for (std::size_t column = 0; column <= data_->u.spans.size(); ++column) {
            const Vec3 point = data_->sample(glm::dvec2(column, row)).point;
            if (std::ranges::none_of(points, [&](Vec3 other) { return glm::distance(point, other) <= 1e-6 * size; })) {
                points.push_back(point);
            }
        }
    }
    return points;
}

} // namespace weft
