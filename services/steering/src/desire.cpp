#include "desire_traits.hpp"

#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace detail {
namespace {

constexpr auto kDesireTraits = std::to_array<DesireTraits>({
    {"HeadDirection", Law::Head},
    {"PointSeek", Law::Seek, Inputs::Points},
    {"CurveSeek", Law::Seek, Inputs::Curves},
    {"SurfaceSeek", Law::Seek, Inputs::Surfaces},
    {"PointMothSeek", Law::Moth, Inputs::Points},
    {"CurveMothSeek", Law::Moth, Inputs::Curves},
    {"SurfaceMothSeek", Law::Moth, Inputs::Surfaces},
    {"PointArrival", Law::Arrive, Inputs::Points},
    {"CurveArrival", Law::Arrive, Inputs::Curves},
    {"SurfaceArrival", Law::Arrive, Inputs::Surfaces},
    {"CurveFollowing", Law::Seek, Inputs::Curves, true},
    {"SurfaceFollowing", Law::Seek, Inputs::Surfaces, true},
    {"NeighborAlignment", Law::Align},
    {"NeighborCohesion", Law::Cohere},
    {"NeighborSeparation", Law::Separate},
    {"Wander", Law::Wander},
    {"Pursue", Law::Pursue, Inputs::Points},
    {"Contain", Law::Contain},
    {"AvoidObstacles", Law::AvoidSolids},
    {"AvoidAgents", Law::AvoidAgents},
    {"Navigate", Law::Arrive, Inputs::Points},
});

void validateInputs(const Desire& desire) {
    const DesireTraits& traits = traitsOf(desire.type);
    if (traits.inputs == Inputs::None) {
        return;
    }
    const std::size_t count =
        traits.inputs == Inputs::Points ? desire.points.size() : desire.shapes.size() + desire.entityCurves.size();
    if (count == 0) {
        throw Error(desire.where, fmt::format("{} has no target", traits.name),
                    fmt::format("put a <{}> inside it", traits.inputElement()));
    }
    if (desire.inputIndex && *desire.inputIndex >= count) {
        throw Error(desire.where,
                    fmt::format("InputIndex is {}, but the inputs are 0 to {}", *desire.inputIndex, count - 1));
    }
    const auto isOfOtherKind = [&](const Nurbs& shape) {
        return shape.isSurface() != (traits.inputs == Inputs::Surfaces);
    };
    if (std::ranges::any_of(desire.shapes, isOfOtherKind) ||
        (!desire.entityCurves.empty() && traits.inputs != Inputs::Curves)) {
        throw Error(desire.where, fmt::format("each input of {} must be a {}", traits.name, traits.inputElement()));
    }
    for (const EntityCurve& curve : desire.entityCurves) {
        requireRange(curve.where, "Degree", curve.degree, 1, Nurbs::kMaxDegree);
    }
    for (const PointTarget& point : desire.points) {
        for (int axis = 0; axis < 3; ++axis) {
            requireRange(point.where, "Position", point.position[axis], -kMaxMagnitude);
        }
    }
}

} // namespace

const DesireTraits& traitsOf(DesireType type) {
    return kDesireTraits.at(static_cast<std::size_t>(type));
}

std::string DesireTraits::inputElement() const {
    return std::array{"", "Point", "Curve", "Surface"}.at(static_cast<std::size_t>(inputs));
}

void requireRange(const Location& where, std::string_view name, double value, double least, double most) {
    if (!(value >= least && value <= most)) { // NOLINT(readability-simplify-boolean-expr): it catches NaN.
        throw Error(where, fmt::format("{} must be from {:g} to {:g}, not {:g}", name, least, most, value));
    }
}

} // namespace detail

const std::vector<std::string>& desireNames() {
    static const std::vector<std::string> names =
        detail::collectNames(detail::kDesireTraits, &detail::DesireTraits::name);
    return names;
}

void Desire::validate() const {
    using detail::requireRange;
    const auto requireLimit = [this](std::string_view name, float value) {
        requireRange(where, name, value == kUnlimited ? 0 : value, 0);
    };
    requireLimit("MaxForce", maxForce);
    requireLimit("DesiredSpeed", desiredSpeed);
    requireRange(where, "Weight", weight, 0, 1e6);
    requireRange(where, "SensorRange", sensorRange.value_or(0), 0);
    requireRange(where, "SensorAngle", sensorAngle.value_or(Angle()).inDegrees(), 0, 360);
    requireRange(where, "Tolerance", tolerance, 0);
    requireRange(where, "StoppingRange", stoppingRange, 0);
    requireRange(where, "TargetRadius", targetRadius, 0);
    requireRange(where, "TimeHorizon", timeHorizon, 1e-3, 1e3);
    requireRange(where, "TurnRate", turnRate.inDegrees(), 0, 1e6);
    for (int axis = 0; axis < 3; ++axis) {
        requireRange(where, "HeadingDirection", headingDirection[axis], -kMaxMagnitude);
        requireRange(where, "Center", center[axis], -kMaxMagnitude);
        requireRange(where, "Size", size[axis], 0);
    }
    if (type == DesireType::Contain && size == Vec3(0)) {
        throw Error(where, "Contain has no box", R"(give its full extents, such as Size="800, 600, 0")");
    }
    detail::validateInputs(*this);
}

} // namespace weft
