#include "verlet_list.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::size_t kMinListedCount = 1024;
/// The fewest and the most steps that a list is made to last. A rebuild costs about as much as two steps.
constexpr int kMinAge = 4;
constexpr int kMaxAge = 32;
/// After a rebuild that did not pay, the next waits so many steps.
constexpr int kWait = 128;

/// The widest margin that leaves about four in five agents off the list, if they are spread evenly; or 0.
float marginFor(const Agents& agents, const VerletList::Query& query) {
    constexpr double kMaxExpectedNeighbors = 0.25;
    for (int steps = kMaxAge; steps >= kMinAge && agents.size() >= kMinListedCount; steps /= 2) {
        // The floor gives agents that stand still a margin too.
        const float margin = 2 * static_cast<float>(steps) * std::max(query.stride, query.range / 1024);
        const double reach = query.range + margin;
        double expectedNeighbors =
            static_cast<double>(agents.size()) * std::numbers::pi * (agents.dimensions() == 3 ? 4.0 / 3 : 1);
        for (int axis = 0; axis < agents.dimensions(); ++axis) {
            expectedNeighbors *= reach / (double{query.bounds.max[axis]} - query.bounds.min[axis] + 2 * reach);
        }
        if (expectedNeighbors <= kMaxExpectedNeighbors) {
            return margin;
        }
    }
    return 0;
}

} // namespace

bool VerletList::isStillValid(const Agents& agents, const Compute& compute) const {
    if (agents.revision() != revision_ || agents.dimensions() != dimensions_ || agents.size() != hasNeighbor_.size()) {
        return false;
    }
    const Kernels& kernels = kernelsFor(compute.simd, dimensions_);
    const Axes<const float> listedPositions{listedPositions_[0].data(), listedPositions_[1].data(),
                                            listedPositions_[2].data()};
    return allBlocks(compute.workers, agents.size(), [&](std::size_t begin, std::size_t end) {
        // A little under half, for rounding.
        return kernels.areWithin(axesOf(agents.positions()), listedPositions, begin, end, margin_ * 0.499F);
    });
}

void VerletList::rebuild(const Agents& agents, const Query& query, NeighborGrid& grid, const Compute& compute) {
    revision_ = agents.revision();
    dimensions_ = agents.dimensions();
    const float reach = query.range + margin_;
    const Lattice lattice = latticeFor(query.bounds, agents.size(), reach, dimensions_);
    grid.build(agents, lattice, dimensions_, {.velocities = true}, compute);
    const SortedAgents sorted = grid.sorted();
    const Sweep sweep{.lattice = &lattice,
                      .ownCells = grid.cells(),
                      .ownStarts = sorted.starts,
                      .others = sorted,
                      .range = reach,
                      .wantsMeans = true};
    const Kernels& kernels = kernelsFor(compute.simd, dimensions_);
    const auto axes = static_cast<std::size_t>(dimensions_);
    hasNeighbor_.resize(agents.size());
    forEachBlock(compute.workers, agents.size(), 4 * Tile::kSize, [&](std::size_t begin, std::size_t end) {
        Tile tile{};
        for (tile.first = begin; tile.first < end; tile.first += Tile::kSize) {
            tile.count = std::min(Tile::kSize, end - tile.first);
            for (std::size_t axis = 0; axis < axes; ++axis) {
                std::copy_n(sorted.position.at(axis) + tile.first, tile.count, tile.position.at(axis).data());
            }
            kernels.sumNeighbors(sweep, tile);
            for (std::size_t index = 0; index < tile.count; ++index) {
                hasNeighbor_[grid.order()[tile.first + index]] = tile.seen[index] > 0 ? 1 : 0;
            }
        }
    });
    listed_.resize(agents.size());
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        listed_[count] = index;
        count += hasNeighbor_[index];
    }
    listed_.resize(count);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const float* now = axesOf(agents.positions()).at(axis);
        listedPositions_.at(axis).assign(now, now + agents.size() + kPadding);
    }
}

std::optional<std::span<const std::uint32_t>> VerletList::find(const Agents& agents, const Query& query,
                                                               NeighborGrid& grid, const Compute& compute) {
    if (margin_ > 0 && isStillValid(agents, compute)) {
        age_ = std::min(age_ + 1, kMaxAge);
        return listed_;
    }
    // Two lists in a row that soon lapsed show that agents come, go or are teleported too often.
    const bool wasShortLived = margin_ > 0 && age_ < kMinAge - 1;
    wait_ = std::exchange(wasLastShortLived_, wasShortLived) && wasShortLived ? kWait : std::max(wait_ - 1, 0);
    margin_ = wait_ == 0 ? marginFor(agents, query) : 0;
    if (margin_ == 0) {
        return std::nullopt;
    }
    rebuild(agents, query, grid, compute);
    age_ = 1;
    if (listed_.size() > agents.size() / 2) {
        margin_ = 0;
        wait_ = kWait;
    }
    return margin_ > 0 ? std::optional<std::span<const std::uint32_t>>(listed_) : std::nullopt;
}

} // namespace weft::detail
