#include "font_file.hpp"

#include "big_endian.hpp"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>
#include <glm/ext/vector_int2.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// Whether a file is TrueType or OpenType, with no table cut off. FreeType cannot say: it reads many other formats,
/// and drops or shortens such a table in silence.
bool hasAllTables(std::string_view bytes) {
    const std::size_t start = bytes.starts_with("ttcf") ? bigEndianAt(bytes, 12, 4) : 0;
    const std::size_t kind = bigEndianAt(bytes, start, 4);
    const std::size_t tables = bigEndianAt(bytes, start + 4);
    bool isWhole = (kind == 0x10000 || kind == TTAG_true || kind == TTAG_OTTO) && tables > 0 &&
                   start + 12 + 16 * tables <= bytes.size();
    for (std::size_t table = 0; isWhole && table < tables; ++table) {
        const std::size_t entry = start + 12 + 16 * table;
        isWhole = bigEndianAt(bytes, entry + 8, 4) + bigEndianAt(bytes, entry + 12, 4) <= bytes.size();
    }
    return isWhole;
}

std::string tableOf(FT_Face face, FT_ULong tag) {
    FT_ULong size = 0;
    FT_Load_Sfnt_Table(face, tag, 0, nullptr, &size);
    std::string table(size, '\0');
    return FT_Load_Sfnt_Table(face, tag, 0, reinterpret_cast<FT_Byte*>(table.data()), &size) == 0 ? table : "";
}

FT_Library newFontLibrary() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw Error("FreeType cannot start");
    }
    return library;
}

} // namespace

FontFile::FontFile(std::string_view bytes) : bytes_(bytes), library_(newFontLibrary(), FT_Done_FreeType) {
    FT_Face face = nullptr;
    const auto* data = reinterpret_cast<const FT_Byte*>(bytes_.data());
    if (!hasAllTables(bytes_) ||
        FT_New_Memory_Face(library_.get(), data, static_cast<FT_Long>(bytes_.size()), 0, &face) != 0) {
        return;
    }
    const auto* hhea = static_cast<const TT_HoriHeader*>(FT_Get_Sfnt_Table(face, FT_SFNT_HHEA));
    if (hhea == nullptr || !FT_IS_SCALABLE(face) || face->units_per_EM == 0 || face->charmap == nullptr) {
        return;
    }
    face_ = face;
    pairs_ = PairKerning(tableOf(face, TTAG_GPOS));
    glyphCount = static_cast<int>(face->num_glyphs);
    unitsPerEm = face->units_per_EM;
    const auto inEms = [scale = 1 / unitsPerEm](int units) { return static_cast<float>(units) * scale; };
    ascent = inEms(hhea->Ascender);
    descent = inEms(hhea->Descender);
    lineHeight = inEms(hhea->Ascender - hhea->Descender + hhea->Line_Gap);
    const int topOfH = loadOutline(glyphOf('H')) ? static_cast<std::int16_t>(face->glyph->metrics.horiBearingY) : 0;
    capHeight = topOfH > 0 ? inEms(topOfH) : 0.7F;
}

bool FontFile::loadOutline(int glyph) const {
    return FT_Load_Glyph(face_, static_cast<FT_UInt>(glyph), FT_LOAD_NO_SCALE) == 0 &&
           face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

int FontFile::glyphOf(char32_t character) const {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(FT_Get_Char_Index(face_, character));
}

int FontFile::advanceOf(int glyph) const {
    const std::scoped_lock lock(mutex_);
    FT_Fixed advance = 0;
    FT_Get_Advance(face_, static_cast<FT_UInt>(glyph), FT_LOAD_NO_SCALE, &advance);
    return static_cast<int>(advance);
}

int FontFile::kerningOf(int left, int right) const {
    if (!pairs_.isEmpty()) {
        return pairs_.between(static_cast<std::size_t>(left), static_cast<std::size_t>(right));
    }
    const std::scoped_lock lock(mutex_);
    FT_Vector kerning{};
    FT_Get_Kerning(face_, static_cast<FT_UInt>(left), static_cast<FT_UInt>(right), FT_KERNING_UNSCALED, &kerning);
    return static_cast<int>(kerning.x);
}

Bitmap FontFile::rasterize(int glyph, int emTexels, Vec2& offset) const {
    const std::scoped_lock lock(mutex_);
    FT_Outline outline = loadOutline(glyph) ? face_->glyph->outline : FT_Outline{};
    // FreeType's outlines are in 26.6 fixed point, and its matrices in 16.16.
    const FT_Fixed scale = std::lround(emTexels * 64.0 * 65536 / unitsPerEm);
    const FT_Matrix toTexels{scale, 0, 0, scale};
    FT_Outline_Transform(&outline, &toTexels);
    FT_BBox box{};
    FT_Outline_Get_CBox(&outline, &box);
    const FT_Vector corner{box.xMin >> 6, box.yMin >> 6};
    const auto sideOf = [emTexels](FT_Pos first, FT_Pos last) {
        return static_cast<int>(std::clamp<FT_Pos>(((last + 63) >> 6) - first, 0, FT_Pos{4} * emTexels));
    };
    const glm::ivec2 size(sideOf(corner.x, box.xMax), sideOf(corner.y, box.yMax));
    FT_Outline_Translate(&outline, -64 * corner.x, -64 * corner.y);

    std::vector<unsigned char> coverage(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    const FT_Bitmap target{.rows = static_cast<unsigned>(size.y),
                           .width = static_cast<unsigned>(size.x),
                           .pitch = size.x,
                           .buffer = coverage.data(),
                           .num_grays = 256,
                           .pixel_mode = FT_PIXEL_MODE_GRAY};
    if (!coverage.empty()) {
        FT_Outline_Get_Bitmap(library_.get(), &outline, &target);
    }
    // A clear border, so that the edges stay soft when the text is turned or scaled.
    Bitmap bitmap = Bitmap::filled(size.x + 2, size.y + 2, {255, 255, 255, 0});
    auto next = coverage.begin();
    for (int row = 1; row <= size.y; ++row) {
        for (int x = 1; x <= size.x; ++x) {
            bitmap.at(x, row).a = *next++;
        }
    }
    offset = Vec2(corner.x - 1, corner.y - 1);
    return bitmap;
}

} // namespace weft::detail
