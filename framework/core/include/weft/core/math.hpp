// Vectors and the plane's transforms. Y is up, and angles turn counter-clockwise.
#pragma once

#include <weft/core/exact_math.hpp>

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/geometric.hpp>

namespace weft {

/// A point or direction in the plane.
using Vec2 = glm::vec2;
/// A point or direction in space.
using Vec3 = glm::vec3;

/// The unit vector at `angle` from the x axis.
[[nodiscard]] inline Vec2 directionOf(Angle angle) {
    return {static_cast<float>(exact::cos(angle)), static_cast<float>(exact::sin(angle))};
}

/// The angle from the x axis to `direction`.
[[nodiscard]] inline Angle angleOf(Vec2 direction) {
    return exact::atan2(direction.y, direction.x);
}

/// `vector` turned a quarter turn counter-clockwise.
[[nodiscard]] inline Vec2 perpendicular(Vec2 vector) {
    return {-vector.y, vector.x};
}

/// `vector` turned by `angle`.
[[nodiscard]] inline Vec2 rotated(Vec2 vector, Angle angle) {
    if (angle == Angle()) {
        return vector;
    }
    const Vec2 axis = directionOf(angle);
    return axis * vector.x + perpendicular(axis) * vector.y;
}

/// `vector` with length 1, or `fallback` if it has no direction.
template <class Vector>
[[nodiscard]] Vector unitOr(Vector vector, Vector fallback) {
    const float length = glm::length(vector);
    return length > 0 ? vector / length : fallback;
}

/// `vector`, shortened if it is longer than `limit`.
template <class Vector>
[[nodiscard]] Vector limited(Vector vector, float limit) {
    const float length = glm::length(vector);
    return length > limit ? vector * (limit / length) : vector;
}

/// Where something stands: it is scaled, then turned in the plane, then moved.
struct Placement {
    Vec3 position{0};
    Angle rotation;
    float scale = 1;

    /// How far its axes are turned in the plane. A negative scale is a half turn.
    [[nodiscard]] Angle turn() const { return scale < 0 ? rotation + Angle::degrees(180) : rotation; }
    /// A point of this space, in the space around it.
    [[nodiscard]] Vec3 apply(Vec3 local) const {
        return position + Vec3(rotated(Vec2(local), rotation), local.z) * scale;
    }
    /// A placement in this space, in the space around it.
    [[nodiscard]] Placement apply(const Placement& local) const {
        return {apply(local.position), rotation + local.rotation, scale * local.scale};
    }
    /// A point of the space around, in this space. At scale 0 every point maps to the origin.
    [[nodiscard]] Vec3 toLocal(Vec3 outer) const {
        const Vec3 offset = outer - position;
        return scale == 0 ? Vec3(0) : Vec3(rotated(Vec2(offset), -rotation), offset.z) / scale;
    }
};

} // namespace weft
