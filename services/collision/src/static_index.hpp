#pragma once

#include "strip_index.hpp"

#include <limits>

namespace weft::detail {

struct Body;

/// An index of bodies that never move. It costs nothing while none comes or goes. Newcomers get a small index of their
/// own, so that a change to one corner of a large map does not visit the rest.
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
        slots_[slot] = {&body, static_cast<std::uint32_t>(newcomers_.size())};
        newcomers_.push_back(slot);
        isStale_ = true;
        return slot;
    }

    void remove(std::uint32_t slot) {
        if (const std::uint32_t place = slots_[slot].place; place == kSettled) {
            ++goneCount_;
        } else {
            newcomers_[place] = newcomers_.back();
            slots_[newcomers_[place]].place = place;
            newcomers_.pop_back();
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
        settledIndex_.addMatches(area, near_);
        for (const std::uint32_t slot : near_) {
            if (slots_[slot].place == kSettled) {
                found.push_back(slots_[slot].body);
            }
        }
        if (!newcomers_.empty()) {
            near_.clear();
            newcomerIndex_.addMatches(area, near_);
            for (const std::uint32_t place : near_) {
                found.push_back(slots_[newcomers_[place]].body);
            }
        }
    }

private:
    static constexpr std::uint32_t kFree = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::uint32_t kSettled = kFree - 1;
    static inline const Box kNowhere{Vec2(std::numeric_limits<float>::quiet_NaN()), Vec2(0)};

    struct Slot {
        const Body* body = nullptr;
        /// Its place among the newcomers, unless it is free or settled.
        std::uint32_t place = kFree;
    };

    void update() {
        isStale_ = false;
        // Each update indexes the newcomers, and settling indexes all. A bound near the root balances the two costs.
        if (const std::size_t changes = newcomers_.size() + goneCount_;
            !hasSettled_ || changes * changes > 64 * slots_.size()) {
            for (const std::uint32_t slot : newcomers_) {
                slots_[slot].place = kSettled;
            }
            newcomers_.clear();
            goneCount_ = 0;
            hasSettled_ = true;
            settledIndex_.build(boxes_);
        }
        newcomerBoxes_.clear();
        for (const std::uint32_t slot : newcomers_) {
            newcomerBoxes_.push_back(boxes_[slot]);
        }
        newcomerIndex_.build(newcomerBoxes_);
    }

    std::vector<Slot> slots_;
    std::vector<Box> boxes_;
    std::vector<std::uint32_t> free_;
    bool isStale_ = false;

    StripIndex settledIndex_;
    bool hasSettled_ = false;
    /// How many of the bodies in that index have been removed.
    std::size_t goneCount_ = 0;

    std::vector<std::uint32_t> newcomers_;
    std::vector<Box> newcomerBoxes_;
    StripIndex newcomerIndex_;

    std::vector<std::uint32_t> near_;
};

} // namespace weft::detail
