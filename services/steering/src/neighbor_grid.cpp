#include "neighbor_grid.hpp"

#include <algorithm>
#include <bit>

namespace weft::detail {
namespace {

constexpr std::size_t kSortingGrain = 4096;
constexpr std::array<double, 3> kCellsInRange{4, 1, 1};

std::size_t mostCellsFor(std::size_t count) {
    return 2 * count + 64;
}

} // namespace

Lattice latticeFor(const Bounds& bounds, std::size_t count, float range, int dimensions) {
    Lattice lattice;
    // The margin covers the rounding of the kernels' own test of distance.
    const double width = std::max(range * 1.0001, 1e-9);
    for (int axis = 0; axis < dimensions; ++axis) {
        const auto at = static_cast<std::size_t>(axis);
        lattice.origin.at(at) = bounds.min[axis];
        lattice.cellsPerUnit.at(at) = kCellsInRange.at(at) / width;
        const double cells = (double{bounds.max[axis]} - bounds.min[axis]) * lattice.cellsPerUnit.at(at);
        lattice.size.at(at) = cells > 0 ? static_cast<std::int32_t>(std::min(cells, 0x1p28)) + 1 : 1;
    }
    auto& size = lattice.size;
    while (1.0 * size[0] * size[1] * size[2] > static_cast<double>(mostCellsFor(count))) {
        const std::array extents{size[0] / kCellsInRange[0], size[1] / kCellsInRange[1], size[2] / kCellsInRange[2]};
        std::int32_t& longest = size.at(static_cast<std::size_t>(std::ranges::max_element(extents) - extents.begin()));
        longest = static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(longest)) / 2);
        lattice.isFolded = true;
    }
    std::ranges::transform(size, lattice.foldMask.begin(), [](std::int32_t cells) {
        return static_cast<std::int32_t>(2 * std::bit_ceil(static_cast<std::uint32_t>(cells)) - 1);
    });
    return lattice;
}

void NeighborGrid::sort(std::size_t count, std::size_t cellCount) {
    // The table's size follows the crowd's bounds. Reserving the most that it can be keeps later steps from allocating.
    if (const std::size_t most = std::max(mostCellsFor(count), cellCount) + 2; most > starts_.capacity()) {
        starts_.reserve(std::max(most, starts_.capacity() * 3 / 2));
    }
    starts_.assign(cellCount + 2, 0);
    const std::uint32_t* cells = cells_.data();
    std::uint32_t* starts = starts_.data();
    std::uint32_t* order = order_.data();
    // Counts lie two places on, so that handing out places leaves each cell's start where it belongs.
    for (std::size_t index = 0; index < count; ++index) {
        ++starts[cells[index] + 2];
    }
    std::uint32_t total = 0;
#pragma GCC unroll 8
    for (std::size_t cell = 2; cell < cellCount + 2; ++cell) {
        total += starts[cell];
        starts[cell] = total;
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        order[starts[cells[index] + 1]++] = index;
    }
}

void NeighborGrid::build(const Agents& agents, const Lattice& lattice, int dimensions, Wants wants,
                         const Compute& compute) {
    const Kernels& kernels = kernelsFor(compute.simd, dimensions);
    const std::size_t count = agents.size();
    const auto axes = static_cast<std::size_t>(dimensions);
    const Axes<const float> positions = axesOf(agents.positions());
    const Axes<const float> velocities = axesOf(agents.velocities());
    cells_.resize(count + kPadding);
    order_.resize(count);
    sortedCells_.resize(count);
    radius_.resize(wants.radii ? count : 0);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        position_.at(axis).resize(count);
        velocity_.at(axis).resize(wants.velocities ? count : 0);
    }

    forEachBlock(compute.workers, count, 4 * kSortingGrain, [&](std::size_t begin, std::size_t end) {
        kernels.cells(lattice, positions, begin, end, cells_.data());
    });
    const int cellCount = lattice.size[0] * lattice.size[1] * lattice.size[2];
    sort(count, static_cast<std::size_t>(cellCount));
    forEachBlock(compute.workers, count, kSortingGrain, [&](std::size_t begin, std::size_t end) {
        const auto copy = [&](const auto* from, auto& to) {
            if (!to.empty()) {
                gather(from, order_.data() + begin, end - begin, to.data() + begin);
            }
        };
        copy(cells_.data(), sortedCells_);
        copy(agents.radii().data(), radius_);
        for (std::size_t axis = 0; axis < axes; ++axis) {
            copy(positions.at(axis), position_.at(axis));
            copy(velocities.at(axis), velocity_.at(axis));
        }
    });
}

SortedAgents NeighborGrid::sorted() const {
    return {starts_.data(),
            {position_[0].data(), position_[1].data(), position_[2].data()},
            {velocity_[0].data(), velocity_[1].data(), velocity_[2].data()},
            radius_.data()};
}

} // namespace weft::detail
