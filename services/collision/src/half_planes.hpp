// The point nearest to a desired one that some straight walls allow. It is where a body rests in a corner of any angle.
#pragma once

#include <weft/core/precise.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <span>

namespace weft::detail {

/// The points that go at most `limit` along a unit normal.
struct HalfPlane {
    PreciseVec2 normal{0};
    double limit = 0;

    /// How far a point lies outside it; negative inside.
    [[nodiscard]] double excessOf(PreciseVec2 point) const { return glm::dot(normal, point) - limit; }
};

/// The point on the edge of one half-plane that is nearest to `desired` and that the others hold.
[[nodiscard]] inline std::optional<PreciseVec2> nearestOnEdge(const HalfPlane& edge, std::span<const HalfPlane> others,
                                                              PreciseVec2 desired, double slack) {
    const PreciseVec2 base = edge.normal * edge.limit;
    const PreciseVec2 along(-edge.normal.y, edge.normal.x);
    const PreciseVec2 foot = base + along * glm::dot(desired, along);
    if (std::ranges::all_of(others, [&](const HalfPlane& other) { return other.excessOf(foot) <= slack; })) {
        return foot;
    }
    double low = std::numeric_limits<double>::lowest();
    double high = std::numeric_limits<double>::max();
    for (const HalfPlane& other : others) {
        const double room = -other.excessOf(base);
        const double gain = glm::dot(along, other.normal);
        if (gain > 1e-9) {
            high = std::min(high, room / gain);
        } else if (gain < -1e-9) {
            low = std::max(low, room / gain);
        } else if (room < -slack) {
            return std::nullopt;
        }
    }
    return low <= high ? std::optional(base + along * std::clamp(glm::dot(desired, along), low, high)) : std::nullopt;
}

/// The point nearest to `desired` that all the half-planes hold, to within `slack`; nothing if they have none in
/// common.
[[nodiscard]] inline std::optional<PreciseVec2> nearestWithin(std::span<const HalfPlane> planes, PreciseVec2 desired,
                                                              double slack) {
    std::optional<PreciseVec2> nearest = desired;
    // If the answer for the earlier ones lies outside the next, the answer for them all is on its edge.
    for (std::size_t next = 0; nearest && next < planes.size(); ++next) {
        if (planes[next].excessOf(*nearest) > (next == 0 ? 0 : slack)) {
            nearest = nearestOnEdge(planes[next], planes.first(next), desired, slack);
        }
    }
    return nearest;
}

} // namespace weft::detail
