#pragma once

#include <weft/collision/shape.hpp>
#include <weft/core/precise.hpp>

namespace weft::detail {

/// Where an entity is in the world at one Collide phase.
struct Pose {
    PreciseVec2 position{0};
    Angle turn;
    std::uint32_t teleports = 0;
};

/// How a body has moved in a step: it has turned about `from`, and gone from there to `to`.
struct Movement {
    PreciseVec2 from{0};
    PreciseVec2 to{0};
    Angle turn;

    /// A teleport is no movement, and neither is a turn so large that it is a flip.
    [[nodiscard]] static Movement between(const Pose& last, const Pose& now) {
        const PreciseVec2 travel = now.position - last.position;
        if (last.teleports != now.teleports || !std::isfinite(travel.x + travel.y)) {
            return {now.position, now.position};
        }
        const Angle turn = now.turn == last.turn ? Angle() : (now.turn - last.turn).wrapped();
        return {last.position, now.position, std::abs(turn.inDegrees()) <= 45 ? turn : Angle()};
    }

    [[nodiscard]] PreciseVec2 travel() const { return to - from; }
    [[nodiscard]] bool isNone() const { return from == to && turn == Angle(); }
    /// How far the point of the body that started at `start` has gone.
    [[nodiscard]] PreciseVec2 travelFrom(PreciseVec2 start) const {
        return travel() + (rotatedPrecisely(start - from, turn) - (start - from));
    }
    /// How far the point that ended at `end` has gone.
    [[nodiscard]] PreciseVec2 travelTo(PreciseVec2 end) const {
        return travel() + ((end - to) - rotatedPrecisely(end - to, -turn));
    }
};

/// A shape of the world, counted from another origin, near which floats are fine however far out that is.
[[nodiscard]] inline Shape relativeTo(Shape shape, PreciseVec2 origin) {
    for (Vec2& point : std::span(shape.points).first(shape.count)) {
        point = Vec2(PreciseVec2(point) - origin);
    }
    return shape;
}

} // namespace weft::detail
