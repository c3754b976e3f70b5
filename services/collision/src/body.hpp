#pragma once

#include <weft/collision/group_rule.hpp>
#include <weft/collision/pixel_mask.hpp>
#include <weft/core/entity.hpp>
#include <weft/core/precise.hpp>

#include <map>

namespace weft::detail {

/// A collider in the world, or one convex piece of a static polygon.
struct Body {
    /// For pixels, the box around the opaque ones.
    Shape shape;
    /// Its `mask` is null unless the shape is pixels.
    PlacedMask pixels;
    /// An entity's birth or, above every birth, a static's number.
    std::uint64_t id = 0;
    /// Tells the pieces of statics apart, and is higher for each that was added later; 0 for an entity.
    std::uint64_t piece = 0;
    Entity entity;
    const GroupRule* rule = nullptr;
    /// How far it has come since the last Collide phase; 0 after a teleport.
    Vec2 travel{0};
    /// Whether its own `Position` or `Rotation` changed in that time, so that solids stop it.
    bool isMoving = false;
    bool isSolid = false;
    bool isFast = false;

    /// Whether the two can be in contact: each accepts the other's group, and one is an entity.
    [[nodiscard]] bool canMeet(const Body& other) const {
        return (entity || other.entity) && id != other.id && rule->accepts(*other.rule) && other.rule->accepts(*rule);
    }
    /// An upper bound on the rounding error of its position, in world units.
    [[nodiscard]] float rounding() const;
    /// The depth of overlap that is too shallow to count against a solid: well above rounding, and too small to see.
    [[nodiscard]] float slop() const;
};

/// Two bodies in contact, the older first. A body has one with each surface of a static that it rests against.
struct ContactRecord {
    std::pair<std::uint64_t, std::uint64_t> ids;
    Entity a;
    Entity b;
    Overlap overlap;
    float fraction = 1;
    Vec2 point{0};
    /// Whether a solid stopped one of them. Such a contact lasts while they stay within a slop of each other.
    bool isResting = false;
    /// The `Body::piece` of a resting contact with a static.
    std::uint64_t piece = 0;
};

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

/// Where a solid deflected a body: at what fraction of the step, and where the first point of its shape then was.
struct Waypoint {
    float fraction = 0;
    Vec2 point{0};
};

/// By body id, the waypoints of each fast body whose path in this step was not straight.
using Waypoints = std::map<std::uint64_t, std::vector<Waypoint>>;

} // namespace weft::detail
