#include "encounters.hpp"

#include <algorithm>
#include <atomic>
#include <numbers>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::size_t kLeastSurveyedCount = 1024;
/// A list is made to last from so few to so many steps. A survey costs about two.
constexpr int kLeastAge = 4;
constexpr int kMostAge = 32;
/// After a survey that did not pay, the next waits so many steps.
constexpr int kWait = 128;

/// The widest margin that leaves about four in five agents off the list, if they are spread evenly; or 0.
float marginFor(const Agents& agents, const Encounters::Question& question) {
    constexpr double kMostCompany = 0.25;
    for (int steps = kMostAge; steps >= kLeastAge && agents.size() >= kLeastSurveyedCount; steps /= 2) {
        // The floor gives agents that stand still a margin too.
        const float margin = 2 * static_cast<float>(steps) * std::max(question.stride, question.range / 1024);
        const double reach = question.range + margin;
        double company =
            static_cast<double>(agents.size()) * std::numbers::pi * (agents.dimensions() == 3 ? 4.0 / 3 : 1);
        for (int axis = 0; axis < agents.dimensions(); ++axis) {
            company *= reach / (double{question.bounds.max[axis]} - question.bounds.min[axis] + 2 * reach);
        }
        if (company <= kMostCompany) {
            return margin;
        }
    }
    return 0;
}

} // namespace

bool Encounters::stillHolds(const Agents& agents, const Compute& compute) const {
    if (agents.revision() != revision_ || agents.dimensions() != dimensions_ || agents.size() != hasCompany_.size()) {
        return false;
    }
    const Kernels& kernels = kernelsFor(compute.simd, dimensions_);
    const Axes<const float> anchors{anchors_[0].data(), anchors_[1].data(), anchors_[2].data()};
    std::atomic<bool> holds = true;
    forEachBlock(compute.workers, agents.size(), kStreamingGrain, [&](std::size_t begin, std::size_t end) {
        // A little under half, for rounding.
        if (!kernels.areWithin(axesOf(agents.positions()), anchors, begin, end, margin_ * 0.499F)) {
            holds = false;
        }
    });
    return holds;
}

void Encounters::survey(const Agents& agents, const Question& question, NeighborGrid& grid, const Compute& compute) {
    revision_ = agents.revision();
    dimensions_ = agents.dimensions();
    const float reach = question.range + margin_;
    const Lattice lattice = latticeFor(question.bounds, agents.size(), reach, dimensions_);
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
    hasCompany_.resize(agents.size());
    forEachBlock(compute.workers, agents.size(), 4 * Tile::kSize, [&](std::size_t begin, std::size_t end) {
        Tile tile{};
        for (tile.first = begin; tile.first < end; tile.first += Tile::kSize) {
            tile.count = std::min(Tile::kSize, end - tile.first);
            for (std::size_t axis = 0; axis < axes; ++axis) {
                std::copy_n(sorted.position.at(axis) + tile.first, tile.count, tile.position.at(axis).data());
            }
            kernels.sumNeighbors(sweep, tile);
            for (std::size_t index = 0; index < tile.count; ++index) {
                hasCompany_[grid.order()[tile.first + index]] = tile.seen[index] > 0 ? 1 : 0;
            }
        }
    });
    listed_.resize(agents.size());
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        listed_[count] = index;
        count += hasCompany_[index];
    }
    listed_.resize(count);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const float* now = axesOf(agents.positions()).at(axis);
        anchors_.at(axis).assign(now, now + agents.size() + kPadding);
    }
}

std::optional<std::span<const std::uint32_t>> Encounters::find(const Agents& agents, const Question& question,
                                                               NeighborGrid& grid, const Compute& compute) {
    if (margin_ > 0 && stillHolds(agents, compute)) {
        age_ = std::min(age_ + 1, kMostAge);
        return listed_;
    }
    // Two lists in a row that soon lapsed show that agents come, go or are teleported too often.
    const bool wasBrief = margin_ > 0 && age_ < kLeastAge - 1;
    wait_ = std::exchange(wasLastBrief_, wasBrief) && wasBrief ? kWait : std::max(wait_ - 1, 0);
    margin_ = wait_ == 0 ? marginFor(agents, question) : 0;
    if (margin_ == 0) {
        return std::nullopt;
    }
    survey(agents, question, grid, compute);
    age_ = 1;
    if (listed_.size() > agents.size() / 2) {
        margin_ = 0;
        wait_ = kWait;
    }
    return margin_ > 0 ? std::optional<std::span<const std::uint32_t>>(listed_) : std::nullopt;
}

} // namespace weft::detail
