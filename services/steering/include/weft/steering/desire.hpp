// What agents want. docs/steering.md gives each desire's force.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/steering/nurbs.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// The value of a limit that does not apply.
inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();

/// The kinds of desire, as files name them.
enum class DesireType {
    HeadDirection,
    PointSeek,
    CurveSeek,
    SurfaceSeek,
    PointMothSeek,
    CurveMothSeek,
    SurfaceMothSeek,
    PointArrival,
    CurveArrival,
    SurfaceArrival,
    CurveFollowing,
    SurfaceFollowing,
    NeighborAlignment,
    NeighborCohesion,
    NeighborSeparation,
    Wander,
    Pursue,
    Contain,
    AvoidObstacles,
    AvoidAgents,
    Navigate,
};

/// Every type's name, in the order of DesireType.
[[nodiscard]] const std::vector<std::string>& desireNames();

/// Where on its curves or surfaces a desire puts each agent's own target.
enum class SubTargets { Uniform, Knots };

/// A fixed point or, if it has a name, an entity.
struct PointTarget {
    Vec3 position{0};
    std::string entity;
    Location where;
};

/// A curve whose points are those of an entity, such as a polyline of a map.
struct EntityCurve {
    std::string entity;
    /// With too few points for it, the curve has the highest that they allow.
    int degree = 1;
    /// How many of the desire's `shapes` come before it among the inputs.
    std::size_t shapesBefore = 0;
    Location where;
};

/// One desire. Each type reads only the fields that concern it.
struct Desire {
    DesireType type = DesireType::HeadDirection;
    float maxForce = kUnlimited;
    float weight = 1;
    int priority = 0;
    bool isInverse = false;
    /// No agent wants more than its own top speed.
    float desiredSpeed = kUnlimited;
    /// A distance; but for the two Following types, the seconds to look ahead.
    std::optional<float> sensorRange;
    /// The full opening of a cone about the heading.
    std::optional<Angle> sensorAngle;

    std::vector<PointTarget> points;
    /// Curves or surfaces.
    std::vector<Nurbs> shapes;
    std::vector<EntityCurve> entityCurves;
    /// The one point or shape to use; by default, all.
    std::optional<std::uint32_t> inputIndex;
    SubTargets subTargets = SubTargets::Uniform;
    float tolerance = 0.01F;
    float stoppingRange = 0;
    /// How far from its path a follower may stray, or how far from its target an arrival ends.
    float targetRadius = 0;
    Vec3 headingDirection{0};

    /// The group that it looks at; by default, the agent's own.
    std::string group;
    /// The most neighbours that count; 0 is all.
    std::uint32_t maxNeighbors = 0;
    /// The seconds that Contain and the two Avoid types look ahead.
    float timeHorizon = 1;
    /// About the most that Wander turns in a second.
    Angle turnRate = Angle::degrees(120);
    /// Contain's box: its centre and its full extents. An extent of 0 leaves that axis free.
    Vec3 center{0};
    Vec3 size{0};

    Location where;

    /// Throws, with the cause, if a value is out of range or an input is missing.
    void validate() const;
};

} // namespace weft
