// Boxes sorted into horizontal strips, and roughly by x within each. A box is in every strip that it reaches, and
// strips repeat along y, so that neither a huge box nor a distant one costs more than there are strips. The cut into
// strips and columns comes from a sample of the boxes. It affects only speed: every test is on the boxes' own floats.
#pragma once

#include <weft/collision/broad_phase.hpp>

namespace weft::detail {

/// A list that keeps its storage, and can be written past its end before it is told how much of that counts.
template <class T>
struct Scratch {
    std::vector<T> items;
    std::size_t count = 0;

    /// The end, with room for `more` after it.
    T* room(std::size_t more) {
        if (count + more > items.size()) [[unlikely]] {
            items.resize(2 * (count + more));
        }
        return items.data() + count;
    }
    [[nodiscard]] std::span<T> view() { return {items.data(), count}; }
};

class StripIndex {
public:
    void build(std::span<const Box> boxes);
    /// Appends each pair that intersects, once.
    void addPairs(Scratch<BoxPair>& pairs) const;
    /// Appends each box that intersects this one, once.
    void addMatches(const Box& box, std::vector<std::uint32_t>& found) const;

private:
    struct Entry {
        std::uint32_t bucket;
        /// The box's place, doubled, plus 1 in the strip that holds its lower edge.
        std::uint32_t tag;
    };

    void chooseGrid(std::span<const Box> boxes);
    [[nodiscard]] bool listEntries(std::span<const Box> boxes);
    void sortEntries(std::span<const Box> boxes);
    void layOut(std::span<const Box> boxes);
    [[nodiscard]] std::uint32_t rowOf(float y) const;

    Vec2 origin_{0};
    /// Columns and rows in one unit.
    Vec2 scale_{0};
    /// A power of two.
    std::uint32_t strips_ = 1;
    std::uint32_t columns_ = 1;

    Scratch<Entry> entries_;
    /// Where each bucket starts in `sorted_`, by strip and then column.
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> sorted_;

    /// Where each strip starts in the arrays below. Each ends in a few entries that meet nothing.
    std::vector<std::uint32_t> stripStarts_;
    std::vector<float> minX_, maxX_, minY_, maxY_;
    /// The least `minX_` from here to the strip's end, and the greatest `maxX_` from its start to here.
    std::vector<float> leftBound_, rightBound_;
    std::vector<std::uint32_t> tags_;
};

} // namespace weft::detail
