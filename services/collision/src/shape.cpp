#include <weft/collision/shape.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace weft {
namespace {

float crossOf(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Out of a counter-clockwise polygon; null for an edge of no length.
Vec2 outwardOf(Vec2 from, Vec2 to) {
    return unitOr(-perpendicular(to - from), Vec2(0));
}

/// Lowers `best` to the shallowest overlap along one of the edges of `a`.
void testEdges(const Shape& a, const Shape& b, float sign, Overlap& best) {
    for (std::uint32_t edge = 0; edge < a.count && a.count > 1; ++edge) {
        const Vec2 from = a.points[edge];
        const Vec2 normal = outwardOf(from, a.points[edge + 1 < a.count ? edge + 1 : 0]);
        float depth = std::numeric_limits<float>::lowest();
        for (const Vec2 point : b.corners()) {
            depth = std::max(depth, glm::dot(from - point, normal));
        }
        if (depth < best.depth && normal != Vec2(0)) {
            best = {normal * sign, depth};
        }
    }
}

/// The nearest points of two hulls that do not overlap.
std::pair<Vec2, Vec2> nearestPoints(const Shape& a, const Shape& b) {
    std::pair best{a.points[0], b.points[0]};
    const auto test = [&best](const Shape& edges, const Shape& corners, bool isSwapped) {
        for (std::uint32_t edge = 0; edge < edges.count; ++edge) {
            const Vec2 from = edges.points[edge];
            const Vec2 along = edges.points[(edge + 1) % edges.count] - from;
            for (const Vec2 point : corners.corners()) {
                const float square = glm::dot(along, along);
                const Vec2 foot =
                    from + along * (square > 0 ? std::clamp(glm::dot(point - from, along) / square, 0.F, 1.F) : 0);
                if (glm::dot(point - foot, point - foot) <
                    glm::dot(best.second - best.first, best.second - best.first)) {
                    best = isSwapped ? std::pair(point, foot) : std::pair(foot, point);
                }
            }
        }
    };
    test(a, b, false);
    test(b, a, true);
    return best;
}

/// The box, if the shape is one along the axes with some area, as most are.
std::optional<Box> uprightBox(const Shape& shape) {
    const Vec2 a = shape.points[0];
    const Vec2 b = shape.points[1];
    const Vec2 c = shape.points[2];
    const Vec2 d = shape.points[3];
    const bool isUpright =
        shape.count == 4 && a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x && a.x < c.x && a.y < c.y;
    return isUpright ? std::optional(Box{a, c}) : std::nullopt;
}

/// The overlap of the hulls alone, by their separating axes. Its depth is infinite if neither has an edge.
Overlap hullOverlap(const Shape& a, const Shape& b) {
    if (const auto first = uprightBox(a), second = uprightBox(b); first && second) {
        const Vec2 ahead = first->max - second->min;
        const Vec2 behind = second->max - first->min;
        const Vec2 depth = glm::min(ahead, behind);
        const Vec2 way(ahead.x <= behind.x ? 1 : -1, ahead.y <= behind.y ? 1 : -1);
        return depth.x < depth.y ? Overlap{{way.x, 0}, depth.x} : Overlap{{0, way.y}, depth.y};
    }
    Overlap best{{1, 0}, std::numeric_limits<float>::infinity()};
    testEdges(a, b, 1, best);
    testEdges(b, a, -1, best);
    return best;
}

/// A polygon with room for the sums and intersections of two shapes.
struct Outline {
    std::array<Vec2, 2 * Shape::kMaxCorners * Shape::kMaxCorners> points; // NOLINT(*-member-init)
    std::size_t count = 0;

    void add(Vec2 point) { points.at(count++) = point; }
    [[nodiscard]] Vec2 after(std::size_t index) const { return points[index + 1 < count ? index + 1 : 0]; }
};

/// The middle of what two polygons have in common, found by clipping one with the other's edges.
std::optional<Vec2> commonPoint(const Shape& a, const Shape& b) {
    if (const auto first = uprightBox(a), second = uprightBox(b); first && second) {
        return first->intersection(*second).center();
    }
    const Vec2 origin = b.points[0];
    Outline kept;
    for (const Vec2 point : b.corners()) {
        kept.add(point - origin);
    }
    for (std::uint32_t edge = 0; edge < a.count; ++edge) {
        const Vec2 from = a.points[edge] - origin;
        const Vec2 along = a.points[(edge + 1) % a.count] - a.points[edge];
        Outline next;
        for (std::size_t index = 0; index < kept.count && next.count + 2 <= next.points.size(); ++index) {
            const Vec2 here = kept.points[index];
            const float side = crossOf(along, here - from);
            const float nextSide = crossOf(along, kept.after(index) - from);
            if (side >= 0) {
                next.add(here);
            }
            if ((side < 0) != (nextSide < 0)) {
                next.add(here + (kept.after(index) - here) * (side / (side - nextSide)));
            }
        }
        std::copy_n(next.points.begin(), next.count, kept.points.begin());
        kept.count = next.count;
    }
    Vec2 sum(0);
    for (std::size_t index = 0; index < kept.count; ++index) {
        sum += kept.points[index];
    }
    return kept.count > 0 ? std::optional(origin + sum / static_cast<float>(kept.count)) : std::nullopt;
}

/// The moves of `a` that make the two hulls meet: the hull of every `b - a`, by Andrew's monotone chain.
Outline minkowskiDifference(const Shape& a, const Shape& b) {
    Outline all;
    for (const Vec2 from : a.corners()) {
        for (const Vec2 to : b.corners()) {
            all.add(to - from);
        }
    }
    const std::span sorted(all.points.data(), all.count);
    std::ranges::sort(sorted, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
    Outline hull;
    for (const bool isUpper : {false, true}) {
        const std::size_t start = hull.count;
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            const Vec2 point = sorted[isUpper ? sorted.size() - 1 - index : index];
            while (hull.count >= start + 2 && crossOf(hull.points[hull.count - 1] - hull.points[hull.count - 2],
                                                      point - hull.points[hull.count - 1]) <= 0) {
                --hull.count;
            }
            hull.add(point);
        }
        hull.count -= hull.count > 1 ? 1 : 0;
    }
    return hull;
}

/// A ray from the origin against a polygon whose edges are moved out by `offset`, which is 0 or less.
std::optional<Impact> enterPolygon(const Outline& hull, Vec2 move, float offset) {
    std::optional<Impact> entry;
    float exit = 1;
    for (std::size_t edge = 0; edge < hull.count; ++edge) {
        const Vec2 normal = outwardOf(hull.points[edge], hull.after(edge));
        const float outside = -glm::dot(hull.points[edge], normal) - offset;
        const float approach = -glm::dot(move, normal);
        if (outside >= 0 && approach <= 0 && normal != Vec2(0)) {
            return std::nullopt;
        }
        if (outside >= 0 && approach > 0 && (!entry || outside / approach > entry->fraction)) {
            entry = Impact{outside / approach, -normal};
        } else if (outside < 0 && approach < 0) {
            exit = std::min(exit, outside / approach);
        }
    }
    return hull.count >= 3 && entry && entry->fraction <= exit ? entry : std::nullopt;
}

/// A ray from the origin, which is outside, against all that lies within `radius` of a polygon's edges.
std::optional<Impact> enterRounded(const Outline& hull, Vec2 move, float radius) {
    std::optional<Impact> first;
    const auto offer = [&first](float fraction, Vec2 normal) {
        if (fraction <= 1 && (!first || fraction < first->fraction)) {
            first = Impact{std::max(fraction, 0.F), normal};
        }
    };
    const float length = glm::length(move);
    const Vec2 direction = move / length;
    for (std::size_t edge = 0; edge < hull.count; ++edge) {
        const Vec2 from = hull.points[edge];
        const Vec2 along = hull.after(edge) - from;
        const Vec2 normal = outwardOf(from, hull.after(edge));
        if (const float approach = -glm::dot(move, normal); approach > 0 && glm::dot(from, normal) <= 0) {
            const float fraction = (-glm::dot(from, normal) - radius) / approach;
            const float place = glm::dot(move * std::max(fraction, 0.F) - from, along);
            if (place >= 0 && place <= glm::dot(along, along)) {
                offer(fraction, -normal);
            }
        }
        const float ahead = glm::dot(from, direction);
        if (const float aside = crossOf(direction, from); ahead > 0 && std::abs(aside) < radius) {
            const float distance = ahead - std::sqrt(radius * radius - aside * aside);
            offer(distance / length, unitOr(from - direction * distance, direction));
        }
    }
    return first;
}

} // namespace

Shape Shape::box(const Box& box, const Affine& map) {
    Shape shape{
        {map.apply(box.min), map.apply({box.max.x, box.min.y}), map.apply(box.max), map.apply({box.min.x, box.max.y})},
        4};
    if (map.determinant() < 0) {
        std::swap(shape.points[1], shape.points[3]);
    }
    return shape;
}

Box Shape::bounds() const {
    Box box{points[0], points[0]};
    for (const Vec2 point : corners()) {
        box = box.joined({point, point});
    }
    return {box.min - radius, box.max + radius};
}

Shape Shape::moved(Vec2 offset) const {
    Shape shape = *this;
    for (Vec2& point : shape.points) {
        point += offset;
    }
    return shape;
}

std::optional<Overlap> overlap(const Shape& a, const Shape& b, float margin) {
    const float radii = a.radius + b.radius;
    Overlap found = hullOverlap(a, b);
    if (found.depth + radii <= -margin) {
        return std::nullopt;
    }
    // Apart, the nearest points may be two corners, which no edge's axis measures.
    if (found.depth <= 0 || std::isinf(found.depth)) {
        const auto [onA, onB] = nearestPoints(a, b);
        const float gap = glm::length(onB - onA);
        // A gap within rounding of the axis's has no direction of its own.
        const bool isAlongAxis =
            gap <= -found.depth + 5e-7F * (glm::length(onA) + glm::length(a.points[0] - b.points[0]));
        found = {isAlongAxis ? found.normal : unitOr(onB - onA, found.normal), -gap};
    }
    found.depth += radii;
    return found.depth > -margin ? std::optional(found) : std::nullopt;
}

Vec2 touchingPoint(const Shape& a, const Shape& b) {
    if (const float depth = hullOverlap(a, b).depth; depth >= 0 && !std::isinf(depth)) {
        if (a.count == 1 || b.count == 1) {
            return (a.count == 1 ? a : b).points[0];
        }
        if (const std::optional<Vec2> common = commonPoint(a, b)) {
            return *common;
        }
    }
    const auto [onA, onB] = nearestPoints(a, b);
    const float gap = glm::length(onB - onA);
    // The middle of what both radii cover of the line between the hulls.
    const float middle = (std::max(gap - b.radius, -a.radius) + std::min(a.radius, gap + b.radius)) / 2;
    return onA + unitOr(onB - onA, Vec2(0)) * middle;
}

std::optional<Impact> sweep(const Shape& a, Vec2 move, const Shape& b, float depth) {
    const float reach = a.radius + b.radius - depth;
    if (!(glm::length(move) > 0) || (reach > 0 && overlap(a, b, -depth))) {
        return std::nullopt;
    }
    const Outline hull = minkowskiDifference(a, b);
    return reach > 0 ? enterRounded(hull, move, reach) : enterPolygon(hull, move, reach);
}

} // namespace weft
