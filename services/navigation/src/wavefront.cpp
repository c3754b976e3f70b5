// Dijkstra's algorithm with no heap. Cells wait in buckets as wide as the cheapest step, so none can improve another of
// its own bucket, and their order within it does not matter.
#include "wavefront.hpp"

#include "line_of_sight.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::detail {
namespace {

/// How many cells a walker looks ahead; an offset fits a byte.
constexpr std::size_t kLookAhead = 64;
constexpr int kOffsetBias = 128;

} // namespace

/// The priority queue of Dial's algorithm: a ring of buckets by cost, long enough for the costliest step.
class BucketQueue {
public:
    explicit BucketQueue(Vec2 costRange)
        : perCost_(1 / costRange.x),
          ring_(std::bit_ceil(static_cast<std::size_t>(1.42F * costRange.y * perCost_) + 3)) {}

    [[nodiscard]] bool isEmpty() const { return waiting_ == 0; }
    /// Whether a cost belongs to a bucket that has had its turn, or to the next.
    [[nodiscard]] bool isDue(float cost) const { return numberOf(cost) <= now_ + 1; }
    /// Makes a cost's bucket the next. Call it only while the queue is empty.
    void skipTo(float cost) { now_ = numberOf(cost) - 1; }

    void add(std::uint32_t index, float cost) {
        // Rounding must not put it in a bucket that has had its turn.
        const std::int64_t number = std::clamp(numberOf(cost), now_ + 1, now_ + std::ssize(ring_) - 1);
        at(number).push_back(index);
        ++waiting_;
    }

    [[nodiscard]] const std::vector<std::uint32_t>& next() {
        waiting_ -= at(++now_).size();
        return at(now_);
    }

    /// Empties the bucket that has just had its turn.
    void finish() { at(now_).clear(); }

private:
    [[nodiscard]] std::int64_t numberOf(float cost) const { return static_cast<std::int64_t>(cost * perCost_); }
    [[nodiscard]] std::vector<std::uint32_t>& at(std::int64_t number) {
        return ring_[static_cast<std::size_t>(number) & (ring_.size() - 1)];
    }

    float perCost_;
    std::vector<std::vector<std::uint32_t>> ring_;
    std::int64_t now_ = -1;
    std::size_t waiting_ = 0;
};

Wavefront::Wavefront(std::shared_ptr<const NavigationGrid> grid, std::vector<Seed> seeds)
    : grid_(std::move(grid)), seeds_(std::move(seeds)), costs_(grid_->cells().steps.size(), kUnreachable),
      lengths_(grid_->cells().costs.size()), lookAheads_(costs_.size()) {
    for (const Seed& seed : seeds_) {
        base_ = std::min(base_, seed.cost);
        lastSeedCost_ = std::max(lastSeedCost_, seed.cost);
    }
    lengths_.empty() ? spread<false>() : spread<true>();
}

template <bool HasCosts>
void Wavefront::spread() {
    const GridCells& cells = grid_->cells();
    const std::array<std::uint32_t, 8> offsets = cells.offsets;
    float* const costs = costs_.data();
    // A cell's steps are cleared once they are taken, so one that waits in two buckets costs nothing the second time.
    std::vector<std::uint8_t> untaken = cells.steps;
    BucketQueue buckets(cells.costRange);
    const auto improve = [&](std::uint32_t index, float cost, float length) {
        if (cost < costs[index]) {
            costs[index] = cost;
            buckets.add(index, cost);
            if constexpr (HasCosts) {
                lengths_[index] = length;
            }
        }
    };
    const auto takeSteps = [&](std::uint32_t index) {
        const unsigned steps = std::exchange(untaken[index], 0);
        const float here = costs[index];
#pragma GCC unroll 8
        for (std::size_t step = 0; step < kSteps.size(); ++step) {
            if ((steps >> step & 1U) != 0) {
                const float length = lengthOfStep(step);
                improve(index + offsets[step], here + (HasCosts ? cells.costOfStep(index, step) : length),
                        HasCosts ? lengths_[index] + length : 0);
            }
        }
    };
    std::vector<Seed> late = seeds_;
    std::ranges::sort(late, std::greater(), [](const Seed& seed) { return std::pair(seed.cost, seed.index); });
    while (!late.empty() || !buckets.isEmpty()) {
        if (buckets.isEmpty()) {
            buckets.skipTo(late.back().cost - base_);
        }
        for (; !late.empty() && buckets.isDue(late.back().cost - base_); late.pop_back()) {
            improve(late.back().index, late.back().cost - base_, late.back().cost - base_);
        }
        for (const std::uint32_t index : buckets.next()) {
            takeSteps(index);
        }
        buckets.finish();
    }
}

const Seed* Wavefront::seedAt(std::uint32_t index) const {
    if (costs_[index] > lastSeedCost_ - base_) {
        return nullptr;
    }
    const auto found = std::ranges::lower_bound(seeds_, index, {}, &Seed::index);
    return found != seeds_.end() && found->index == index && found->cost - base_ == costs_[index] ? &*found : nullptr;
}

std::uint32_t Wavefront::after(std::uint32_t index) const {
    const GridCells& cells = grid_->cells();
    std::uint32_t best = index;
    float least = kUnreachable;
    for (unsigned steps = seedAt(index) != nullptr ? 0 : cells.steps[index]; steps != 0; steps &= steps - 1) {
        const auto step = static_cast<std::size_t>(std::countr_zero(steps));
        const std::uint32_t next = index + cells.offsets[step];
        if (const float cost = costs_[next] + cells.costOfStep(index, step);
            cost < least && costs_[next] < costs_[index]) {
            best = next;
            least = cost;
        }
    }
    return best;
}

GridCell Wavefront::findLookAhead(GridCell cell) const {
    const GridCells& cells = grid_->cells();
    std::array<std::uint32_t, kLookAhead + 1> way{cells.indexOf(cell)};
    std::size_t known = 0;
    const auto reach = [&](std::size_t count) {
        for (; known < count; ++known) {
            way[known + 1] = after(way[known]);
        }
        return way[count];
    };
    const Vec2 from = grid_->centerOf(cell);
    return cells.cellOf(reach(gallopSearch(kLookAhead, [&](std::size_t count) {
        const std::uint32_t ahead = reach(count);
        return isShortcut(*grid_, from, grid_->centerOf(cells.cellOf(ahead)),
                          (costs_[way[0]] * 1.00001 - costs_[ahead]) * grid_->cellSize());
    })));
}

GridCell Wavefront::lookAheadFrom(GridCell cell) const {
    std::atomic<std::uint16_t>& kept = lookAheads_[grid_->cells().indexOf(cell)];
    std::uint16_t offset = kept.load(std::memory_order_relaxed);
    if (offset == 0) {
        const GridCell found = findLookAhead(cell) - cell + kOffsetBias;
        offset = static_cast<std::uint16_t>(found.y * 256 + found.x);
        kept.store(offset, std::memory_order_relaxed);
    }
    return cell + GridCell(offset % 256, offset / 256) - kOffsetBias;
}

} // namespace weft::detail
