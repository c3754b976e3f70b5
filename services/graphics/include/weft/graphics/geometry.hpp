// Boxes and maps of the plane, which drawing, cameras and collision share.
#pragma once

#include <weft/core/math.hpp>

#include <glm/common.hpp>
#include <glm/ext/vector_int2.hpp>

namespace weft {

/// The bits of `Box::statusOf`.
struct BoxStatus {
    static constexpr unsigned kOutside = 0;
    static constexpr unsigned kCrossesLeft = 1;
    static constexpr unsigned kCrossesRight = 2;
    static constexpr unsigned kCrossesTop = 4;
    static constexpr unsigned kCrossesBottom = 8;
    static constexpr unsigned kInside = 16;
};

/// An axis-aligned rectangle, edges included.
struct Box {
    Vec2 min{0};
    Vec2 max{0};

    /// The box with this centre and these full extents.
    [[nodiscard]] static Box around(Vec2 center, Vec2 size) {
        return {center - glm::abs(size) / 2.F, center + glm::abs(size) / 2.F};
    }

    /// Its centre.
    [[nodiscard]] Vec2 center() const { return (min + max) / 2.F; }
    /// Its full extents.
    [[nodiscard]] Vec2 size() const { return max - min; }
    /// Whether a point lies in it.
    [[nodiscard]] bool contains(Vec2 point) const { return intersects({point, point}); }
    /// Whether all of another box lies in it.
    [[nodiscard]] bool contains(const Box& other) const { return contains(other.min) && contains(other.max); }
    /// Whether the two have a point in common.
    [[nodiscard]] bool intersects(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
    /// What two boxes that intersect have in common.
    [[nodiscard]] Box intersection(const Box& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }
    /// The smallest box that holds both.
    [[nodiscard]] Box joined(const Box& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }

    /// Which of this box's edges another crosses, as BoxStatus bits: 6 is the top right corner.
    [[nodiscard]] unsigned statusOf(const Box& other) const;
    /// The shortest move that brings another box inside. Along an axis on which it does not fit, it is centred.
    [[nodiscard]] Vec2 shiftToHold(const Box& other) const;

    friend bool operator==(const Box&, const Box&) = default;
};

/// A 2D affine transform. It takes (0, 0) to `origin`, and (1, 0) to `origin + xAxis`.
struct Affine {
    Vec2 origin{0};
    Vec2 xAxis{1, 0};
    Vec2 yAxis{0, 1};

    /// The map from a placement's own space to the space around it.
    [[nodiscard]] static Affine of(const Placement& placement) {
        const Vec2 axis = rotated({placement.scale, 0}, placement.rotation);
        return {Vec2(placement.position), axis, perpendicular(axis)};
    }

    /// Transforms a point.
    [[nodiscard]] Vec2 apply(Vec2 point) const { return origin + turn(point); }
    /// Transforms a direction, which ignores `origin`.
    [[nodiscard]] Vec2 turn(Vec2 direction) const { return xAxis * direction.x + yAxis * direction.y; }
    /// The map that applies `inner`, and then this one.
    [[nodiscard]] Affine apply(const Affine& inner) const {
        return {apply(inner.origin), turn(inner.xAxis), turn(inner.yAxis)};
    }
    /// The smallest box around a transformed box.
    [[nodiscard]] Box boundsOf(const Box& box) const {
        const Vec2 corner = apply(box.min);
        const Vec2 across = xAxis * box.size().x;
        const Vec2 up = yAxis * box.size().y;
        return {corner + glm::min(across, 0.F) + glm::min(up, 0.F), corner + glm::max(across, 0.F) + glm::max(up, 0.F)};
    }
    /// The area of a unit square's image; negative if the map mirrors.
    [[nodiscard]] float determinant() const { return xAxis.x * yAxis.y - xAxis.y * yAxis.x; }
    /// Transforms a point by the inverse. Only for a map whose determinant is not 0.
    [[nodiscard]] Vec2 unapply(Vec2 point) const {
        const Vec2 offset = point - origin;
        return Vec2(offset.x * yAxis.y - offset.y * yAxis.x, xAxis.x * offset.y - xAxis.y * offset.x) / determinant();
    }
    /// The map that undoes this one. Only for a map whose determinant is not 0.
    [[nodiscard]] Affine inverse() const {
        return {unapply(Vec2(0)), Vec2(yAxis.y, -xAxis.y) / determinant(), Vec2(-yAxis.x, xAxis.x) / determinant()};
    }
};

} // namespace weft
