#include "neighbor_grid.hpp"

#include <algorithm>
#include <bit>

namespace weft::detail {
namespace {

constexpr std::array<double, 3> kCellsInRange{4, 1, 1};

std::size_t mostCellsFor(std::size_t count) {
    return 2 * count + 64;
}

} // namespace

Lattice latticeFor(const AgentBounds& bounds, std::size_t count, float range, int dimensions) {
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

void NeighborGrid::build(const Agents& agents, const Lattice& lattice, int dimensions, Contents contents,
                         const Compute& compute) {
    const Kernels& kernels = kernelsFor(compute.simd, dimensions);
    const std::size_t count = contents.only ? contents.only->size() : agents.size();
    const auto axes = static_cast<std::size_t>(dimensions);
    const Axes<const float> positions = axesOf(agents.positions());
    const Axes<const float> velocities = axesOf(agents.velocities());
    // The table's size follows the crowd's bounds. Reserving the most that it can be keeps later steps from allocating.
    sort_.reserve(agents.size(), mostCellsFor(agents.size()));
    sortedCells_.resize(agents.size());
    radius_.resize(contents.radii ? agents.size() : 0);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        position_.at(axis).resize(agents.size() + kPadding);
        velocity_.at(axis).resize(contents.velocities ? agents.size() : 0);
    }

    if (contents.only) {
        for (std::size_t axis = 0; axis < axes; ++axis) {
            gather(positions.at(axis), contents.only->data(), count, position_.at(axis).data());
        }
    }
    sort_.sort(contents.only ? sorted().position : positions, count, lattice, kernels, compute.workers);
    order_ = sort_.order();
    if (contents.only) {
        orderOfSome_.resize(agents.size());
        gather(contents.only->data(), order_.data(), count, orderOfSome_.data());
        order_ = std::span(orderOfSome_).first(count);
    }
    forEachBlock(compute.workers, count, kStreamingGrain, [&](std::size_t begin, std::size_t end) {
        const auto copy = [&](const float* from, std::vector<float>& to) {
            if (!to.empty()) {
                gather(from, order_.data() + begin, end - begin, to.data() + begin);
            }
        };
        gather(sort_.cells(), sort_.order().data() + begin, end - begin, sortedCells_.data() + begin);
        copy(agents.radii().data(), radius_);
        for (std::size_t axis = 0; axis < axes; ++axis) {
            copy(positions.at(axis), position_.at(axis));
            copy(velocities.at(axis), velocity_.at(axis));
        }
    });
}

SortedAgents NeighborGrid::sorted() const {
    return {sort_.starts(),
            {position_[0].data(), position_[1].data(), position_[2].data()},
            {velocity_[0].data(), velocity_[1].data(), velocity_[2].data()},
            radius_.data()};
}

} // namespace weft::detail
