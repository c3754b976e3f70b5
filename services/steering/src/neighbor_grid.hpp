#pragma once

#include "cell_sort.hpp"

namespace weft::detail {

/// The lattice for so many agents in a box, of whom none sees farther than `range`.
[[nodiscard]] Lattice latticeFor(const AgentBounds& bounds, std::size_t count, float range, int dimensions);

/// A copy of a group's positions and velocities, sorted by cell. Within a cell they keep their order.
class NeighborGrid {
public:
    /// What is copied beside the positions, and of whom.
    struct Contents {
        bool velocities = false;
        bool radii = false;
        /// The indices of the only agents to take; by default, all.
        std::optional<std::span<const std::uint32_t>> only;
    };

    /// `dimensions` are those of the group that looks.
    void build(const Agents& agents, const Lattice& lattice, int dimensions, Contents contents, const Compute& compute);

    [[nodiscard]] SortedAgents sorted() const;
    /// The index of each sorted agent.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
    /// The cell of each sorted agent.
    [[nodiscard]] const std::uint32_t* cells() const { return sortedCells_.data(); }

private:
    CellSort sort_;
    std::span<const std::uint32_t> order_;
    /// What `order_` shows when only some agents are taken.
    std::vector<std::uint32_t> orderOfSome_;
    std::vector<std::uint32_t> sortedCells_;
    std::array<std::vector<float>, 3> position_;
    std::array<std::vector<float>, 3> velocity_;
    std::vector<float> radius_;
};

/// Copies `from[order[i]]` to `to[i]`.
template <class T>
void gather(const T* from, const std::uint32_t* order, std::size_t count, T* to) {
#pragma GCC unroll 8
    for (std::size_t index = 0; index < count; ++index) {
        to[index] = from[order[index]];
    }
}

} // namespace weft::detail
