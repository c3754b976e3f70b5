#include "font_kerning.hpp"

#include "big_endian.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace weft::detail {
namespace {

/// Each pair of glyphs is searched for in every subtable. Real fonts have a few dozen.
constexpr std::size_t kMaxPairSubtables = 1024;
constexpr std::size_t kPairLookup = 2;
constexpr std::size_t kAdvanceOnly = 4;

/// The bytes from the 16-bit offset that is stored at `at`.
std::string_view followOffset(std::string_view bytes, std::size_t at) {
    return bytes.substr(std::min(bigEndianAt(bytes, at), bytes.size()));
}

/// In a list that starts with its length and is sorted by glyph: where the last record up to `glyph` starts.
std::optional<std::size_t> lastRecordUpTo(std::string_view bytes, std::size_t list, std::size_t size,
                                          std::size_t glyph) {
    std::size_t low = 0;
    for (std::size_t high = bigEndianAt(bytes, list); low < high;) {
        const std::size_t middle = (low + high) / 2;
        bigEndianAt(bytes, list + 2 + middle * size) <= glyph ? low = middle + 1 : high = middle;
    }
    return low > 0 ? std::optional(list + 2 + (low - 1) * size) : std::nullopt;
}

/// A glyph's index in a coverage table; nothing if it is not covered.
std::optional<std::size_t> coverageIndexOf(std::string_view coverage, std::size_t glyph) {
    if (bigEndianAt(coverage, 0) == 1) {
        const auto found = lastRecordUpTo(coverage, 2, 2, glyph);
        return found && bigEndianAt(coverage, *found) == glyph ? std::optional((*found - 4) / 2) : std::nullopt;
    }
    const auto range = lastRecordUpTo(coverage, 2, 6, glyph);
    if (!range || glyph > bigEndianAt(coverage, *range + 2)) {
        return std::nullopt;
    }
    return bigEndianAt(coverage, *range + 4) + glyph - bigEndianAt(coverage, *range);
}

std::size_t kerningClassOf(std::string_view classes, std::size_t glyph) {
    if (bigEndianAt(classes, 0) == 1) {
        const std::size_t index = glyph - bigEndianAt(classes, 2);
        return index < bigEndianAt(classes, 4) ? bigEndianAt(classes, 6 + 2 * index) : 0;
    }
    const auto range = lastRecordUpTo(classes, 2, 6, glyph);
    return range && glyph <= bigEndianAt(classes, *range + 2) ? bigEndianAt(classes, *range + 4) : 0;
}

std::optional<std::size_t> adjustmentIn(std::string_view subtable, std::size_t left, std::size_t right) {
    const std::optional<std::size_t> coverageIndex = coverageIndexOf(followOffset(subtable, 2), left);
    if (!coverageIndex) {
        return std::nullopt;
    }
    if (bigEndianAt(subtable, 0) == 1) {
        const std::string_view pairs = followOffset(subtable, 10 + 2 * *coverageIndex);
        const auto pair = lastRecordUpTo(pairs, 0, 4, right);
        return pair && bigEndianAt(pairs, *pair) == right ? std::optional(bigEndianAt(pairs, *pair + 2)) : std::nullopt;
    }
    const std::size_t row = kerningClassOf(followOffset(subtable, 8), left);
    const std::size_t column = kerningClassOf(followOffset(subtable, 10), right);
    const std::size_t columns = bigEndianAt(subtable, 14);
    const bool isListed = row < bigEndianAt(subtable, 12) && column < columns;
    return isListed ? bigEndianAt(subtable, 16 + 2 * (row * columns + column)) : 0;
}

} // namespace

PairKerning::PairKerning(std::string table) : table_(std::move(table)) {
    const std::string_view lookups = followOffset(table_, 8);
    std::size_t seen = 0;
    for (std::size_t index = 0; index < bigEndianAt(lookups, 0); ++index) {
        const std::string_view lookup = followOffset(lookups, 2 + 2 * index);
        const std::size_t count = bigEndianAt(lookup, 0) == kPairLookup ? bigEndianAt(lookup, 4) : 0;
        for (std::size_t each = 0; each < count && seen < kMaxPairSubtables; ++each, ++seen) {
            const std::string_view subtable = followOffset(lookup, 6 + 2 * each);
            if (bigEndianAt(subtable, 4) == kAdvanceOnly && bigEndianAt(subtable, 6) == 0) {
                subtables_.push_back(table_.size() - subtable.size());
            }
        }
    }
}

int PairKerning::between(std::size_t left, std::size_t right) const {
    for (const std::size_t start : subtables_) {
        if (const auto adjustment = adjustmentIn(std::string_view(table_).substr(start), left, right)) {
            return static_cast<std::int16_t>(*adjustment);
        }
    }
    return 0;
}

} // namespace weft::detail
