#pragma once

#include "neighbor_grid.hpp"

namespace weft::detail {

/// Spares a thin crowd the sorting of agents that are alone. A survey lists those with another within their range plus
/// a margin. Until some agent has moved half that margin, none of the rest can have a neighbour, so nothing is missed.
class Encounters {
public:
    /// What one step asks.
    struct Question {
        AgentBounds bounds;
        float range = 0;
        /// The farthest that an agent goes in a step.
        float stride = 0;
    };

    /// The indices of the agents that may see another; nothing where that is too many for a list to pay. A survey
    /// uses the grid.
    [[nodiscard]] std::optional<std::span<const std::uint32_t>> find(const Agents& agents, const Question& question,
                                                                     NeighborGrid& grid, const Compute& compute);

private:
    [[nodiscard]] bool stillHolds(const Agents& agents, const Compute& compute) const;
    void survey(const Agents& agents, const Question& question, NeighborGrid& grid, const Compute& compute);

    /// Where each agent was at the survey.
    std::array<std::vector<float>, 3> anchors_;
    std::vector<std::uint8_t> hasCompany_;
    std::vector<std::uint32_t> listed_;
    /// 0 while there is no list.
    float margin_ = 0;
    std::uint64_t revision_ = 0;
    int dimensions_ = 0;
    /// The steps that the list has served, and those to wait before another survey.
    int age_ = 0;
    int wait_ = 0;
    bool wasLastBrief_ = false;
};

} // namespace weft::detail
