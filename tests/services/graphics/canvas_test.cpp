#include "graphics_fixture.hpp"

namespace weft::testing {

struct CanvasTest : ::testing::Test {
    static constexpr ColorA kRed{1, 0, 0, 1};
    static constexpr ColorA kGreen{0, 1, 0, 1};

    CanvasTest() { begin(); }
    void begin(Color background = {0, 0, 0}) { canvas.begin({4, 4}, {}, background); }
    std::vector<std::string> view() { return lettersOf(rasterize(canvas.finish())); }
    static Frame frameOf(const std::vector<std::string>& rows) {
        return Frame::of(std::make_shared<const Bitmap>(bitmapOf(rows)));
    }

    Canvas canvas;
};

TEST_F(CanvasTest, LayersComeFirstAndThenTheOrderOfDrawing) {
    canvas.box({{0, 0}, {1, 4}}, {.layer = 1});
    canvas.box({{0, 0}, {3, 4}}, {kRed});
    canvas.box({{0, 0}, {2, 2}}, {kGreen});
    canvas.box({{0, 0}, {4, 1}}, {{0, 0, 1, 1}, -1});
    EXPECT_THAT(view(), ElementsAre("wrrk", "wrrk", "wgrk", "wgrb"));
}

TEST_F(CanvasTest, LinesOutlinesAndCirclesCoverTheirPixels) {
    canvas.box({{0.5, 0.5}, {3.5, 3.5}}, {kRed}, 1);
    canvas.line({0, 1.5}, {3, 1.5}, 1, {kGreen});
    EXPECT_THAT(view(), ElementsAre("rrrr", "rkkr", "gggr", "rrrr"));
    begin();
    canvas.circle({2, 2}, 1.9F);
    EXPECT_THAT(view(), ElementsAre("kwwk", "wwww", "wwww", "kwwk"));
}

TEST_F(CanvasTest, AnchorsCountFromTheirPointOfTheView) {
    canvas.begin({4, 4}, {{100, 100}}, {0, 0, 0});
    canvas.box({{0, -1}, {1, 0}}, {.tint = kRed, .anchor = Anchor::TopLeft});
    canvas.box({{-1, 0}, {0, 1}}, {.tint = kGreen, .anchor = Anchor::BottomRight});
    canvas.box({{0, 0}, {1, 1}}, {.anchor = Anchor::Center});
    EXPECT_THAT(view(), ElementsAre("rkkk", "kkwk", "kkkk", "kkkg"));
}

TEST_F(CanvasTest, EachBlendModeFollowsItsFormulaAndNoSeamIsDrawnTwice) {
    const std::vector<std::pair<Blend, Texel>> cases{{Blend::Alpha, {178, 51, 51, 255}},
                                                     {Blend::Add, {229, 102, 102, 255}},
                                                     {Blend::Multiply, {102, 51, 51, 255}},
                                                     {Blend::None, {128, 0, 0, 255}}};
    for (const auto& [blend, expected] : cases) {
        begin({0.4F, 0.4F, 0.4F});
        canvas.box({{0, 0}, {4, 4}}, {.tint = {1, 0, 0, 0.5}, .blend = blend});
        for (const Texel pixel : rasterize(canvas.finish()).texels) {
            ASSERT_NEAR(pixel.r, expected.r, 1);
            ASSERT_NEAR(pixel.g, expected.g, 1);
        }
    }
}

TEST_F(CanvasTest, APanelKeepsItsCornersAndStretchesTheRest) {
    const Frame frame = frameOf({"rgb", "gwg", "bgr"});
    const Pen pen{.filter = Filter::Nearest};
    for (const float scale : {1.F, 2.F, 9.F}) {
        begin();
        canvas.panel(frame, {{0, 0}, {4, 4}}, {1, 1}, scale, pen);
        EXPECT_EQ(view(), (scale == 1 ? std::vector<std::string>{"rggb", "gwwg", "gwwg", "bggr"}
                                      : std::vector<std::string>{"rrbb", "rrbb", "bbrr", "bbrr"}));
    }
    Frame trimmed = frameOf({"gb", "wg"});
    trimmed.size = {3, 3};
    trimmed.offset = {1, 1};
    begin();
    canvas.panel(trimmed, {{0, 0}, {4, 4}}, {1, 1}, 1, pen);
    EXPECT_THAT(view(), ElementsAre("kggb", "kwwg", "kwwg", "kkkk"));
}

TEST_F(CanvasTest, TrianglesTakeTheirTexelsFromTheLowerLeft) {
    const Frame frame = frameOf({"rg", "bw"});
    canvas.triangles(
        frame,
        std::array{TriangleCorner{{0, 0}, {0, 0}}, TriangleCorner{{4.2, 0}, {2, 0}}, TriangleCorner{{0, 4.2}, {0, 2}}},
        {.filter = Filter::Nearest});
    EXPECT_THAT(view(), ElementsAre("rkkk", "rrkk", "bbwk", "bbww"));
}

TEST_F(CanvasTest, ASmoothedSpriteTakesNoColourFromNeighboursOrClearTexels) {
    const Frame before = frameOf({"gg", "gg"});
    const Frame red = frameOf({"rr", "rr"});
    const Frame after = frameOf({"bb", "bb"});
    for (const Frame* frame : {&before, &red, &after}) {
        canvas.sprite({frame, {Vec2(0), {2, 0}, {0, 2}}}, {.layer = frame == &red ? 1 : 0});
    }
    EXPECT_THAT(lettersOf(rasterize(canvas.finish(), 5)), ::testing::Each(std::string(20, 'r')));

    begin();
    const Frame fringed = Frame::of(std::make_shared<const Bitmap>(Bitmap{2, 1, {{255, 0, 0, 255}, {0, 255, 0, 0}}}));
    canvas.sprite({&fringed, {Vec2(0), {2, 0}, {0, 4}}});
    EXPECT_THAT(rasterize(canvas.finish(), 5).texels, ::testing::Each(::testing::Field(&Texel::g, 0)));
}

TEST_F(CanvasTest, WhatIsOffScreenIsDroppedAndTheRestSharesOneBatch) {
    const std::array frames{frameOf({"r"}), frameOf({"g"})};
    for (std::size_t index = 0; index < 100; ++index) {
        canvas.sprite({&frames.at(index % 2), {Vec2(index < 10 ? 1 : 5, 1)}});
    }
    canvas.sprite({frames.data(), {Vec2(NAN)}});
    canvas.line({0, 0}, {1, 1}, 1);
    canvas.text("A", {1, 1});
    canvas.text("A", {1000, 1});
    const DrawList& list = canvas.finish();
    ASSERT_EQ(list.batches.size(), 1);
    EXPECT_EQ(list.batches.front().vertices.size(), 12 * 4);
}

TEST_F(CanvasTest, ManyImagesOverflowIntoFurtherTexturesUnharmed) {
    for (int count = 0; count < 40; ++count) {
        const int side = count == 39 ? 600 : 500;
        const Texel color{static_cast<std::uint8_t>(count), 0, 0, 255};
        const Frame frame = Frame::of(std::make_shared<const Bitmap>(Bitmap::filled(side, side, color)));
        begin();
        canvas.sprite(PlacedFrame::of(frame, {.size = {4, 4}, .origin = {0, 0}}, {}));
        ASSERT_THAT(rasterize(canvas.finish()).texels, ::testing::Each(color)) << count;
    }
}

} // namespace weft::testing
