#include "whole_game.hpp"

#include <weft/graphics/sprites.hpp>

namespace weft::testing {

struct Kinds : WholeGame {
    Kinds() {
        folder.write("hero.png", bitmapOf({"w"}).png());
        folder.write("story.txt", "Once");
        folder.write("walk.sheet", "<Sheet Image='urn:image:hero' Columns='1'/>");
        folder.write("cave.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'/>");
    }
};

TEST_F(Kinds, APropertyTakesOnlyAssetsOfItsKindsOrTags) {
    model("Card",
          "<property name='Face' type='AssetID' kind='Image'/><property name='Art' type='AssetID' kind='picture'/>"
          "<property name='Next' type='AssetID' kind='world'/><property name='Any' type='AssetID'/>"
          "<property name='Lore' type='AssetID' kind='text, sound'/>");
    level(entity("Card", "Face", "urn:hero") + entity("Card", "Art", "urn:walk") + entity("Card", "Next", "urn:cave") +
          entity("Card", "Next", "urn:Main") + entity("Card", "Lore", "urn:story") + entity("Card", "Any", "urn:walk") +
          entity("Card", "Face", "urn:walk") + entity("Card", "Next", "urn:hero") + entity("Card", "Lore", "urn:hero"));
    EXPECT_THAT(
        checked(),
        ElementsAre(EndsWith(":8: error: urn:walk matches walk.sheet, but an asset tagged image is needed here"),
                    HasSubstr(":9: error: urn:hero matches hero.png, but an asset tagged emergent-world or"),
                    HasSubstr(":10: error: urn:hero matches hero.png, but an asset tagged text or")));
}

TEST_F(Kinds, AModelsValueAndAMisspeltKindAreReported) {
    model("Card",
          "<property name='Face' type='AssetID' kind='image' value='urn:story'/>\n"
          "<property name='Cry' type='AssetID' kind='suond'/><property name='Song' type='AssetID' kind='audio'/>");
    EXPECT_THAT(checked(),
                ElementsAre(EndsWith("Card.flat:3: error: no asset is of the kind suond; did you mean sound?"),
                            HasSubstr("Card.flat:2: error: urn:story matches story.txt, but")));
}

TEST_F(Kinds, EachBuiltInPropertyAndSettingReportsAWrongKindOnce) {
    std::string body;
    for (const auto& [name, property] : {std::pair("Sprite", "Image"),
                                         {"Emitter", "Image"},
                                         {"AgentGroup", "Image"},
                                         {"AgentGroup", "Steering"},
                                         {"Text", "Font"},
                                         {"Speaker", "Sound"},
                                         {"Thinker", "Tree"},
                                         {"TileMap", "Map"},
                                         {"ImageLayer", "Map"}}) {
        body += entity(name, property, "urn:story");
    }
    level(body);
    folder.write("Config.ini", "[Input]\nMaps = urn:story\nPlayerMaps = urn:story\n[Soak]\nWorlds = urn:story");
    EXPECT_THAT(checked(), AllOf(::testing::SizeIs(12), ::testing::Each(HasSubstr("story.txt"))));
}

TEST_F(Kinds, AFileMayBeCalledAsATagIs) {
    const auto found = [this](const std::string& urn) {
        const AssetInfo* asset = game->service<Assets>().web().find(urn);
        return asset != nullptr ? asset->path : "";
    };
    start();
    EXPECT_EQ(found("urn:image:image"), "");
    folder.write("image.png", bitmapOf({"ww"}).png());
    folder.write("png.png", bitmapOf({"www"}).png());
    folder.write("image.sheet", "<Sheet Image='urn:image:image' Columns='2'/>");
    start();
    EXPECT_EQ(found("urn:image:image"), "image.png");
    EXPECT_EQ(found("urn:png:image"), "image.png");
    EXPECT_EQ(found("urn:image:png"), "png.png");
    EXPECT_EQ(found("urn:image:image:hero"), "hero.png");
    const AssetWeb& web = game->service<Assets>().web();
    EXPECT_EQ(web.resolve(Urn{{"image", "png"}}).size(), 3);
    for (const AssetInfo& asset : web.assets()) {
        EXPECT_THAT(web.resolve(Urn::parse(asset.urn()).value()), ElementsAre(&asset)) << asset.urn();
    }
    EXPECT_EQ(game->service<Sprites>().picture("urn:sprite-sheet:image").frames.size(), 2);
    EXPECT_EQ(game->service<Sprites>().picture("urn:image:image").frames.size(), 1);
    EXPECT_THAT(reported(), IsEmpty());
}

} // namespace weft::testing
