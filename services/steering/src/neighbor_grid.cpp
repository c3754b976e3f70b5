#include "neighbor_grid.hpp"

#include <algorithm>
#include <bit>

namespace weft::detail {
namespace {

constexpr std::array<double, 3> kCellsInRange{4, 1, 1};

std::size_t mostCellsFor(std::size_t count) {
    return 2 * count + 64;
}

template <class Element>
void reserveWithGrowth(std::vector<Element>& elements, std::size_t count) {
    if (count > elements.capacity()) {
        elements.reserve(std::max(count, elements.capacity() * 3 / 2));
    }
}

/// Calls `use` with each index from `end` down to `begin` whose cell lies in a band, which `range` reaches into.
template <class Use>
void forEachInBand(const std::uint32_t* cells, std::uint32_t begin, std::uint32_t end, CellRange range, CellRange band,
                   const Use& use) {
    if (range.least >= band.least && range.most <= band.most) {
#pragma GCC unroll 4
        for (std::uint32_t index = end; index > begin; --index) {
            use(index - 1);
        }
        return;
    }
    // Listing them first takes no branch, which here would often be mispredicted.
    std::array<std::uint32_t, Tile::kSize> inside; // NOLINT(*-member-init): each is written before it is read.
    std::size_t count = 0;
    for (std::uint32_t index = end; index > begin; --index) {
        inside[count] = index - 1;
        count += cells[index - 1] - band.least <= band.most - band.least ? 1U : 0U;
    }
    std::for_each_n(inside.begin(), count, use);
}

} // namespace

void CellSort::reserve(std::size_t count, std::size_t cellCount) {
    reserveWithGrowth(cells_, count + kPadding);
    reserveWithGrowth(tiles_, count / Tile::kSize + 1);
    reserveWithGrowth(starts_, cellCount + 1);
    reserveWithGrowth(order_, count);
}

bool CellSort::cutInto(std::size_t bands, std::uint32_t cellCount) {
    for (std::size_t band = 1; band < bands; ++band) {
        const CellRange tile = tiles_[band * tiles_.size() / bands];
        edges_.at(band) = std::max(edges_.at(band - 1), (tile.least + tile.most) / 2);
    }
    edges_.at(bands) = cellCount;
    std::size_t readAgain = 0;
    std::size_t next = 1;
    for (const CellRange tile : tiles_) {
        // The first edge above a tile is mostly the same as for the tile before.
        for (; edges_[next - 1] > tile.least; --next) {
        }
        for (; edges_[next] <= tile.least; ++next) {
        }
        for (std::size_t edge = next; edges_[edge] <= tile.most; ++edge) {
            ++readAgain;
        }
        if (readAgain > tiles_.size() / 6) {
            return false;
        }
    }
    return true;
}

void CellSort::sortBand(std::uint32_t firstCell, std::uint32_t endCell) {
    const std::uint32_t* cells = cells_.data();
    std::uint32_t* starts = starts_.data();
    std::uint32_t* order = order_.data();
    const CellRange band{firstCell, endCell - 1};
    const auto count = static_cast<std::uint32_t>(order_.size());
    const auto forEachTile = [&](const auto& use) {
        for (std::size_t tile = tiles_.size(); tile-- > 0;) {
            const auto begin = static_cast<std::uint32_t>(tile * Tile::kSize);
            use(tiles_[tile], begin, std::min(begin + std::uint32_t{Tile::kSize}, count));
        }
    };
    const auto forEachAgent = [&](const auto& use) {
        forEachTile([&](CellRange range, std::uint32_t begin, std::uint32_t end) {
            if (range.most >= band.least && range.least <= band.most) {
                forEachInBand(cells, begin, end, range, band, use);
            }
        });
    };

    std::uint32_t total = 0;
    forEachTile([&](CellRange range, std::uint32_t begin, std::uint32_t end) {
        if (range.most < firstCell) {
            total += end - begin;
        } else if (range.least < firstCell) {
            total += static_cast<std::uint32_t>(
                std::count_if(cells + begin, cells + end, [=](std::uint32_t cell) { return cell < firstCell; }));
        }
    });
    std::fill(starts + firstCell, starts + endCell, 0);
    forEachAgent([=](std::uint32_t index) { ++starts[cells[index]]; });
#pragma GCC unroll 8
    for (std::size_t cell = firstCell; cell < endCell; ++cell) {
        total += starts[cell];
        starts[cell] = total;
    }
    // Each cell is filled from its end, which leaves its start in the table.
    forEachAgent([=](std::uint32_t index) { order[--starts[cells[index]]] = index; });
}

void CellSort::sort(Axes<const float> positions, std::size_t count, const Lattice& lattice, const Kernels& kernels,
                    Workers& workers) {
    const auto cellCount = static_cast<std::uint32_t>(lattice.size[0] * lattice.size[1] * lattice.size[2]);
    cells_.resize(count + kPadding);
    tiles_.resize((count + Tile::kSize - 1) / Tile::kSize);
    starts_.resize(cellCount + 1);
    starts_.back() = static_cast<std::uint32_t>(count);
    order_.resize(count);
    forEachBlock(workers, count, kStreamingGrain, [&](std::size_t begin, std::size_t end) {
        for (; begin < end; begin += Tile::kSize) {
            tiles_[begin / Tile::kSize] =
                kernels.cells(lattice, positions, begin, std::min(begin + Tile::kSize, end), cells_.data());
        }
    });
    std::size_t bands = std::clamp<std::size_t>(std::bit_floor(count / kStreamingGrain), 1, kMaxBands);
    while (!cutInto(bands, cellCount)) {
        bands /= 2;
    }
    workers.forEachRange(bands, 1, [this](std::size_t begin, std::size_t end) {
        for (std::size_t band = begin; band < end; ++band) {
            if (edges_.at(band) < edges_.at(band + 1)) {
                sortBand(edges_.at(band), edges_.at(band + 1));
            }
        }
    });
}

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
