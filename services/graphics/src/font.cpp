#include "font_file.hpp"

#include <weft/core/utf8.hpp>
#include <weft/graphics/font.hpp>

#include <kBuiltInFonts.inc>

#include <algorithm>

namespace weft {

struct Font::Face : detail::FontFile {
    using FontFile::FontFile;
};

namespace {

/// Lays out text a line at a time.
class LineBreaker {
public:
    LineBreaker(const detail::FontFile& file, const TextStyle& style, float baseline, float lineHeight)
        : file_(file), style_(style), scale_(style.size / file.unitsPerEm), baseline_(baseline),
          lineHeight_(lineHeight) {}

    /// Lays out the first line of `text`, and removes it from `text`. Says whether another line follows.
    bool takeLine(std::string_view& text) {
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
            const int glyph = file_.glyphOf(isSpace ? U' ' : character);
            pen += previous != 0 ? static_cast<float>(file_.kerningOf(previous, glyph)) * scale_ : 0;
            previous = glyph;
            const float next = pen + advanceOf(glyph) * (character == '\t' ? 4.F : 1.F);
            if (isSpace && end.glyphs > first) {
                lastBreak = BreakPoint{end.glyphs, end.width, text};
            } else if (!isSpace && style_.wrapWidth > 0 && next > style_.wrapWidth && end.glyphs > first) {
                end = lastBreak.value_or(end);
                text = end.rest;
                hasNextLine = true;
            } else if (!isSpace) {
                layout.glyphs.push_back({glyph, {pen, baseline_}});
                end = {layout.glyphs.size(), next, text};
            }
            pen = next;
        }
        finishLine(first, end);
        return hasNextLine;
    }

    TextLayout layout;

private:
    /// A point at which a line can end: the count of glyphs and the width so far, and the text after it.
    struct BreakPoint {
        std::size_t glyphs = 0;
        float width = 0;
        std::string_view rest;
    };

    [[nodiscard]] float advanceOf(int glyph) const { return static_cast<float>(file_.advanceOf(glyph)) * scale_; }

    void finishLine(std::size_t first, const BreakPoint& end) {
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

    const detail::FontFile& file_;
    TextStyle style_;
    float scale_;
    float baseline_;
    float lineHeight_;
};

} // namespace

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
    if (!face->isOpen()) {
        diagnostics.error({source.file}, "this is no TrueType or OpenType font, or it is damaged or cut short");
        return std::nullopt;
    }
    return Font(std::move(face));
}

TextLayout Font::layout(std::string_view text, const TextStyle& style) const {
    const float baseline = -face_->capHeight * style.size / 2;
    const float lineHeight = face_->lineHeight * style.size;
    LineBreaker breaker(*face_, style, baseline, lineHeight);
    while (breaker.takeLine(text)) {
    }
    TextLayout& result = breaker.layout;
    result.bounds.max.y = baseline + face_->ascent * style.size;
    result.bounds.min.y =
        baseline + face_->descent * style.size - static_cast<float>(result.lineCount - 1) * lineHeight;
    return std::move(result);
}

Bitmap Font::rasterize(int glyph, int emTexels, Vec2& offset) const {
    return face_->rasterize(glyph, emTexels, offset);
}

void Font::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] { visitor.field("glyphs", face_->glyphCount); });
}

} // namespace weft
