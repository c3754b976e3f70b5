#pragma once

#include <weft/core/math.hpp>

#include <algorithm>
#include <bit>
#include <vector>

namespace weft::detail {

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

} // namespace weft::detail
