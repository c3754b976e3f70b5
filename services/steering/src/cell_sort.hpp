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

} // namespace weft::detail
