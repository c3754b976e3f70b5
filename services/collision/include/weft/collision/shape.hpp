// Convex shapes, and the exact tests between any two: overlap, distance and sweeps. Plain functions over plain data.
#pragma once

#include <weft/graphics/geometry.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace weft {

/// A point, a circle or a convex polygon: all that lies within `radius` of its corners' hull.
struct Shape {
    /// `polygon` cuts one that has more into pieces.
    static constexpr std::size_t kMaxCorners = 8;

    /// The first `count` of them, counter-clockwise.
    std::array<Vec2, kMaxCorners> points{};
    std::uint32_t count = 1;
    float radius = 0;

    /// A circle, or a point if the radius is 0.
    [[nodiscard]] static Shape circle(Vec2 center, float radius) { return {{center}, 1, radius}; }
    /// Where a map takes a box.
    [[nodiscard]] static Shape box(const Box& box, const Affine& map = {});
    /// Convex pieces that make up any simple polygon, wound either way. Throws if it has no area or crosses itself.
    [[nodiscard]] static std::vector<Shape> polygon(std::span<const Vec2> corners);

    /// Its corners.
    [[nodiscard]] std::span<const Vec2> corners() const { return {points.data(), count}; }
    /// The smallest box around it.
    [[nodiscard]] Box bounds() const;
    /// The same shape somewhere else.
    [[nodiscard]] Shape moved(Vec2 offset) const;
};

/// How two shapes overlap.
struct Overlap {
    /// A unit vector from the first toward the second.
    Vec2 normal{0};
    /// How far the second must move along the normal to be clear; negative for a gap.
    float depth = 0;
};

/// The overlap of two shapes, if its depth is above `-margin`. So with no margin, shapes that only meet do not overlap.
[[nodiscard]] std::optional<Overlap> overlap(const Shape& a, const Shape& b, float margin = 0);

/// A point that both shapes hold or, if they are apart, one between them.
[[nodiscard]] Vec2 touchingPoint(const Shape& a, const Shape& b);

/// Where a moving shape first meets another.
struct Impact {
    /// The share of the move that comes before it.
    float fraction = 0;
    /// A unit vector from the moving shape toward the other.
    Vec2 normal{0};
};

/// When `a`, on its way along `move`, first reaches `depth` into `b`. Gives nothing if it is that deep from the start.
[[nodiscard]] std::optional<Impact> sweep(const Shape& a, Vec2 move, const Shape& b, float depth = 0);

} // namespace weft
