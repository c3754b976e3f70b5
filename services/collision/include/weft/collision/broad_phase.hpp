// Finds the boxes that intersect, with nothing to tune. It takes its scale from the boxes at each update, and does
// little work for those that have not moved. Its results are exact; their order is repeatable, but means nothing.
#pragma once

#include <weft/graphics/geometry.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace weft {

/// Two boxes, by their places in the list, in no particular order.
struct BoxPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
};

/// An index of boxes. Once its buffers have grown, it allocates nothing.
class BroadPhase {
public:
    BroadPhase();
    BroadPhase(const BroadPhase&) = delete;
    BroadPhase& operator=(const BroadPhase&) = delete;
    ~BroadPhase();

    /// Takes the boxes as they are now. One that has a NaN, or whose `min` is above its `max`, meets nothing.
    void update(std::span<const Box> boxes);
    /// Each pair that intersects, once. The list lasts until the next call.
    [[nodiscard]] std::span<const BoxPair> pairs();
    /// Sets `found` to the boxes that intersect this one.
    void query(const Box& box, std::vector<std::uint32_t>& found) const;

private:
    /// Keeps the private strip index out of a public header.
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
