// Kerning from an OpenType font's GPOS table, which FreeType leaves to others. It reads the pairs that change only the
// advance of their first glyph. Whatever lies outside the table reads as 0, so no offset needs to be trusted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

class PairKerning {
public:
    explicit PairKerning(std::string table = {});

    /// Whether there is no pair to look for.
    [[nodiscard]] bool isEmpty() const { return subtables_.empty(); }
    /// What a pair of glyphs adds to the advance, in the font's units.
    [[nodiscard]] int between(std::size_t left, std::size_t right) const;

private:
    std::string table_;
    /// The offset in `table_` of each pair-adjustment subtable.
    std::vector<std::size_t> subtables_;
};

} // namespace weft::detail
