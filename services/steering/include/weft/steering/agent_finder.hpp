#pragma once

#include <weft/steering/agents.hpp>
#include <weft/steering/compute.hpp>

#include <functional>
#include <memory>

namespace weft {

/// Finds agents by place, where they were at the last `update`. Distances are between centres.
class AgentFinder {
public:
    /// Says whether an agent counts.
    using Filter = std::function<bool(AgentId)>;

    AgentFinder();
    AgentFinder(const AgentFinder&) = delete;
    AgentFinder& operator=(const AgentFinder&) = delete;
    ~AgentFinder();

    /// Notes where the agents are.
    void update(const Agents& agents, const Compute& compute);
    /// The agents within a distance of a point, by id.
    [[nodiscard]] std::vector<AgentId> within(Vec3 point, float distance) const;
    /// The nearest agent within a distance of a point; of two as near, the one with the lower id.
    [[nodiscard]] std::optional<AgentId> nearest(Vec3 point, float distance, const Filter& counts = {}) const;

private:
    /// Keeps the private grid and the kernels out of a public header.
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
