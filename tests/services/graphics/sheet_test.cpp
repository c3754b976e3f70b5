#include "graphics_fixture.hpp"

namespace weft::testing {

struct Sheets : ::testing::Test {
    std::optional<Sheet> load(const std::string& text) {
        return text.starts_with('<') ? Sheet::load({text, "a.sheet"}, diagnostics)
                                     : Sheet::loadJson({text, "a.json"}, diagnostics);
    }
    static std::string framesOf(const Clip& clip, int tenths) {
        std::string frames;
        for (int tenth = 0; tenth < tenths; ++tenth) {
            frames += std::to_string(clip.frameAt(tenth * 0.1));
        }
        return frames;
    }
    static std::string asepriteWith(const std::string& tags) {
        const std::string frame = R"({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100})";
        return R"({"frames": {"z 0": )" + frame + R"(, "y 1": )" + frame + R"(, "x 2": )" + frame +
               R"(}, "meta": {"image": "C:\\art\\my hero.png", "frameTags": [)" + "\n" + tags + "]}}";
    }

    Diagnostics diagnostics;
};

TEST_F(Sheets, AGridCountsFromTheTopLeftPastMarginAndSpacing) {
    const Bitmap image = bitmapOf({".......", ".rr.gg.", ".......", ".bb.wy.", "......."});
    for (const std::string grid : {"CellSize='2, 1'", "Columns='2' Rows='2'"}) {
        const auto frames =
            load("<Sheet Image='urn:a' Margin='1' Spacing='1' " + grid + "/>").value().cut(image, diagnostics);
        ASSERT_EQ(frames.size(), 4);
        EXPECT_THAT(lettersOf(*frames[1].bitmap), ElementsAre("gg"));
        EXPECT_THAT(lettersOf(*frames[3].bitmap), ElementsAre("wy"));
    }
}

TEST_F(Sheets, ClipsLoopEndOrBounce) {
    const Sheet sheet = load(R"(<Sheet Image="urn:a" Columns="9"><Clip Name="loop" Frames="1, 4-3"/>
        <Clip Name="once" Frames="0-1" Seconds="0.2, 0.1" Mode="Once"/><Clip Name="bounce" Frames="0-3" Mode="ping-pong"/></Sheet>)")
                            .value();
    EXPECT_EQ(framesOf(sheet.clips.at("loop"), 8), "14314314");
    EXPECT_EQ(framesOf(sheet.clips.at("once"), 8), "00111111");
    EXPECT_EQ(framesOf(sheet.clips.at("bounce"), 8), "01232101");
}

TEST_F(Sheets, AsepritesTagsKeepTheirDirectionsAndRepeats) {
    const Sheet sheet = load(asepriteWith(R"({"name": "a", "from": 0, "to": 2, "direction": "forward"},
        {"name": "b", "from": 1, "to": 2, "direction": "reverse"}, {"name": "c", "from": 0, "to": 2, "direction": "pingpong_reverse"},
        {"name": "d", "from": 0, "to": 1, "repeat": "2"}, {"name": "e", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"})"))
                            .value();
    EXPECT_THAT(Urn::parse(sheet.image.urn).value().specifiers, ElementsAre("image", "my hero"));
    EXPECT_EQ(framesOf(sheet.clips.at("a"), 7), "0120120");
    EXPECT_EQ(framesOf(sheet.clips.at("b"), 7), "2121212");
    EXPECT_EQ(framesOf(sheet.clips.at("c"), 7), "2101210");
    EXPECT_EQ(framesOf(sheet.clips.at("d"), 7), "0101111");
    EXPECT_EQ(framesOf(sheet.clips.at("e"), 7), "0121000");
    EXPECT_EQ(framesOf(sheet.clips.at("x 2"), 2), "22");
}

TEST_F(Sheets, TexturePackersTrimmedAndTurnedFramesComeOutUpright) {
    const Sheet sheet =
        load(R"({"frames": [{"filename": "hero.png", "frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true,
        "trimmed": true, "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 8, "h": 7}}],
        "animations": {"idle": ["hero.png", "hero.png"]}, "meta": {"image": "atlas.png"}})")
            .value();
    const Frame frame = sheet.cut(bitmapOf({".wr", ".yg", ".kb"}), diagnostics).at(0);
    EXPECT_THAT(lettersOf(*frame.bitmap), ElementsAre("rgb", "wyk"));
    EXPECT_EQ(frame.size, Vec2(8, 7));
    EXPECT_EQ(frame.offset, Vec2(2, 4));
    EXPECT_THAT(sheet.clips.at("idle").frames, ElementsAre(0, 0));
    EXPECT_TRUE(sheet.clips.contains("hero"));
}

TEST_F(Sheets, FaultsHaveTheirLines) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<Sheet Image='urn:a'/>", ":1: error: a sheet needs either"},
        {"<Sheet Image='urn:a' Columns='2'>\n<Clip Name='a' Frames='1-x'/></Sheet>", ":2: error: Frames must be"},
        {"<Sheet Image='urn:a' Columns='2'>\n<Clip Name='a' Frames='0-1' Seconds='1, 2, 3'/></Sheet>",
         ":2: error: Seconds must be"},
        {"<Sheet Image='urn:a' Columns='2'>\n<Clip Name='a' Frames='0' Seconds='0'/></Sheet>",
         ":2: error: Seconds must be"},
        {"<Sheet Image='urn:a' Columns='2'>\n<Clip Name='a' Frames='0-2'/></Sheet>",
         ":2: error: a uses frame 2, but the frames are 0 to 1"},
        {"<Sheet Image='urn:a' Columns='3'/>", "the grid does not fit the image"},
        {asepriteWith(R"({"from": 0, "to": 1})"), ":2: error: \"name\" must be here"},
        {R"({"frames": [{"frame": {"x": 3, "y": 0, "w": 2, "h": 1}}], "meta": {"image": "a"}})",
         "reaches outside the image"},
        {"{\n\"frames\": [,]}", ":2: error: this is not JSON"},
        {std::string(101, '['), "nest more than 100 deep"}};
    for (const auto& [text, message] : cases) {
        diagnostics = Diagnostics();
        const std::optional<Sheet> sheet = load(text);
        EXPECT_TRUE(!sheet || sheet->cut(Bitmap::filled(4, 1), diagnostics).empty()) << text;
        EXPECT_THAT(diagnostics.text(), HasSubstr(message));
    }
}

TEST_F(Sheets, OtherJsonIsNoFault) {
    EXPECT_TRUE(load("{\"score\": [1, 2.5, null]} // by hand").value().references().empty());
}

} // namespace weft::testing
