#pragma once

#include "strip_index.hpp"

#include <limits>

namespace weft::detail {

struct Body;

/// Cache: an index of bodies that never move. It costs nothing while none comes or goes. Recent ones get a small index
/// of their own, so that a change to one corner of a large map does not visit the rest.
class StaticIndex {
public:
    /// Gives the slot of the body, which must stay where it is until it is removed.
    [[nodiscard]] std::uint32_t add(const Body& body, const Box& bounds) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
            boxes_.emplace_back();
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        boxes_[slot] = bounds;
        slots_[slot] = {&body, static_cast<std::uint32_t>(recent_.size())};
        recent_.push_back(slot);
        isStale_ = true;
        return slot;
    }

    void remove(std::uint32_t slot) {
        if (const std::uint32_t place = slots_[slot].place; place == kInMain) {
            ++removedCount_;
        } else {
            recent_[place] = recent_.back();
            slots_[recent_[place]].place = place;
            recent_.pop_back();
        }
        boxes_[slot] = kNowhere;
        slots_[slot] = {};
        free_.push_back(slot);
        isStale_ = true;
    }

    [[nodiscard]] bool isEmpty() const { return free_.size() == slots_.size(); }

    /// Appends the bodies whose bounds meet a box, in no particular order.
    void addNear(const Box& area, std::vector<const Body*>& found) {
        if (isEmpty()) {
            return;
        }
        if (isStale_) {
            update();
        }
        near_.clear();
        mainIndex_.addMatches(area, near_);
        for (const std::uint32_t slot : near_) {
            if (slots_[slot].place == kInMain) {
                found.push_back(slots_[slot].body);
            }
        }
        if (!recent_.empty()) {
            near_.clear();
            recentIndex_.addMatches(area, near_);
            for (const std::uint32_t place : near_) {
                found.push_back(slots_[recent_[place]].body);
            }
        }
    }

private:
    static constexpr std::uint32_t kFree = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::uint32_t kInMain = kFree - 1;
    static inline const Box kNowhere{Vec2(std::numeric_limits<float>::quiet_NaN()), Vec2(0)};

    struct Slot {
        const Body* body = nullptr;
        /// Its index in `recent_`, or kFree or kInMain.
        std::uint32_t place = kFree;
    };

    void update() {
        isStale_ = false;
        // Each update indexes the recent bodies, and a rebuild all. A bound near the square root balances the two
        // costs.
        if (const std::size_t changes = recent_.size() + removedCount_;
            !hasMain_ || changes * changes > 64 * slots_.size()) {
            for (const std::uint32_t slot : recent_) {
                slots_[slot].place = kInMain;
            }
            recent_.clear();
            removedCount_ = 0;
            hasMain_ = true;
            mainIndex_.build(boxes_);
        }
        recentBoxes_.clear();
        for (const std::uint32_t slot : recent_) {
            recentBoxes_.push_back(boxes_[slot]);
        }
        recentIndex_.build(recentBoxes_);
    }

    std::vector<Slot> slots_;
    std::vector<Box> boxes_;
    std::vector<std::uint32_t> free_;
    bool isStale_ = false;

    StripIndex mainIndex_;
    bool hasMain_ = false;
    /// How many of the bodies in the main index have been removed.
    std::size_t removedCount_ = 0;

    std::vector<std::uint32_t> recent_;
    std::vector<Box> recentBoxes_;
    StripIndex recentIndex_;

    std::vector<std::uint32_t> near_;
};

} // namespace weft::detail
