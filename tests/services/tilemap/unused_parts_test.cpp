// A flaw is an error in a part that a map uses, and a warning in any other.
#include "checked_map.hpp"

namespace weft::testing {

struct UnusedParts : CheckedMapTest {
    /// Tile 1 is sound, 2 to 5 have a flaw each on the line of that number, and 6 shows 2.
    UnusedParts() {
        folder.write("land.tsx", R"(<tileset name="land"><tile id="0"><image source="land.png"/></tile>
            <tile id="1"><image source="gone.png" width="4" height="4"/></tile>
            <tile id="2"><image source="land.png"/><animation><frame tileid="40" duration="9"/></animation></tile>
            <tile id="3" x="15" width="4" height="4"><image source="land.png"/></tile>
            <tile id="4"><image source="land.png"/><properties><property name="Cost" value="0"/></properties></tile>
            <tile id="5"><image source="land.png"/><animation><frame tileid="1" duration="9"/></animation></tile></tileset>)");
    }
    std::string faultsOfCheck(const std::string& body) {
        folder.write("level.tmx", mapText({1, 1}, body));
        check();
        return faults();
    }
};

TEST_F(UnusedParts, FlawedTilesOnlyWarnInARunAndInACheck) {
    const auto expectWarnings = [this] {
        EXPECT_EQ(errorCount(), 0) << faults();
        for (int line = 2; line <= 5; ++line) {
            EXPECT_THAT(faults(), HasSubstr(fmt::format("land.tsx:{}: warning: ", line)));
        }
    };
    play({1, 1}, layerText("1"));
    expectWarnings();
    check();
    expectWarnings();
}

TEST_F(UnusedParts, ACellAnObjectATemplateOrAnAnimationMakesAFlawAnError) {
    for (int number = 2; number <= 6; ++number) {
        const int line = number == 6 ? 2 : number;
        EXPECT_THAT(faultsOfCheck(layerText(std::to_string(number))),
                    ::testing::AllOf(HasSubstr(fmt::format("land.tsx:{}: error: ", line)),
                                     Not(HasSubstr(fmt::format("land.tsx:{}: warning: ", line)))));
    }
    EXPECT_THAT(faultsOfCheck("<objectgroup><object gid='4'/></objectgroup>"), HasSubstr("land.tsx:4: error: "));
    folder.write("a.tx", "<template><tileset firstgid='11' source='land.tsx'/><object gid='13'/></template>");
    EXPECT_THAT(faultsOfCheck("<objectgroup><object template='a.tx'/></objectgroup>"),
                HasSubstr("land.tsx:3: error: "));
    play({1, 1}, layerText("3"));
    EXPECT_THAT(faults(), HasSubstr("land.tsx:3: error: the animation shows tile 40"));
}

TEST_F(UnusedParts, AFlawedTileCannotBeSet) {
    play({1, 1}, layerText("0"));
    for (const std::uint32_t number : {2U, 6U}) {
        EXPECT_THAT(errorOf([&] { maps().setTile(ground(), {0, 0}, {number}); }),
                    HasSubstr("cannot be used: there is no file gone.png"));
    }
    maps().setTile(ground(), {0, 0}, {1});
    EXPECT_EQ(maps().tileAt(ground(), {0, 0}), Tile{1});
}

TEST_F(UnusedParts, AMissingTilesetOrSheetMattersOnlyForItsOwnTiles) {
    const std::string tilesets = R"(<tileset firstgid="10" source="lost.tsx"/>
        <tileset firstgid="20" tilewidth="4" tileheight="4"><image source="lost.png" width="4" height="4"/></tileset>
        <tileset firstgid="30" source=":/automap-tiles.tsx"/>)";
    play({1, 1}, tilesets + layerText("1"));
    EXPECT_EQ(errorCount(), 0) << faults();
    EXPECT_THAT(faultsOfCheck(tilesets + layerText("1")), HasSubstr("level.tmx:3: warning: there is no file lost.tsx"));
    EXPECT_EQ(errorCount(), 0) << faults();
    EXPECT_THAT(faultsOfCheck(tilesets + layerText("10")), HasSubstr("level.tmx:3: error: there is no file lost.tsx"));
    EXPECT_THAT(faultsOfCheck(tilesets + layerText("20")), HasSubstr("level.tmx:4: error: there is no file lost.png"));
    EXPECT_THAT(faultsOfCheck(tilesets + layerText("30")),
                HasSubstr(":5: error: :/automap-tiles.tsx is a part of the editor"));
    EXPECT_THAT(faults(), Not(HasSubstr("none of the tilesets")));
}

TEST_F(UnusedParts, RuleMapsPassACheckAndAreNoWorlds) {
    folder.write("land.tsx", kTileset);
    folder.write("rules/land.tsx", "<tileset/>");
    folder.write("walls.tmx", mapText({1, 1}, "<tileset firstgid='9' source=':/automap-tiles.tsx'/>" +
                                                  layerText("12", "name='input_Ground'")));
    folder.write("old.tmx",
                 mapText({1, 1}, layerText("1", "name='regions'") + layerText("1", "name='InputNot_A'") +
                                     "<objectgroup name='output2_B'><object type='NoModel'/></objectgroup>"));
    check();
    EXPECT_EQ(errorCount(), 0) << faults();
    EXPECT_NE(errorOf([this] { playFile({4, 4}, {"Game.InitialWorld=urn:walls"}); }), "");
    EXPECT_THAT(faults(), HasSubstr("walls.tmx:1: error: this map holds rules for Tiled's Automapping"));
    folder.write("level.tmx", folder.read("old.tmx"));
    check();
    EXPECT_THAT(faults(), HasSubstr("level.tmx:1: error: this map holds rules"));
    play({1, 1}, layerText("1") + layerText("0", "name='input_zones'") + layerText("0", "name='output_zones'"));
    EXPECT_EQ(faults(), "");
}

} // namespace weft::testing
