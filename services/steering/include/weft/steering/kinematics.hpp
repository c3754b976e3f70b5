// Moving and turning whole groups.
#pragma once

#include <weft/steering/agents.hpp>
#include <weft/steering/compute.hpp>

namespace weft {

/// Which of an agent's velocity and heading sets the other's direction.
enum class AgentLead { Velocity, Heading };

/// Makes headings and velocities agree, holds each agent to its top speed, and moves it for a time, which may be 0.
/// Returns false if some value was not a number or out of range; such an agent is stopped, at a finite place.
/// An agent that is no faster than `creepSpeed` keeps its heading. What rounding drops from a move counts toward the
/// next.
bool advanceAgents(Agents& agents, float seconds, AgentLead lead, const Compute& compute, float creepSpeed = 0);

/// Sets each heading to the unit vector toward a point. An agent on the point keeps its heading.
void headToward(Agents& agents, Vec3 point, const Compute& compute);

/// The smallest box around some points, as its two corners.
struct AgentBounds {
    Vec3 min{0};
    Vec3 max{0};
};

/// The box around the agents' positions; a point at the origin if there are none.
[[nodiscard]] AgentBounds boundsOf(const Agents& agents, Simd simd);

namespace detail {
/// Whether an agent's heading is a unit vector along its velocity, to within rounding, as `advanceAgents` leaves it.
[[nodiscard]] bool isAligned(const Agents& agents, std::size_t index);
/// The same for every agent, with the vector kernels.
[[nodiscard]] bool areAligned(const Agents& agents, const Compute& compute);
} // namespace detail

} // namespace weft
