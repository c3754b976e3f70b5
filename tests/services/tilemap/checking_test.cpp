#include "checked_map.hpp"

#include <weft/assets/id_recorder.hpp>
#include <weft/assets/write_pack.hpp>

namespace weft::testing {

using Checking = CheckedMapTest;

TEST_F(Checking, MovedFilesAreFoundWithAWarningThatAFixMends) {
    move("land.tsx", "sets/land.tsx");
    move("land.png", "my art/land.png");
    move("level.tmx", "maps/level.tmx");
    playFile({8, 4});
    EXPECT_EQ(seen().front(), "ggggbbbb");
    EXPECT_THAT(faults(), HasSubstr("level.tmx:2: warning: land.tsx has moved; write ../sets/land.tsx"));
    EXPECT_EQ(game->diagnostics().errorCount(), 0);

    std::string expected = kTileset;
    expected.replace(expected.find("land.png"), 0, "../my art/");
    EXPECT_EQ(fixReferences(check().stale).size(), 2);
    EXPECT_EQ(folder.read("sets/land.tsx"), expected);
    const CheckResult result = check();
    EXPECT_THAT(faults(), Not(HasSubstr("moved")));
    EXPECT_THAT(result.stale, IsEmpty());
    EXPECT_THAT(result.unused, IsEmpty());
}

TEST_F(Checking, AFixWritesAndFindsPathsThatXmlMustEscape) {
    std::string from;
    for (const std::string to : {"Ann's art #1; $5/", "trees & \"rocks\"/<\u00e9>/", ""}) {
        move(from + "land.tsx", to + "land.tsx");
        EXPECT_EQ(fixReferences(check().stale).size(), 2) << to;
        EXPECT_THAT(check().stale, IsEmpty()) << to;
        EXPECT_EQ(game->diagnostics().errorCount(), 0) << faults();
        from = to;
    }
    EXPECT_EQ(folder.read("level.tmx"), mapText({2, 1}, layerText("1,2")));
}

TEST_F(Checking, ARenamedTilesetIsFoundByItsOldName) {
    start();
    IdRecorder(service<Assets>().web().settings(), game->diagnostics()).update();
    move("land.tsx", "ground.tsx");
    playFile({8, 4});
    EXPECT_EQ(seen().front(), "ggggbbbb");
    fixReferences(check().stale);
    EXPECT_THAT(folder.read("level.tmx"), HasSubstr("source='ground.tsx'"));
}

TEST_F(Checking, AFixLeavesALongerPathOnTheSameLineAlone) {
    folder.write("a/sky.png", folder.read("land.png"));
    folder.write("bluesky.png", folder.read("land.png"));
    const std::string layers =
        "<imagelayer><image source='bluesky.png'/></imagelayer><imagelayer><image source='{}'/></imagelayer>";
    folder.write("level.tmx", mapText({1, 1}, fmt::format(fmt::runtime(layers), "sky.png")));
    fixReferences(check().stale);
    EXPECT_EQ(folder.read("level.tmx"), mapText({1, 1}, fmt::format(fmt::runtime(layers), "a/sky.png")));
}

TEST_F(Checking, AFixLeavesALayerThatIsNamedAsItsFileAlone) {
    folder.write("a/sky.png", folder.read("land.png"));
    folder.write("level.tmx", mapText({1, 1}, "<imagelayer name='sky.png'><image source='sky.png'/></imagelayer>"));
    fixReferences(check().stale);
    EXPECT_THAT(folder.read("level.tmx"), HasSubstr("name='sky.png'><image source='a/sky.png'/>"));
}

TEST_F(Checking, APathTellsNamesakesApart) {
    folder.write("winter/land.png", bitmapOf(std::vector<std::string>(4, std::string(16, 'w'))).png());
    playFile({8, 4});
    EXPECT_EQ(seen().front(), "ggggbbbb");
    EXPECT_EQ(faults(), "");
    move("land.png", "summer/land.png");
    check();
    EXPECT_THAT(faults(),
                HasSubstr("land.tsx:2: error: there is no file land.png, and urn:image:land matches 2 assets"));
}

TEST_F(Checking, APackAndAModAreUsedInSilence) {
    start();
    const TemporaryFolder shipped;
    Diagnostics ofPacking;
    ASSERT_TRUE(writePack(service<Assets>().web().settings(), shipped.path("game.zip"), ofPacking));
    shipped.write("mod/skins/land.png", bitmapOf(std::vector<std::string>(4, std::string(16, 'y'))).png());
    playFile({8, 4}, {"AssetWeb.Path=" + shipped.path("game.zip")});
    EXPECT_EQ(seen().front(), "ggggbbbb");
    for (const std::string& base : {shipped.path("game.zip"), folder.path()}) {
        playFile({8, 4}, {"AssetWeb.Path=" + base, "AssetWeb.Path=" + shipped.path("mod")});
        EXPECT_EQ(seen().front(), "yyyyyyyy");
        EXPECT_EQ(faults(), "");
    }
}

TEST_F(Checking, OnePassFindsTheFaultsOfAMapAndItsTilesets) {
    model("Guard", "<mixin name='Sprite'/><property name='Foe' type='EntityRef'/>");
    folder.write("spare.tmx", mapText({0, 0}, ""));
    folder.write("odd.tsx", R"(<tileset tilewidth="4" tileheight="4"><image source="land.png" width="8"/>
        <tile id="0"><properties><property name="Cost" value="0"/></properties></tile>
        <tile id="1"><animation><frame tileid="9" duration="1"/></animation></tile>
        <tile id="2"><objectgroup><object><polygon points="0,0 4,4 4,0 0,3"/></object></objectgroup></tile></tileset>)");
    folder.write("level.tmx", mapText({1, 1}, layerText("9") + R"(<objectgroup>
        <object type="Gaurd"/>
        <object type="Guard"><properties><property name="Foe" type="object" value="12"/></properties></object>
        <object type="Guard"><properties><property name="Image" value="urn:image:lnad"/></properties></object>
        <object type="Guard"><properties><property name="Layer" value="top"/></properties></object>
        <object template="gone.tx"/>
        <object type="Collider"><polygon points="0,0 4,0 0,4"/></object>
        <object gid="40"/></objectgroup>)"));
    EXPECT_THAT(check().unused, ElementsAre("odd.tsx", "spare.tmx"));
    for (const char* fault :
         {"odd.tsx:1: warning: land.png is now 16 texels wide",
          "odd.tsx:2: warning: Cost must be a number from 0.1 to 1000",
          "odd.tsx:3: warning: the animation shows tile 9", "odd.tsx:4: warning: this collision shape is not solid",
          "level.tmx:3: error: a cell here holds tile 9", "level.tmx:4: error: there is no model Gaurd",
          "level.tmx:5: error: Foe refers to object 12", "level.tmx:6: error: no asset matches urn:image:lnad",
          "level.tmx:7: error: Layer must be", "level.tmx:8: error: there is no file gone.tx",
          "level.tmx:9: warning: a Collider cannot have this shape", "level.tmx:10: error: Frame is 39"}) {
        EXPECT_THAT(faults(), HasSubstr(fault));
    }
}

} // namespace weft::testing
