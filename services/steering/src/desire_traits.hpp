#pragma once

#include "kernels.hpp"

namespace weft::detail {

/// What a type of desire takes its targets from.
enum class Inputs { None, Points, Curves, Surfaces };

/// What sets one type of desire apart.
struct DesireTraits {
    std::string_view name;
    Law law;
    Inputs inputs = Inputs::None;
    bool isFollowing = false;

    [[nodiscard]] bool isFlocking() const { return law == Law::Align || law == Law::Cohere || law == Law::Separate; }
    [[nodiscard]] bool seesAgents() const { return isFlocking() || law == Law::AvoidAgents; }
    /// Whether the desire also limits the finished velocity.
    [[nodiscard]] bool isConstraint() const {
        return law == Law::Contain || law == Law::AvoidAgents || law == Law::AvoidSolids;
    }
    [[nodiscard]] bool hasSensor() const { return law != Law::Head && law != Law::Wander && law != Law::Contain; }
    [[nodiscard]] bool hasFieldOfView() const { return hasSensor() && !isFollowing; }
    /// The element that gives one of its inputs.
    [[nodiscard]] std::string inputElement() const;
};

[[nodiscard]] const DesireTraits& traitsOf(DesireType type);

/// Calls `visit(name, field)` for each field that the desire's type reads.
template <class AnyDesire, class Visit>
void forEachSetting(AnyDesire& desire, const Visit& visit) {
    const DesireTraits& traits = traitsOf(desire.type);
    const auto visitIf = [&visit](bool applies, std::string_view name, auto& field) {
        if (applies) {
            visit(name, field);
        }
    };
    visit("Weight", desire.weight);
    visit("MaxForce", desire.maxForce);
    visitIf(!traits.isConstraint(), "DesiredSpeed", desire.desiredSpeed);
    visitIf(traits.isConstraint(), "TimeHorizon", desire.timeHorizon);
    visitIf(traits.hasSensor(), "SensorRange", desire.sensorRange);
    visitIf(traits.hasFieldOfView(), "SensorAngle", desire.sensorAngle);
    visitIf(traits.isFlocking(), "MaxNeighbors", desire.maxNeighbors);
    visitIf(traits.law == Law::Arrive, "StoppingRange", desire.stoppingRange);
    visitIf(traits.law == Law::Arrive || traits.isFollowing, "TargetRadius", desire.targetRadius);
    visitIf(traits.isFollowing, "Tolerance", desire.tolerance);
    visitIf(traits.law == Law::Head, "HeadingDirection", desire.headingDirection);
    visitIf(traits.law == Law::Wander, "TurnRate", desire.turnRate);
    visitIf(traits.law == Law::Contain, "Center", desire.center);
    visitIf(traits.law == Law::Contain, "Size", desire.size);
    visit("Priority", desire.priority);
    visit("Inverse", desire.isInverse);
}

/// Throws unless a value is in a range.
void requireRange(const Location& where, std::string_view name, double value, double least,
                  double most = kMaxMagnitude);

} // namespace weft::detail
