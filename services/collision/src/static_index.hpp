#pragma once

#include <weft/collision/broad_phase.hpp>

#include <algorithm>
#include <limits>

namespace weft::detail {

struct Body;

/// An index of bodies that never move. It costs nothing while none comes or goes.
class StaticIndex {
public:
    /// Gives the slot of the body, which must stay where it is until it is removed.
    [[nodiscard]] std::uint32_t add(const Body& body, const Box& bounds) {
        if (free_.empty()) {
            // The broad phase keeps its index only while the number of boxes stays the same.
            const std::size_t before = boxes_.size();
            boxes_.resize(before + before / 8 + 16, kNowhere);
            bodies_.resize(boxes_.size());
            for (std::size_t slot = boxes_.size(); slot-- > before;) {
                free_.push_back(static_cast<std::uint32_t>(slot));
            }
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        boxes_[slot] = bounds;
        bodies_[slot] = &body;
        isStale_ = true;
        return slot;
    }

    void remove(std::uint32_t slot) {
        boxes_[slot] = kNowhere;
        free_.push_back(slot);
        isStale_ = true;
    }

    [[nodiscard]] bool isEmpty() const { return free_.size() == boxes_.size(); }

    /// Appends the bodies whose bounds meet a box, in no particular order.
    void addNear(const Box& area, std::vector<const Body*>& found) {
        if (isEmpty()) {
            return;
        }
        if (isStale_) {
            index_.update(boxes_);
            isStale_ = false;
        }
        index_.query(area, near_);
        for (const std::uint32_t slot : near_) {
            found.push_back(bodies_[slot]);
        }
    }

private:
    static inline const Box kNowhere{Vec2(std::numeric_limits<float>::quiet_NaN()), Vec2(0)};

    std::vector<Box> boxes_;
    std::vector<const Body*> bodies_;
    std::vector<std::uint32_t> free_;
    std::vector<std::uint32_t> near_;
    BroadPhase index_;
    bool isStale_ = false;
};

} // namespace weft::detail
