#include "checked_map.hpp"
#include "tiled_tools.hpp"

#include <weft/assets/write_pack.hpp>
#include <weft/core/names.hpp>
#include <weft/testing/corpus.hpp>

namespace weft::testing {

struct JsonMaps : CheckedMapTest {
    JsonMaps() { removeFile(folder.path("level.tmx")); }

    /// A map of 2 by 1. Its layers start on line 3.
    static std::string mapJson(const std::string& layers, const std::string& tileset = "land.tsx") {
        return R"({"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 4, "tileheight": 4,
            "tilesets": [{"firstgid": 1, "source": ")" +
               tileset + "\"}], \"layers\": [\n" + layers + "]}";
    }
    static std::string cellsJson(const std::string& cells) {
        return R"({"type": "tilelayer", "name": "Ground", "data": [)" + cells + "]}";
    }
    static std::string objectsJson(const std::string& objects) {
        return R"({"type": "objectgroup", "objects": [)" + objects + "]}";
    }
    /// Its tile 1 is the blue one.
    static std::string tilesetJson() {
        return R"({"type": "tileset", "name": "blue", "tilewidth": 4, "tileheight": 4, "tiles": [
            {"id": 0, "image": "land.png", "imagewidth": 16, "imageheight": 4, "x": 4, "y": 0, "width": 4, "height": 4}]})";
    }
    std::string firstRow(std::vector<std::string> settings = {}) {
        playFile({8, 4}, std::move(settings));
        return seen().front();
    }
    std::string faultsOfMap(const std::string& text) {
        folder.write("level.tmj", text);
        check();
        return faults();
    }

    /// The entities of a map, and its picture.
    std::pair<std::string, std::vector<Texel>> worldOf(const std::string& root, const std::string& name) {
        playFile({320, 240}, {"AssetWeb.Path=" + root, "Game.InitialWorld=urn:tiled-map:" + name});
        step();
        EXPECT_EQ(errorCount(), 0) << faults();
        EXPECT_THAT(faults(), ::testing::AllOf(Not(HasSubstr("has no attribute")), Not(HasSubstr("is unknown"))));
        return {world().capture(world().mainWorld()).xml(), service<Graphics>().screenshot().texels};
    }
};

// The editor writes both forms, since it gives ids to what has none.
TEST_F(JsonMaps, RealMapsGiveTheSameWorldAndPictureInBothForms) {
    WEFT_REQUIRE_CORPUS();
    if (!isFile(kTiledEditor)) {
        GTEST_SKIP() << "there is no " << kTiledEditor << "; install the package tiled";
    }
    const std::string root = folder.path("real");
    // The corpus may be read-only.
    ASSERT_EQ(run({{"cp", "-r", "--no-preserve=mode", corpusFolder() + "/tiled", root}}).status, 0);
    int count = 0;
    for (const auto& [file, facts] : corpusFacts()) {
        // Tiled 1.8 cannot save parts of an image, or a class without its project.
        if (file.ends_with(".tmx") && stemOf(file) != "forest" && stemOf(file) != "tiled_class_property") {
            const std::string xml = root + file.substr(std::string_view("tiled").size());
            const std::string json = xml.substr(0, xml.size() - 3) + (count++ % 2 == 0 ? "tmj" : "json");
            runTiledTool({kTiledEditor, "--embed-tilesets", "--export-map", "tmx", xml, xml}, root);
            runTiledTool({kTiledEditor, "--export-map", "json", xml, json}, root);
            const auto expected = worldOf(root, stemOf(file));
            removeFile(xml);
            const auto found = worldOf(root, stemOf(file));
            EXPECT_EQ(found.first, expected.first) << file;
            EXPECT_TRUE(found.second == expected.second) << file;
        }
    }
    EXPECT_GE(count, 20);
}

TEST_F(JsonMaps, TheFormsMixUnderEitherExtensionAndInAPack) {
    for (const auto& [map, tileset, model] :
         {std::tuple("level.tmj", "blue.tsj", "gem.tj"), {"level.json", "blue.json", "gem.json"}}) {
        folder.write(tileset, tilesetJson());
        folder.write(model, fmt::format(R"({{"type": "template", "tileset": {{"firstgid": 7, "source": "{}"}},
            "object": {{"name": "Gem", "gid": 7, "width": 4, "height": 4}}}})",
                                        tileset));
        folder.write(
            "level.tmx",
            mapText({2, 1}, layerText("1,0") +
                                fmt::format("<objectgroup><object template='{}' x='4' y='4'/></objectgroup>", model)));
        EXPECT_EQ(firstRow(), "ggggbbbb") << model;
        removeFile(folder.path("level.tmx"));
        folder.write(
            map, mapJson(cellsJson("0, 1") + ',' + objectsJson(fmt::format(R"({{"template": "{}", "y": 4}})", model))));
        EXPECT_EQ(firstRow(), "bbbbgggg") << map;
        EXPECT_EQ(faults(), "");
        const TemporaryFolder shipped;
        Diagnostics ofPacking;
        ASSERT_TRUE(writePack(service<Assets>().web().settings(), shipped.path("game.zip"), ofPacking));
        EXPECT_EQ(firstRow({"AssetWeb.Path=" + shipped.path("game.zip")}), "bbbbgggg") << map;
        for (const char* file : {map, tileset, model}) {
            removeFile(folder.path(file));
        }
    }
}

TEST_F(JsonMaps, AnExportBesideItsSourceGivesWayUnlessItIsNamed) {
    folder.write("level.tmx", mapText({2, 1}, layerText("1,1")));
    folder.write("land.tsj", tilesetJson());
    folder.write("level.tmj", mapJson(cellsJson("1, 0"), "land.tsj"));
    folder.write("out/level.json", mapJson(cellsJson("0, 1"), "../land.tsj"));
    EXPECT_EQ(firstRow(), "gggggggg");
    EXPECT_THAT(faults(), HasSubstr("note: level.tmx has this name too, and is used"));
    EXPECT_EQ(firstRow({"Game.InitialWorld=urn:tiled-map:level:tmj"}), "bbbbkkkk");
    EXPECT_EQ(firstRow({"Game.InitialWorld=urn:json:level"}), "kkkkbbbb");
    EXPECT_THAT(check().stale, IsEmpty());
    EXPECT_EQ(errorCount(), 0) << faults();
}

TEST_F(JsonMaps, AGamesOwnJsonIsNoMap) {
    folder.write("level.tmj", mapJson(""));
    folder.write("a.json", R"({"type": "map", "tiles": 3})");
    folder.write("b.json", R"({"type": "template", "saved": )" + mapJson("") + "}");
    folder.write("c.json", "[" + mapJson("") + "]");
    start();
    EXPECT_EQ(service<Assets>().web().resolve({{"application", "json"}}).size(), 3);
    EXPECT_EQ(service<Assets>().web().resolve({{"tiled-map"}}).size(), 1);
    EXPECT_THAT(service<Assets>().web().resolve({{"tiled-template"}}), IsEmpty());
}

TEST_F(JsonMaps, ShapesListsAndUntypedMembersGetTheirModelsTypes) {
    model("Door", R"(<mixin name="Placeable"/><property name="Lock.key" type="EntityRef"/>
        <property name="Lock.icon" type="AssetID"/><property name="Lock.glow" type="Color"/>
        <property name="Lock.time" type="Float32"/><property name="Codes" type="AssocSInt32"/>)");
    folder.write("level.tmj",
                 mapJson(objectsJson(R"({"id": 1, "name": "Door", "type": "Door", "point": true, "properties": [
        {"name": "Codes", "type": "list", "value": [{"type": "int", "value": 4}, {"type": "int", "value": 2}]},
        {"name": "Lock", "type": "class", "value": {"key": 2, "icon": "land.png", "glow": "#ff00ff00", "time": 2}}]},
        {"id": 2, "name": "Key", "class": "Polyline", "capsule": true, "width": 8, "height": 2, "opacity": 1})")));
    playFile({8, 4});
    EXPECT_EQ(get<Entity>("Door", "Lock.key"), world().find("Key"));
    EXPECT_EQ(get<AssetId>("Door", "Lock.icon").urn, "urn:png:land");
    EXPECT_EQ(get<Color>("Door", "Lock.glow"), (Color{0, 1, 0}));
    EXPECT_EQ(get<float>("Door", "Lock.time"), 2);
    EXPECT_EQ(get<Assoc<std::int32_t>>("Door", "Codes"), (Assoc<std::int32_t>{{"0000", 4}, {"0001", 2}}));
    EXPECT_GT(maps().pointsOf(world().find("Key")).size(), 20);
    EXPECT_EQ(faults(), "");
}

TEST_F(JsonMaps, TheFormatOfTiledOneIsRead) {
    folder.write("level.json", R"({"version": 1, "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 4,
        "tileheight": 4, "properties": {"Par": 3}, "propertytypes": {"Par": "float"}, "layers": [)" +
                                   cellsJson("1.0, 2") + R"(],
        "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "land.png", "tiles": {"0": {"type": "Grass"}},
        "tileproperties": {"0": {"Depth": 1}, "1": {"Depth": 2}}, "tilepropertytypes": {"0": {"Depth": "int"}}}]})");
    EXPECT_EQ(firstRow(), "ggggbbbb");
    EXPECT_EQ(get<float>("TileMap", "Par"), 3);
    EXPECT_EQ(maps().infoOf(ground(), {1})->className, "Grass");
    EXPECT_EQ(maps().infoOf(ground(), {1})->get<std::int32_t>("Depth"), 1);
    EXPECT_EQ(maps().infoOf(ground(), {2})->get<std::int32_t>("Depth"), 2);
    EXPECT_EQ(faults(), "");
}

TEST_F(JsonMaps, CellsDoNotCountTowardTheLimitOfValues) {
    std::string cells;
    for (int cell = 1; cell < 1500 * 1500; ++cell) {
        cells += "0,";
    }
    folder.write(
        "level.tmj",
        mapJson(R"({"type": "tilelayer", "name": "Ground", "width": 1500, "height": 1500, "data": [)" + cells + "2]}"));
    playFile({8, 4});
    EXPECT_EQ(maps().tileAt(ground(), {1499, 1499}), Tile{2});
}

TEST_F(JsonMaps, FaultsHaveTheirLines) {
    const std::vector<std::pair<std::string, std::string>> faulty{
        {cellsJson("1,\n2\n") + ",\n" + objectsJson(R"({"x": "far"})"), ":6: error: x must be a number"},
        {cellsJson("1, 2, 3"), ":3: error: the data holds more than 2 cells"},
        {cellsJson("1\n 2"), ":3: error: cell 1 of the data must be"},
        {cellsJson("1, null"), ":3: error: cell 2 of the data must be"},
        {R"({"type": "tilelayer"})", ":3: error: the data holds 0 cells"},
        {R"({"type": "fog"})", ":3: error: a layer's type must be one of tilelayer"},
        {objectsJson("\n3"), ":4: error: object must be an object, not a number"},
        {objectsJson(R"({"x": [1]})"), ":3: error: x cannot be a list"},
        {objectsJson(R"({"sparkle": 1})"), ":3: warning: <object> has no attribute sparkle"},
        {objectsJson("\n{\"template\": \"gone.tj\"}"), ":4: error: there is no file gone.tj"},
        {"{,}", ":3: error: this is not JSON"}};
    for (const auto& [layers, fault] : faulty) {
        EXPECT_THAT(faultsOfMap(mapJson(layers)), HasSubstr("level.tmj" + fault));
    }
    EXPECT_THAT(faultsOfMap(tilesetJson()), HasSubstr("level.tmj:1: error: type must be map, not \"tileset\""));
}

TEST_F(JsonMaps, ReloadAndOutliveABrokenSave) {
    folder.write("blue.json", tilesetJson());
    folder.write("level.json", mapJson(cellsJson("1, 0"), "blue.json"));
    EXPECT_EQ(firstRow(), "bbbbkkkk");
    for (const auto& [text, row] : {std::pair(mapJson(cellsJson("0, 1"), "blue.json"), "kkkkbbbb"),
                                    {"{", "kkkkbbbb"},
                                    {mapJson(cellsJson("1, 1"), "blue.json"), "bbbbbbbb"}}) {
        folder.write("level.json", text);
        reload();
        EXPECT_EQ(seen().front(), row) << text;
    }
    std::string green = tilesetJson();
    folder.write("blue.json", green.replace(green.find("\"x\": 4"), 6, "\"x\": 0"));
    reload();
    EXPECT_EQ(seen().front(), "gggggggg");
}

TEST_F(JsonMaps, AFixFindsPathsAsTiledEscapesThemAndNoOtherText) {
    const auto layers = [](const char* path) {
        return fmt::format(R"({{"type":"imagelayer","name":"sky.png","image":"b\/sky.png"}},)"
                           R"({{"type":"imagelayer","name":"<!--","image":"{}"}})",
                           path);
    };
    folder.write("b/sky.png", folder.read("land.png"));
    move("land.tsx", "sets/land.tsx");
    for (const char* map : {"level.tmj", "level.json"}) {
        folder.write(map, mapJson(layers("sky.png"), R"(..\/d\u00e9cor\/land.tsx)"));
        fixReferences(check().stale);
        EXPECT_EQ(folder.read(map), mapJson(layers("b/sky.png"), "sets/land.tsx"));
        removeFile(folder.path(map));
    }
}

} // namespace weft::testing
