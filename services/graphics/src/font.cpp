#include <weft/core/utf8.hpp>
#include <weft/graphics/font.hpp>

#include <kBuiltInFonts.inc>
#include <stb_truetype.h>

#include <algorithm>

namespace weft {

struct Font::Face {
    std::string bytes;
    stbtt_fontinfo info{};
    /// In ems.
    float ascent = 0;
    float descent = 0;
    float lineHeight = 0;
    float capHeight = 0;
};

namespace {

std::size_t bigEndianAt(std::string_view bytes, std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (const char byte : bytes.substr(std::min(at, bytes.size()), size)) {
        value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
}

/// stb_truetype trusts every offset, so a file that was cut short must not reach it.
bool holdsItsTables(std::string_view bytes, std::size_t start) {
    const std::size_t tables = bigEndianAt(bytes, start + 4, 2);
    bool isWhole = tables > 0 && start + 12 + 16 * tables <= bytes.size();
    for (std::size_t table = 0; isWhole && table < tables; ++table) {
        const std::size_t entry = start + 12 + 16 * table;
        isWhole = bigEndianAt(bytes, entry + 8, 4) + bigEndianAt(bytes, entry + 12, 4) <= bytes.size();
    }
    return isWhole;
}

/// Sets text a line at a time.
class Typesetter {
public:
    Typesetter(const stbtt_fontinfo& info, const TextStyle& style, float baseline, float lineHeight)
        : info_(info), style_(style), scale_(stbtt_ScaleForMappingEmToPixels(&info, style.size)), baseline_(baseline),
          lineHeight_(lineHeight) {}

    /// Sets the first line of `text`, and removes it. Says whether another follows.
    bool takeLine(std::string_view& text) {
        const std::size_t first = layout.glyphs.size();
        Mark end{first, 0, text};
        std::optional<Mark> lastBreak;
        float pen = 0;
        int previous = 0;
        bool goesOn = false;
        while (!text.empty() && !goesOn) {
            const char32_t character = takeCharacter(text).value_or(U'\uFFFD');
            goesOn = character == '\n';
            if (character == '\n' || character == '\r') {
                continue;
            }
            const bool isSpace = character == ' ' || character == '\t';
            const int glyph = stbtt_FindGlyphIndex(&info_, isSpace ? ' ' : static_cast<int>(character));
            pen += previous != 0 ? static_cast<float>(stbtt_GetGlyphKernAdvance(&info_, previous, glyph)) * scale_ : 0;
            previous = glyph;
            const float next = pen + advanceOf(glyph) * (character == '\t' ? 4.F : 1.F);
            if (isSpace && end.glyphs > first) {
                lastBreak = Mark{end.glyphs, end.width, text};
            } else if (!isSpace && style_.wrapWidth > 0 && next > style_.wrapWidth && end.glyphs > first) {
                end = lastBreak.value_or(end);
                text = end.rest;
                goesOn = true;
            } else if (!isSpace) {
                layout.glyphs.push_back({glyph, {pen, baseline_}});
                end = {layout.glyphs.size(), next, text};
            }
            pen = next;
        }
        finishLine(first, end);
        return goesOn;
    }

    TextLayout layout;

private:
    /// A place where a line can end.
    struct Mark {
        std::size_t glyphs = 0;
        float width = 0;
        std::string_view rest;
    };

    [[nodiscard]] float advanceOf(int glyph) const {
        int advance = 0;
        stbtt_GetGlyphHMetrics(&info_, glyph, &advance, nullptr);
        return static_cast<float>(advance) * scale_;
    }

    void finishLine(std::size_t first, const Mark& end) {
        layout.glyphs.resize(end.glyphs);
        const float left = -end.width * static_cast<float>(style_.align) / 2;
        for (std::size_t index = first; index < end.glyphs; ++index) {
            layout.glyphs[index].position.x += left;
        }
        layout.bounds.min.x = std::min(layout.bounds.min.x, left);
        layout.bounds.max.x = std::max(layout.bounds.max.x, left + end.width);
        baseline_ -= lineHeight_;
        ++layout.lineCount;
    }

    const stbtt_fontinfo& info_;
    TextStyle style_;
    float scale_;
    float baseline_;
    float lineHeight_;
};

} // namespace

Font Font::builtIn() {
    static const Font kFont = [] {
        Diagnostics unused;
        return load({kBuiltInFonts.front().bytes, ""}, unused).value();
    }();
    return kFont;
}

std::optional<Font> Font::load(const Source& source, Diagnostics& diagnostics) {
    auto face = std::make_shared<Face>(Face{std::string(source.bytes)});
    const auto* data = reinterpret_cast<const unsigned char*>(face->bytes.data());
    const int start = face->bytes.size() >= 16 ? stbtt_GetFontOffsetForIndex(data, 0) : -1;
    if (start < 0 || !holdsItsTables(face->bytes, static_cast<std::size_t>(start)) ||
        stbtt_InitFont(&face->info, data, start) == 0) {
        diagnostics.error({source.file}, "this is no TrueType or OpenType font, or it is cut short");
        return std::nullopt;
    }
    int ascent = 0;
    int descent = 0;
    int gap = 0;
    int capHeight = 0;
    stbtt_GetFontVMetrics(&face->info, &ascent, &descent, &gap);
    stbtt_GetCodepointBox(&face->info, 'H', nullptr, nullptr, nullptr, &capHeight);
    const float scale = stbtt_ScaleForMappingEmToPixels(&face->info, 1);
    face->ascent = static_cast<float>(ascent) * scale;
    face->descent = static_cast<float>(descent) * scale;
    face->lineHeight = static_cast<float>(ascent - descent + gap) * scale;
    face->capHeight = capHeight > 0 ? static_cast<float>(capHeight) * scale : 0.7F;
    return Font(std::move(face));
}

TextLayout Font::layout(std::string_view text, const TextStyle& style) const {
    const float baseline = -face_->capHeight * style.size / 2;
    const float lineHeight = face_->lineHeight * style.size;
    Typesetter setter(face_->info, style, baseline, lineHeight);
    while (setter.takeLine(text)) {
    }
    TextLayout& set = setter.layout;
    set.bounds.max.y = baseline + face_->ascent * style.size;
    set.bounds.min.y = baseline + face_->descent * style.size - static_cast<float>(set.lineCount - 1) * lineHeight;
    return std::move(set);
}

Bitmap Font::rasterize(int glyph, int emTexels, Vec2& offset) const {
    const float scale = stbtt_ScaleForMappingEmToPixels(&face_->info, static_cast<float>(emTexels));
    glm::ivec2 topLeft(0);
    glm::ivec2 bottomRight(0);
    stbtt_GetGlyphBitmapBox(&face_->info, glyph, scale, scale, &topLeft.x, &topLeft.y, &bottomRight.x, &bottomRight.y);
    const glm::ivec2 size = glm::clamp(bottomRight - topLeft, 0, 4 * emTexels);
    std::vector<unsigned char> coverage(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    stbtt_MakeGlyphBitmap(&face_->info, coverage.data(), size.x, size.y, size.x, scale, scale, glyph);
    // A clear border, so that the edges stay soft when the text is turned or scaled.
    Bitmap bitmap = Bitmap::filled(size.x + 2, size.y + 2, {255, 255, 255, 0});
    auto next = coverage.begin();
    for (int row = 1; row <= size.y; ++row) {
        for (int x = 1; x <= size.x; ++x) {
            bitmap.at(x, row).a = *next++;
        }
    }
    offset = Vec2(topLeft.x - 1, -topLeft.y - size.y - 1);
    return bitmap;
}

void Font::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] { visitor.field("glyphs", face_->info.numGlyphs); });
}

} // namespace weft
