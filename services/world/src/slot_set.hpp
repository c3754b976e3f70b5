#pragma once

#include <weft/world/entity_mask.hpp>

#include <bit>
#include <map>
#include <memory>

namespace weft::detail {

/// The slots of a set, a model or a world. It takes memory only for its members, since a mask for each of many would
/// cost their number times that of the entities. It has a mask too once a query has asked for one.
class SlotSet {
public:
    void add(std::uint32_t slot) {
        words_[slot / EntityMask::kWordBits] |= bitOf(slot);
        if (mask_) {
            mask_->set(slot);
        }
    }

    void remove(std::uint32_t slot) {
        if (const auto word = words_.find(slot / EntityMask::kWordBits); word != words_.end()) {
            word->second &= ~bitOf(slot);
            if (word->second == 0) {
                words_.erase(word);
            }
        }
        if (mask_) {
            mask_->reset(slot);
        }
    }

    [[nodiscard]] bool isEmpty() const { return words_.empty(); }

    /// The members, in rising order.
    [[nodiscard]] std::vector<std::uint32_t> slots() const {
        std::vector<std::uint32_t> all;
        for (auto [word, bits] : words_) {
            for (; bits != 0; bits &= bits - 1) {
                all.push_back(word * EntityMask::kWordBits + static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
        }
        return all;
    }

    /// The members as a mask, which follows every later change.
    [[nodiscard]] const EntityMask& mask() {
        if (!mask_) {
            mask_ = std::make_unique<EntityMask>();
            for (const std::uint32_t slot : slots()) {
                mask_->set(slot);
            }
        }
        return *mask_;
    }

private:
    static std::uint64_t bitOf(std::uint32_t slot) { return std::uint64_t{1} << (slot % EntityMask::kWordBits); }

    /// By their index, the words of the mask that are not zero.
    std::map<std::uint32_t, std::uint64_t> words_;
    std::unique_ptr<EntityMask> mask_;
};

} // namespace weft::detail
