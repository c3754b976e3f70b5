#include "map_game.hpp"

#include <weft/core/files.hpp>

namespace weft::testing {

using Reloading = MapTest;

TEST_F(Reloading, ASavedMapChangesOnlyWhatWasEdited) {
    const auto body = [](const char* cells, const std::string& objects) {
        return layerText(cells, "id='1' name='Ground'") + "<objectgroup id='2'>" + objects + "</objectgroup>";
    };
    const std::string worth = "<properties>" + propertyText("Worth", "int", "1") + "</properties>";
    play({3, 1}, body("1,1,1", "<object id='1' name='Ann' x='1'>" + worth + "</object><object id='2' name='Bob'/>"));
    const Entity ann = world().find("Ann");
    world().set(ann, "Worth", 5);
    maps().setTile(ground(), {2, 0}, {2});
    folder.write("level.tmx", mapText({3, 1}, body("0,1,1", "<object id='1' name='Anne' x='9'>" + worth +
                                                                "</object><object id='3' name='Cy'/>")));
    reload();
    EXPECT_EQ(world().find("Anne"), ann);
    EXPECT_EQ(get<Vec3>("Anne", "Position"), Vec3(9, 0, 0));
    EXPECT_EQ(get<std::int32_t>("Anne", "Worth"), 5);
    EXPECT_FALSE(world().find("Bob"));
    EXPECT_TRUE(world().find("Cy"));
    EXPECT_EQ(seen().front(), "kkkkggggbbbb");
    EXPECT_FALSE(isSolid({2, -2}));
    EXPECT_TRUE(isSolid({6, -2}));
    EXPECT_EQ(faults(), "");
}

TEST_F(Reloading, TilesetsImagesAndTemplatesReloadToo) {
    const auto writeTemplate = [this](const char* name) {
        folder.write("gem.tx", fmt::format("<template><tileset firstgid='1' source='land.tsx'/>"
                                           "<object name='{}' gid='2'/></template>",
                                           name));
    };
    writeTemplate("Gem");
    play({2, 1}, layerText("1,0") + "<objectgroup><object id='1' template='gem.tx' x='4' y='4'/></objectgroup>");
    folder.write("land.png", bitmapOf(std::vector<std::string>(4, "rrrryyyywwwwwwww")).png());
    reload();
    EXPECT_EQ(seen().front(), "rrrryyyy");
    writeTemplate("Jewel");
    reload();
    EXPECT_TRUE(world().find("Jewel"));
    folder.write("land.tsx", R"(<tileset tilewidth="4" tileheight="4"><image source="land.png"/>
        <tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>)");
    reload();
    EXPECT_FALSE(isSolid({2, -2}));
    EXPECT_TRUE(isSolid({6, -2}));
    EXPECT_EQ(faults(), "");
}

TEST_F(Reloading, ABrokenSaveKeepsTheLastGoodMap) {
    play({2, 1}, layerText("1,2"));
    for (const std::string& broken : {std::string("<map"), mapText({2, 1}, layerText("2,77"))}) {
        folder.write("level.tmx", broken);
        reload();
        EXPECT_EQ(seen().front(), "ggggbbbb");
    }
    EXPECT_THAT(faults(), HasSubstr("level.tmx:3: error: a cell here holds tile 77"));
    folder.write("level.tmx", mapText({2, 1}, layerText("2,1")));
    reload();
    EXPECT_EQ(seen().front(), "bbbbgggg");
}

TEST_F(Reloading, AMissingImageIsAChequerUntilItAppears) {
    const std::string image = folder.read("land.png");
    removeFile(folder.path("land.png"));
    play({1, 1}, layerText("1"));
    EXPECT_THAT(faults(), HasSubstr("land.tsx:2: error: there is no file land.png"));
    EXPECT_THAT(seen().front(), HasSubstr("m"));
    EXPECT_TRUE(isSolid({2, -2}));
    folder.write("land.png", image);
    reload();
    EXPECT_EQ(seen().front(), "gggg");
}

} // namespace weft::testing
