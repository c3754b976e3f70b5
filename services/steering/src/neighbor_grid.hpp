#pragma once

#include "kernels.hpp"

namespace weft::detail {

/// A stable counting sort of agents by cell, on several threads.
///
/// The cells are cut into bands, and each band is sorted alone from the tiles that reach into it. A large group is kept
/// nearly in order, so few tiles are read twice; the less order there is, the fewer bands there are, down to one. A
/// stable sort has only one result, so the bands cannot change it.
class CellSort {
public:
    /// Keeps later sorts of so many agents and cells from allocating.
    void reserve(std::size_t count, std::size_t cellCount);
    /// Sorts the first `count` of these positions.
    void sort(Axes<const float> positions, std::size_t count, const Lattice& lattice, const Kernels& kernels,
              Workers& workers);

    /// The cell of each agent, unsorted.
    [[nodiscard]] const std::uint32_t* cells() const { return cells_.data(); }
    /// Where each cell's agents start, and after them the count.
    [[nodiscard]] const std::uint32_t* starts() const { return starts_.data(); }
    /// The index of each sorted agent.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

private:
    static constexpr std::size_t kMaxBands = 64;

    /// Sets `edges_`, and says whether so many bands read few enough tiles twice.
    [[nodiscard]] bool cutInto(std::size_t bands, std::uint32_t cellCount);
    void sortBand(std::uint32_t firstCell, std::uint32_t endCell);

    std::vector<std::uint32_t> cells_;
    std::vector<CellRange> tiles_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> order_;
    /// The first cell of each band, and after them the count.
    std::array<std::uint32_t, kMaxBands + 1> edges_{};
};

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
