#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/graphics/geometry.hpp>
#include <weft/graphics/image.hpp>

namespace weft {

/// Which point of each line lies at a text's position.
enum class Align { Left, Center, Right };

/// How text is laid out.
struct TextStyle {
    /// The size of the font's em, in the units of the text's space.
    float size = 24;
    Align align = Align::Left;
    /// Lines break between words, or inside a word that is too long, to stay within this; 0 never wraps.
    float wrapWidth = 0;
};

/// Laid-out text. The origin is at half the height of the first line's capitals, and later lines go down.
struct TextLayout {
    /// A glyph of the font, and where its baseline starts.
    struct Glyph {
        int index = 0;
        Vec2 position{0};
    };

    std::vector<Glyph> glyphs;
    /// From the first line's ascent to the last line's descent, and as wide as the widest line.
    Box bounds;
    int lineCount = 0;
};

/// A TrueType or OpenType font. Copies share their data.
class Font {
public:
    static constexpr std::string_view kAssetKind = "font";

    /// Weft Sans, which is compiled in.
    [[nodiscard]] static Font builtIn();
    /// The TrueType file of that font, for code that draws text by other means.
    [[nodiscard]] static std::string_view builtInFile();
    /// Reads a file.
    [[nodiscard]] static std::optional<Font> load(const Source& source, Diagnostics& diagnostics);

    /// Lays out UTF-8 text, with kerning. Use it to measure text, too.
    [[nodiscard]] TextLayout layout(std::string_view text, const TextStyle& style) const;
    /// A glyph in white, with an em of `emTexels`. Sets `offset` to its lower left corner, in texels from the pen.
    [[nodiscard]] Bitmap rasterize(int glyph, int emTexels, Vec2& offset) const;
    /// A key for caches: the same pointer for all copies of one font.
    [[nodiscard]] std::shared_ptr<const void> identity() const { return face_; }
    /// Shows its number of glyphs.
    void describe(StateVisitor& visitor) const;

private:
    /// Hides FreeType's types.
    struct Face;
    explicit Font(std::shared_ptr<const Face> face) : face_(std::move(face)) {}

    detail::CheckedShared<const Face, "Font"> face_;
};

} // namespace weft
