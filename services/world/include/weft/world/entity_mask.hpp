#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace weft {

/// A set of entities as one bit a slot: those that have a property, are of a model or are in a set.
class EntityMask {
public:
    /// How many slots share a word.
    static constexpr std::uint32_t kWordBits = 64;

    /// Whether a slot is in the set.
    [[nodiscard]] bool test(std::uint32_t index) const { return (word(index / kWordBits) & bitOf(index)) != 0; }
    /// The bits of 64 slots.
    [[nodiscard]] std::uint64_t word(std::size_t at) const { return at < words_.size() ? words_[at] : 0; }
    /// Every word up to the last that is not zero.
    [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }
    /// Whether no slot is in the set.
    [[nodiscard]] bool isEmpty() const { return words_.empty(); }

    /// Adds a slot.
    void set(std::uint32_t index) {
        if (index / kWordBits >= words_.size()) {
            words_.resize(index / kWordBits + 1);
        }
        words_[index / kWordBits] |= bitOf(index);
    }
    /// Removes a slot.
    void reset(std::uint32_t index) {
        if (test(index)) {
            words_[index / kWordBits] &= ~bitOf(index);
        }
        while (!words_.empty() && words_.back() == 0) {
            words_.pop_back();
        }
    }

private:
    static std::uint64_t bitOf(std::uint32_t index) { return std::uint64_t{1} << (index % kWordBits); }

    std::vector<std::uint64_t> words_;
};

} // namespace weft
