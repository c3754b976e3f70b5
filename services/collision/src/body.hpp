#pragma once

#include <weft/collision/group_rule.hpp>
#include <weft/collision/pixel_mask.hpp>
#include <weft/core/entity.hpp>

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

/// Where a solid deflected a body: at what fraction of the step, and where the first point of its shape then was.
struct Waypoint {
    float fraction = 0;
    Vec2 point{0};
};

/// By body id, the waypoints of each fast body whose path in this step was not straight.
using Waypoints = std::map<std::uint64_t, std::vector<Waypoint>>;

} // namespace weft::detail
