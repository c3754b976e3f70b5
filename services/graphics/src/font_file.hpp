// A font's glyphs and measures, read by FreeType, which checks every offset in a file.
#pragma once

#include "font_kerning.hpp"

#include <weft/core/math.hpp>
#include <weft/graphics/image.hpp>

#include <mutex>

// NOLINTBEGIN(readability-identifier-naming): the names are FreeType's.
struct FT_FaceRec_;
struct FT_LibraryRec_;
// NOLINTEND(readability-identifier-naming)

namespace weft::detail {

/// An open font. Advances and kerning are in the font's own units. Any thread may use it.
class FontFile {
public:
    explicit FontFile(std::string_view bytes);

    /// Whether it is a whole TrueType or OpenType font. If not, nothing else may be called.
    [[nodiscard]] bool isOpen() const { return face_ != nullptr; }
    /// The glyph of a character; 0 if it has none.
    [[nodiscard]] int glyphOf(char32_t character) const;
    [[nodiscard]] int advanceOf(int glyph) const;
    [[nodiscard]] int kerningOf(int left, int right) const;
    /// As `Font::rasterize`. A glyph that is damaged is blank.
    [[nodiscard]] Bitmap rasterize(int glyph, int emTexels, Vec2& offset) const;

    int glyphCount = 0;
    float unitsPerEm = 1;
    /// These four are in ems. The capitals' height is that of the letter H, if the font has one.
    float ascent = 0;
    float descent = 0;
    float lineHeight = 0;
    float capHeight = 0;

private:
    /// Puts a glyph's outline in the face's slot, and says whether it has one.
    [[nodiscard]] bool loadOutline(int glyph) const;

    std::string bytes_;
    PairKerning pairs_;
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
    /// Owned by `library_`.
    FT_FaceRec_* face_ = nullptr;
    mutable std::mutex mutex_;
};

} // namespace weft::detail
