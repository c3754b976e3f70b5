#pragma once

#include <weft/navigation/navigation_grid.hpp>

#include <atomic>

namespace weft::detail {

/// A cell from which a goal is reached in a straight line.
struct Seed {
    std::uint32_t index = 0;
    /// What that line costs, in cells, if it leaves the grid; otherwise 0.
    float cost = 0;
    std::size_t goal = 0;

    friend auto operator<=>(const Seed&, const Seed&) = default;
};

/// The least cost from each cell of a grid to some seeds. It depends on nothing else, so it serves for as long as the
/// goals stay in their cells.
class Wavefront {
public:
    /// The seeds are sorted, and each has a cell of its own.
    Wavefront(std::shared_ptr<const NavigationGrid> grid, std::vector<Seed> seeds);

    [[nodiscard]] const NavigationGrid& grid() const { return *grid_; }
    [[nodiscard]] const std::vector<Seed>& seeds() const { return seeds_; }
    [[nodiscard]] bool reaches(std::uint32_t index) const { return costs_[index] != kUnreachable; }
    /// The cost and the length of the way from a cell that it reaches, both in cells.
    [[nodiscard]] float costAt(std::uint32_t index) const { return costs_[index] + base_; }
    [[nodiscard]] float lengthAt(std::uint32_t index) const {
        return (lengths_.empty() ? costs_ : lengths_)[index] + base_;
    }
    /// The seed, if the way ends at this cell.
    [[nodiscard]] const Seed* seedAt(std::uint32_t index) const;
    /// The next cell of the way; at its end, the same.
    [[nodiscard]] std::uint32_t after(std::uint32_t index) const;
    /// A cell far along the way, to which the walker can go straight. It is worked out when it is first asked for.
    [[nodiscard]] GridCell lookAheadFrom(GridCell cell) const;

private:
    static constexpr float kUnreachable = std::numeric_limits<float>::infinity();

    template <bool HasCosts>
    void spread();
    [[nodiscard]] GridCell findLookAhead(GridCell cell) const;

    std::shared_ptr<const NavigationGrid> grid_;
    std::vector<Seed> seeds_;
    /// The least cost of a seed, which is left out of the others so that a far goal costs no precision.
    float base_ = kUnreachable;
    float lastSeedCost_ = 0;
    std::vector<float> costs_;
    /// By cell, as `costs_` is; empty if all ground is plain.
    std::vector<float> lengths_;
    /// By cell, the offset that `lookAheadFrom` gives, or 0 if unknown. Threads that race for one write the same value.
    mutable std::vector<std::atomic<std::uint16_t>> lookAheads_;
};

} // namespace weft::detail
