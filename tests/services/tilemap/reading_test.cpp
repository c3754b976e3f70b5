#include "map_game.hpp"

#include <weft/testing/corpus.hpp>
#include <weft/text/json_reader.hpp>
#include <weft/text/json_writer.hpp>

namespace weft::testing {

struct Reading : MapTest {
    /// What `weft show --json` gives for a file.
    JsonValue shown(const std::string& file) {
        if (!host) {
            start();
        }
        Diagnostics unused;
        const std::string text = toJson([&](StateVisitor& visitor) { service<Assets>().describe(file, visitor); });
        return parseJson({text, ""}, unused).value();
    }
    std::string faultsOf(const std::string& text) {
        host.reset();
        folder.write("level.tmx", text);
        shown(folder.path("level.tmx"));
        return faults();
    }
    static std::string packed(const std::string& compression, const std::string& base64) {
        return fmt::format("<layer name='Ground'><data encoding='base64' {}>\n {}\n</data></layer>",
                           compression.empty() ? "" : "compression='" + compression + "'", base64);
    }

    /// The cells 1, 2, 0 and 3 with its first flag set, packed by Python's zlib and gzip and by zstd's own program.
    const std::map<std::string, std::string> samples{{"", "AQAAAAIAAAAAAAAAAwAAgA=="},
                                                     {"zlib", "eJxjZGBgYGKAAGYGhgYAAMQAhw=="},
                                                     {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAZgaGBgCVaOVREAAAAA=="},
                                                     {"zstd", "KLUv/QRYgQAAAQAAAAIAAAAAAAAAAwAAgCeJdEA="}};
};

TEST_F(Reading, EveryRealMapHasItsExpectedCounts) {
    WEFT_REQUIRE_CORPUS();
    int mapCount = 0;
    for (const auto& [file, facts] : corpusFacts()) {
        if (!file.ends_with(".tmx")) {
            continue;
        }
        ++mapCount;
        const JsonValue json = shown(corpusFolder() + '/' + file);
        ASSERT_NE(json.find("counts"), nullptr) << faults();
        for (const auto& [fact, value] : facts) {
            const JsonValue* count = json.find("counts")->find(fact);
            ASSERT_NE(count, nullptr) << fact;
            EXPECT_EQ(fact == "orientation" ? count->text : fmt::format("{}", count->number), value) << file << fact;
        }
    }
    EXPECT_GE(mapCount, 20);
    EXPECT_THAT(faults(), Not(HasSubstr("has no attribute")));
    EXPECT_THAT(faults(), Not(HasSubstr("is unknown")));
}

TEST_F(Reading, EveryEncodingGivesTheSameCells) {
    std::vector<std::string> layers{
        layerText("\n1, 2,\r\n0,2147483651\n"),
        "<layer name='Ground'><data><tile gid='1'/><tile gid='2'/><tile/><tile gid='2147483651'/></data></layer>"};
    for (const auto& [compression, base64] : samples) {
        layers.push_back(packed(compression, base64));
    }
    for (const std::string& layer : layers) {
        play({2, 2}, layer);
        const auto at = [this](Cell cell) { return maps().tileAt(ground(), cell); };
        EXPECT_THAT((std::vector{at({0, 0}), at({1, 0}), at({0, 1}), at({1, 1})}),
                    ElementsAre(Tile{1}, Tile{2}, Tile{}, Tile{.number = 3, .flipX = true}))
            << layer;
    }
}

TEST_F(Reading, DataOfAnotherLengthOrDamagedIsAnErrorAtItsLine) {
    for (const auto& [compression, base64] : samples) {
        EXPECT_THAT(faultsOf(mapText({5, 1}, packed(compression, base64))),
                    HasSubstr("level.tmx:3: error: the data holds 4 cells, but the width and height make 5"));
        EXPECT_THAT(faultsOf(mapText({1, 1}, packed(compression, base64))), HasSubstr("the width and height make 1"));
        EXPECT_THAT(faultsOf(mapText({2, 2}, packed(compression, base64.substr(0, base64.size() - 4)))),
                    HasSubstr(compression.empty() ? "holds 3.75 cells" : "damaged or cut short"));
    }
    EXPECT_THAT(faultsOf(mapText({2, 2}, packed("", "AAAA?AAA"))), HasSubstr("not base64 from \"?AAA\" on"));
    EXPECT_THAT(faultsOf(mapText({2, 2}, packed("lzma", "AAAA"))), HasSubstr("not \"lzma\""));
    EXPECT_THAT(faultsOf(mapText({2, 2}, layerText("1,2,x,4"))), HasSubstr("cell 3 of the data must be"));
    EXPECT_THAT(faultsOf(mapText({2, 2}, layerText("1,2 3,4"))), HasSubstr("cell 2 of the data must be"));
    EXPECT_THAT(faultsOf(mapText({2, 2}, layerText("1,2,3,4,1"))), HasSubstr("holds more than 4 cells"));
}

TEST_F(Reading, WhatIsPastALimitIsRefusedBeforeItIsUnpacked) {
    const std::string layer = packed("zlib", samples.at("zlib"));
    EXPECT_THAT(faultsOf(mapText({1'000'000, 1'000'000}, layer)), HasSubstr("more than the limit of 67108864"));
    EXPECT_THAT(faultsOf(mapText({8193, 8192}, layer)), HasSubstr("more than the limit of 67108864"));
    EXPECT_THAT(faultsOf(mapText({2'000'000, 1}, layer)), HasSubstr("width must be a whole number from 0 to 1048576"));
    EXPECT_THAT(faultsOf(mapText({8192, 8192}, layerText("") + layerText("") + layerText(""))),
                HasSubstr("together have more than the limit of 134217728"));
    EXPECT_THAT(faultsOf(mapText({1, 1}, layerText("1048576"))), HasSubstr("the limit is 1048575"));
    EXPECT_THAT(faultsOf("<map width='1' height='1' tilewidth='0' tileheight='4'/>"), HasSubstr("tilewidth must be"));
}

TEST_F(Reading, WhatIsNotDrawnIsReported) {
    const std::string text = faultsOf(mapText({1, 1}, layerText("1", "mode='overlay' sparkle='1'") + R"(
        <fog/>
        <objectgroup><object><text bold="1" halign="justify" fontfamily="Papyrus">Hi</text></object></objectgroup>)"));
    for (const char* fault :
         {":3: warning: the blend mode overlay", ":3: warning: <layer> has no attribute sparkle",
          ":4: warning: <fog> inside <map> is unknown",
          ":5: warning: this text is drawn without: justified lines, bold", ":5: note: the system's font Papyrus"}) {
        EXPECT_THAT(text, HasSubstr(fault));
    }
    EXPECT_THAT(faultsOf(mapText({1, 1}, "", "orientation='round'")), HasSubstr("not \"round\""));
}

TEST_F(Reading, AnImageMayLieInsideTheFile) {
    const auto withImage = [](const std::string& base64) {
        return "<imagelayer><image format='png'><data encoding='base64'>" + base64 + "</data></image></imagelayer>";
    };
    // A red and a blue texel.
    play({1, 1},
         withImage("iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg=="));
    EXPECT_EQ(seen().front(), "rbkk");
    EXPECT_EQ(faults(), "");
    play({1, 1}, withImage("AAAA"));
    EXPECT_THAT(faults(), HasSubstr("level.tmx:3: error: "));
}

// In Tiled, the lower left corner of the tile in cell (x, y) is at (x w + (y + 1) skewx, (y + 1) h + x skewy).
TEST_F(Reading, AnObliqueMapShearsItsGridAndItsShapesButNotItsTiles) {
    folder.write("level.tmx", mapText({2, 2}, layerText("1,2,2,1") + R"(<objectgroup>
        <object name="Spot" x="8" y="4"><point/></object>
        <object name="Path" x="0" y="0"><polyline points="0,0 4,0 4,8"/></object></objectgroup>)",
                                      "orientation='oblique' skewx='2' skewy='-1'"));
    playFile({12, 10});
    EXPECT_THAT(seen(), ElementsAre("kkkkkkkkkkkk", "kkkkkkbbbbkk", "kkggggbbbbkk", "kkggggbbbbkk", "kkggggbbbbkk",
                                    "kkggggkkgggg", "kkkkbbbbgggg", "kkkkbbbbgggg", "kkkkbbbbgggg", "kkkkbbbbkkkk"));
    EXPECT_EQ(get<Vec3>("Spot", "Position"), Vec3(10, -2, 0));
    EXPECT_THAT(maps().pointsOf(world().find("Path")), ElementsAre(Vec2(0, 0), Vec2(4, 1), Vec2(8, -7)));
    EXPECT_THAT(maps().cornersOf(ground(), {1, 0}), ElementsAre(Vec2(4, 1), Vec2(6, -3), Vec2(10, -2), Vec2(8, 2)));
    EXPECT_TRUE(isSolid({3, -2}));
    EXPECT_FALSE(isSolid({1, -2}));
    for (const Cell cell : {Cell(0), Cell(1, 0), Cell(-7, 30)}) {
        for (const Vec2 corner : maps().cornersOf(ground(), cell)) {
            EXPECT_EQ(maps().cellAt(ground(), glm::mix(corner, maps().centerOf(ground(), cell), 0.05F)), cell);
        }
    }
    EXPECT_EQ(faults(), "");
    EXPECT_THAT(faultsOf(mapText({1, 1}, "", "orientation='oblique' skewx='8' skewy='2'")), HasSubstr("no area"));
}

TEST_F(Reading, AMapFromWindowsReadsLikeAnyOther) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : std::string("<map width='2' height='1' tilewidth='4' tileheight='4'>\r\n"
                                         "<tileset firstgid='1' source='..\\LAND.tsx'/>\r\n") +
                                 layerText("\r\n1,2\r\n") + "</map>") {
        bytes += {letter, '\0'};
    }
    folder.write("my maps/level.tmx", bytes);
    playFile({8, 4});
    EXPECT_EQ(seen().front(), "ggggbbbb");
    EXPECT_EQ(faults(), "");
}

} // namespace weft::testing
