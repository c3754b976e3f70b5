#include "big_endian.hpp"
#include "font_kerning.hpp"

#include <weft/core/utf8.hpp>
#include <weft/graphics/font.hpp>

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>
#include <glm/ext/vector_int2.hpp>
#include <kBuiltInFonts.inc>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace weft {
namespace {

using detail::bigEndianAt;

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

/// A point at which a line can end: the count of glyphs and the width so far, and the text after it.
struct BreakPoint {
    std::size_t glyphs = 0;
    float width = 0;
    std::string_view rest;
};

FT_Library newFontLibrary() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw Error("FreeType cannot start");
    }
    return library;
}

} // namespace

/// An open font, read by FreeType, which checks every offset in a file. Advances and kerning are in the font's own
/// units. Any thread may use it.
struct Font::Face {
    explicit Face(std::string_view file) : bytes(file), library(newFontLibrary(), FT_Done_FreeType) {
        FT_Face face = nullptr;
        const auto* data = reinterpret_cast<const FT_Byte*>(bytes.data());
        if (!hasAllTables(bytes) ||
            FT_New_Memory_Face(library.get(), data, static_cast<FT_Long>(bytes.size()), 0, &face) != 0) {
            return;
        }
        const auto* hhea = static_cast<const TT_HoriHeader*>(FT_Get_Sfnt_Table(face, FT_SFNT_HHEA));
        if (hhea == nullptr || !FT_IS_SCALABLE(face) || face->units_per_EM == 0 || face->charmap == nullptr) {
            return;
        }
        handle = face;
        pairs = detail::PairKerning(tableOf(face, TTAG_GPOS));
        glyphCount = static_cast<int>(face->num_glyphs);
        unitsPerEm = face->units_per_EM;
        const auto inEms = [scale = 1 / unitsPerEm](int units) { return static_cast<float>(units) * scale; };
        ascent = inEms(hhea->Ascender);
        descent = inEms(hhea->Descender);
        lineHeight = inEms(hhea->Ascender - hhea->Descender + hhea->Line_Gap);
        const int topOfH = loadOutline(glyphOf('H')) ? static_cast<std::int16_t>(face->glyph->metrics.horiBearingY) : 0;
        capHeight = topOfH > 0 ? inEms(topOfH) : 0.7F;
    }

    /// The glyph of a character; 0 if it has none.
    [[nodiscard]] int glyphOf(char32_t character) const {
        const std::scoped_lock lock(mutex);
        return static_cast<int>(FT_Get_Char_Index(handle, character));
    }

    [[nodiscard]] int advanceOf(int glyph) const {
        const std::scoped_lock lock(mutex);
        FT_Fixed advance = 0;
        FT_Get_Advance(handle, static_cast<FT_UInt>(glyph), FT_LOAD_NO_SCALE, &advance);
        return static_cast<int>(advance);
    }

    [[nodiscard]] int kerningOf(int left, int right) const {
        if (!pairs.isEmpty()) {
            return pairs.between(static_cast<std::size_t>(left), static_cast<std::size_t>(right));
        }
        const std::scoped_lock lock(mutex);
        FT_Vector kerning{};
        FT_Get_Kerning(handle, static_cast<FT_UInt>(left), static_cast<FT_UInt>(right), FT_KERNING_UNSCALED, &kerning);
        return static_cast<int>(kerning.x);
    }

    /// Moves the first line of `text` to `layout`. Says whether another line follows.
    bool takeLine(std::string_view& text, const TextStyle& style, float baseline, TextLayout& layout) const {
        const float scale = style.size / unitsPerEm;
        const std::size_t first = layout.glyphs.size();
        BreakPoint end{first, 0, text};
        std::optional<BreakPoint> lastBreak;
        float pen = 0;
        int previous = 0;
        bool hasNextLine = false;
        while (!text.empty() && !hasNextLine) {
            const char32_t character = takeCharacter(text).value_or(U'\uFFFD');
            hasNextLine = character == '\n';
            if (character == '\n' || character == '\r') {
                continue;
            }
            const bool isSpace = character == ' ' || character == '\t';
            const int glyph = glyphOf(isSpace ? U' ' : character);
            pen += previous != 0 ? static_cast<float>(kerningOf(previous, glyph)) * scale : 0;
            previous = glyph;
            const float next = pen + static_cast<float>(advanceOf(glyph)) * scale * (character == '\t' ? 4.F : 1.F);
            if (isSpace && end.glyphs > first) {
                lastBreak = BreakPoint{end.glyphs, end.width, text};
            } else if (!isSpace && style.wrapWidth > 0 && next > style.wrapWidth && end.glyphs > first) {
                end = lastBreak.value_or(end);
                text = end.rest;
                hasNextLine = true;
            } else if (!isSpace) {
                layout.glyphs.push_back({glyph, {pen, baseline}});
                end = {layout.glyphs.size(), next, text};
            }
            pen = next;
        }
        layout.glyphs.resize(end.glyphs);
        const float left = -end.width * static_cast<float>(style.align) / 2;
        for (std::size_t index = first; index < end.glyphs; ++index) {
            layout.glyphs[index].position.x += left;
        }
        layout.bounds.min.x = std::min(layout.bounds.min.x, left);
        layout.bounds.max.x = std::max(layout.bounds.max.x, left + end.width);
        ++layout.lineCount;
        return hasNextLine;
    }

    /// Puts a glyph's outline in the face's slot, and says whether it has one.
    [[nodiscard]] bool loadOutline(int glyph) const {
        return FT_Load_Glyph(handle, static_cast<FT_UInt>(glyph), FT_LOAD_NO_SCALE) == 0 &&
               handle->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
    }

    int glyphCount = 0;
    float unitsPerEm = 1;
    /// These four are in ems. The capitals' height is that of the letter H, if the font has one.
    float ascent = 0;
    float descent = 0;
    float lineHeight = 0;
    float capHeight = 0;

    std::string bytes;
    detail::PairKerning pairs;
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_Library)> library;
    /// Owned by `library`. Null unless it is a whole TrueType or OpenType font, and then nothing may be called.
    FT_Face handle = nullptr;
    mutable std::mutex mutex;
};

std::string_view Font::builtInFile() {
    return kBuiltInFonts.front().bytes;
}

Font Font::builtIn() {
    // One for the process, since this function has no game to ask. It never changes.
    static const Font kFont = [] {
        Diagnostics unused;
        return load({builtInFile(), ""}, unused).value();
    }();
    return kFont;
}

std::optional<Font> Font::load(const Source& source, Diagnostics& diagnostics) {
    auto face = std::make_shared<const Face>(source.bytes);
    if (face->handle == nullptr) {
        diagnostics.error({source.file}, "this is no TrueType or OpenType font, or it is damaged or cut short");
        return std::nullopt;
    }
    return Font(std::move(face));
}

TextLayout Font::layout(std::string_view text, const TextStyle& style) const {
    const float baseline = -face_->capHeight * style.size / 2;
    const float lineHeight = face_->lineHeight * style.size;
    TextLayout result;
    float lineBaseline = baseline;
    while (face_->takeLine(text, style, lineBaseline, result)) {
        lineBaseline -= lineHeight;
    }
    result.bounds.max.y = baseline + face_->ascent * style.size;
    result.bounds.min.y =
        baseline + face_->descent * style.size - static_cast<float>(result.lineCount - 1) * lineHeight;
    return result;
}

Bitmap Font::rasterize(int glyph, int emTexels, Vec2& offset) const {
    const std::scoped_lock lock(face_->mutex);
    // A glyph that is damaged is blank.
    FT_Outline outline = face_->loadOutline(glyph) ? face_->handle->glyph->outline : FT_Outline{};
    // FreeType's outlines are in 26.6 fixed point, and its matrices in 16.16.
    const FT_Fixed scale = std::lround(emTexels * 64.0 * 65536 / face_->unitsPerEm);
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
        FT_Outline_Get_Bitmap(face_->library.get(), &outline, &target);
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

void Font::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] { visitor.field("glyphs", face_->glyphCount); });
}

} // namespace weft
