#include "graphics_fixture.hpp"

#include <weft/core/files.hpp>

namespace weft::testing {

struct FontTest : ::testing::Test {
    [[nodiscard]] float widthOf(std::string_view text, float size = 100) const {
        return font.layout(text, {size}).bounds.size().x;
    }
    Font font = Font::builtIn();
};

TEST_F(FontTest, WidthsAddUpScaleAndKern) {
    EXPECT_GT(widthOf("H"), 40);
    EXPECT_FLOAT_EQ(widthOf("HHH"), 3 * widthOf("H"));
    EXPECT_FLOAT_EQ(widthOf("HHH", 50), 1.5F * widthOf("H"));
    EXPECT_LT(widthOf("AV"), widthOf("A") + widthOf("V"));
    EXPECT_EQ(widthOf(""), 0);
    EXPECT_EQ(font.layout("é↑\xFF", {}).glyphs.size(), 3);
}

TEST_F(FontTest, EachLineIsAlignedByItself) {
    const float letter = widthOf("H");
    const TextLayout right = font.layout("HH\r\nH", {100, Align::Right});
    EXPECT_EQ(right.lineCount, 2);
    EXPECT_FLOAT_EQ(right.glyphs.at(0).position.x, -2 * letter);
    EXPECT_FLOAT_EQ(right.glyphs.at(2).position.x, -letter);
    // Weft Sans has capitals of 0.7 em, an ascent of 0.95 and a descent of 0.25.
    EXPECT_NEAR(right.glyphs.at(0).position.y, -35, 1);
    EXPECT_NEAR(right.bounds.size().y, 240, 1e-3);
    EXPECT_FLOAT_EQ(font.layout("HH", {100, Align::Center}).bounds.min.x, -letter);
}

TEST_F(FontTest, WrappingBreaksBetweenWordsOrInsideOneThatIsTooLong) {
    const TextStyle style{.size = 100, .wrapWidth = widthOf("one two") + 1};
    const auto placesOf = [&](std::string_view text, const TextStyle& how) {
        std::vector<Vec2> places;
        std::ranges::transform(font.layout(text, how).glyphs, std::back_inserter(places), &TextLayout::Glyph::position);
        return places;
    };
    EXPECT_EQ(placesOf("one two   three one\n\ntwo", style), placesOf("one two\nthree\none\n\ntwo", {100}));
    EXPECT_EQ(placesOf("HHHHH", {.size = 100, .wrapWidth = 2.5F * widthOf("H")}), placesOf("HH\nHH\nH", {100}));
    EXPECT_EQ(font.layout("HHH", {.size = 100, .wrapWidth = 1}).lineCount, 3);
}

TEST_F(FontTest, InkStaysInsideTheMeasuredBounds) {
    Canvas canvas;
    canvas.begin({200, 100}, {}, {0, 0, 0});
    const TextStyle style{30, Align::Center};
    canvas.text("Hello,\nquay", {100, 70}, style);
    const Bitmap picture = rasterize(canvas.finish());
    const Box bounds = font.layout("Hello,\nquay", style).bounds;
    int ink = 0;
    for (int row = 0; row < picture.height; ++row) {
        for (int x = 0; x < picture.width; ++x) {
            ink += picture.at(x, row).r > 128 ? 1 : 0;
            ASSERT_TRUE(picture.at(x, row).r <= 128 || bounds.contains(Vec2(x - 99.5, 29.5 - row)));
        }
    }
    EXPECT_GT(ink, 500);
}

TEST(Decoding, AFileThatIsCutShortOrOfAnotherKindIsRefused) {
    const std::string font = readFile(WEFT_SOURCE_FOLDER "/services/graphics/font/weft_sans.ttf");
    const std::string png = bitmapOf({"rg.", "bwk"}).png();
    Diagnostics diagnostics;
    EXPECT_TRUE(Font::load({font, "a.ttf"}, diagnostics));
    EXPECT_THAT(lettersOf(*Image::load({png, "a.png"}, diagnostics).value().bitmap), ElementsAre("rg.", "bwk"));
    for (const std::size_t eighths : {0U, 1U, 3U, 6U}) {
        EXPECT_FALSE(Font::load({font.substr(0, font.size() * eighths / 8), "a.ttf"}, diagnostics));
        EXPECT_FALSE(Image::load({png.substr(0, png.size() * eighths / 8), "a.png"}, diagnostics));
    }
    EXPECT_FALSE(Font::load({png, "a.ttf"}, diagnostics));
    EXPECT_FALSE(Image::load({Bitmap::filled(Image::kMaxSide + 1, 1).png(), "wide.png"}, diagnostics));
    EXPECT_THAT(diagnostics.text(), HasSubstr("wide.png: error: the image is 8193 by 1 texels"));

    // A BMP header of 40 bytes: 1 texel wide, the most negative height, one plane and 24 bits.
    std::string bmp = "BM" + std::string(52, '\0');
    bmp[10] = 54;
    bmp[14] = 40;
    bmp[18] = 1;
    bmp[25] = '\x80';
    bmp[26] = 1;
    bmp[28] = 24;
    EXPECT_FALSE(Image::load({bmp, "tall.bmp"}, diagnostics));
    EXPECT_THAT(diagnostics.text(), HasSubstr("tall.bmp: error: the image is 1 by 2147483648 texels"));
}

} // namespace weft::testing
