#pragma once

#include <weft/navigation/grid_cells.hpp>

namespace weft::detail {

/// Finds a cheapest run of cells by A*. It first tries jump point search on the rows of bits, which visits only the
/// cells at which a shortest path may turn, and goes cell by cell only if costs could make another run cheaper.
class CellSearch {
public:
    /// Sets `run` to every cell from `start` to `goal`, which are open, and says whether there is such a run.
    [[nodiscard]] bool find(const GridCells& grid, GridCell start, GridCell goal, std::vector<GridCell>& run);

private:
    struct Node {
        float cost = 0;
        std::uint32_t parent = 0;
        /// The node is open if this is `generation_`, and closed if this is one more.
        std::uint32_t generation = 0;
    };

    /// With `jumps`, it takes all ground to be plain.
    [[nodiscard]] bool search(GridCell start, bool jumps, std::vector<GridCell>& run);
    void relax(GridCell cell, std::uint32_t parent, float cost);
    void addNeighbors(std::uint32_t index);
    void addJumps(std::uint32_t index);
    /// These relax the jump points that lie one way from a cell, which is itself straight or diagonal from `parent`.
    void jumpStraight(GridCell from, int axis, int way, std::uint32_t parent, float cost);
    void jumpDiagonally(std::uint32_t parent, std::size_t step);

    const GridCells* grid_ = nullptr;
    GridCell goal_{0};
    float leastCost_ = 1;
    std::vector<Node> nodes_;
    std::uint32_t generation_ = 0;
    /// A heap of estimates, in the high half, and indices.
    std::vector<std::uint64_t> open_;
};

} // namespace weft::detail
