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
    /// Whether it also limits the finished velocity.
    [[nodiscard]] bool isFirm() const {
        return law == Law::Contain || law == Law::AvoidAgents || law == Law::AvoidSolids;
    }
    [[nodiscard]] bool hasSensor() const { return law != Law::Head && law != Law::Wander && law != Law::Contain; }
    [[nodiscard]] bool hasFieldOfView() const { return hasSensor() && !isFollowing; }
    /// The element that gives one of its inputs.
    [[nodiscard]] std::string inputElement() const;
};

[[nodiscard]] const DesireTraits& traitsOf(DesireType type);

/// Throws unless a value is in a range.
void requireRange(const Location& where, std::string_view name, double value, double least,
                  double most = kMaxMagnitude);

} // namespace weft::detail
