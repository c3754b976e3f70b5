#pragma once

#include "neighbor_grid.hpp"

namespace weft::detail {

/// Spares a sparse crowd the sorting of agents that are alone. It lists those with another within their range plus a
/// margin. Until some agent has moved half that margin, none of the rest can have a neighbour, so nothing is missed.
/// It is state, since a group is reordered only in steps that use no list.
class VerletList {
public:
    /// The group and its sensors in one step.
    struct Query {
        AgentBounds bounds;
        float range = 0;
        /// The farthest that an agent goes in a step.
        float stride = 0;
    };

    /// The indices of the agents that may see another; nothing where that is too many for a list to pay. A rebuild
    /// uses the grid.
    [[nodiscard]] std::optional<std::span<const std::uint32_t>> find(const Agents& agents, const Query& query,
                                                                     NeighborGrid& grid, const Compute& compute);

private:
    [[nodiscard]] bool isStillValid(const Agents& agents, const Compute& compute) const;
    void rebuild(const Agents& agents, const Query& query, NeighborGrid& grid, const Compute& compute);

    /// Where each agent was at the last rebuild.
    std::array<std::vector<float>, 3> listedPositions_;
    std::vector<std::uint8_t> hasNeighbor_;
    std::vector<std::uint32_t> listed_;
    /// 0 while there is no list.
    float margin_ = 0;
    std::uint64_t revision_ = 0;
    int dimensions_ = 0;
    /// The steps that the list has served, and those to wait before another rebuild.
    int age_ = 0;
    int wait_ = 0;
    bool wasLastShortLived_ = false;
};

} // namespace weft::detail
