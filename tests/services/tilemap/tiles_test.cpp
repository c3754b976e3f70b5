#include "map_game.hpp"

namespace weft::testing {

using Tiles = MapTest;

TEST_F(Tiles, AGameReadsClassesAndProperties) {
    play({2, 1}, "<properties>" + propertyText("Wolves", "int", "3") + "</properties>" + layerText("1,2"));
    const TileInfo* mud = maps().infoOf(ground(), maps().tileAt(ground(), {1, 0}));
    ASSERT_NE(mud, nullptr);
    EXPECT_EQ(std::tie(mud->tileset, mud->id, mud->className, mud->isSolid), std::tuple("land", 1U, "Mud", false));
    EXPECT_EQ(mud->get<double>("Cost"), 3);
    EXPECT_EQ(mud->get<ColorA>("Splash"), (ColorA{0, 0, 1, 1}));
    EXPECT_EQ(maps().infoOf(ground(), {1})->get<ColorA>("Splash"), (ColorA{1, 1, 1, 1}));
    EXPECT_EQ(mud->get<bool>("Nothing"), std::nullopt);
    EXPECT_EQ(maps().infoOf(ground(), maps().tileAt(ground(), {-1, 0})), nullptr);
    EXPECT_EQ(maps().tileOfClass(ground(), "wall"), Tile{1});
    EXPECT_EQ(maps().tileIn(ground(), "land", 3), Tile{4});
    EXPECT_EQ(std::get<std::int32_t>(world().get(maps().map(), "Wolves")), 3);
    EXPECT_EQ(maps().boundsOf(maps().map()), (Box{{0, -4}, {8, 0}}));
}

TEST_F(Tiles, AMistakeInCodeSaysWhatThereIs) {
    play({2, 1}, layerText("1,2"));
    EXPECT_THAT(errorOf([&] { return maps().layer("Gruond"); }), HasSubstr("did you mean Ground?"));
    EXPECT_THAT(errorOf([&] { return maps().tileOfClass(ground(), "Wal"); }), HasSubstr("did you mean Wall?"));
    EXPECT_THAT(errorOf([&] { return maps().tileAt(maps().map(), {}); }), HasSubstr("TileMap is no TileLayer"));
    EXPECT_THAT(errorOf([&] { maps().setTile(ground(), {2, 0}, {1}); }), HasSubstr("its cells run from 0,0 to 1,0"));
    EXPECT_THAT(errorOf([&] { maps().setTile(ground(), {0, 0}, {5}); }), HasSubstr("has tile 5"));
}

TEST_F(Tiles, AChangeIsDrawnAnnouncedHashedAndSaved) {
    const auto hashAfter = [this](const std::vector<Tile>& changes) {
        play({2, 1}, layerText("1,2"));
        std::ranges::for_each(changes, [this](Tile tile) { maps().setTile(ground(), {0, 0}, tile); });
        step();
        return host->stateHash();
    };
    EXPECT_NE(hashAfter({}), hashAfter({{2}}));
    EXPECT_NE(hashAfter({{2}}), hashAfter({{.number = 2, .turn120 = true}}));
    EXPECT_EQ(hashAfter({}), hashAfter({{2}, {1}}));

    std::vector<std::pair<Tile, Tile>> heard;
    const Subscription onChange = bus().subscribe<TileChanged>(
        [&](const TileChanged& change) { heard.emplace_back(change.before, change.after); });
    maps().setTile(ground(), {0, 0}, {});
    maps().setTile(ground(), {0, 0}, {});
    world().save("game.xblock");
    world().switchTo("urn:level");
    EXPECT_EQ(maps().tileAt(ground(), {0, 0}), Tile{1});
    step();
    EXPECT_THAT(heard, ElementsAre(std::pair(Tile{1}, Tile{})));
    EXPECT_EQ(seen().front(), "ggggbbbb");
    world().restore("game.xblock");
    step();
    EXPECT_EQ(seen().front(), "kkkkbbbb");
    EXPECT_FALSE(isSolid({2, -2}));
}

TEST_F(Tiles, AnInfiniteMapGrowsWhereItIsWritten) {
    play({1, 1},
         "<layer name='Ground'><data encoding='csv'><chunk x='-33' y='-1' width='2' "
         "height='2'>0,1,2,0</chunk></data></layer>",
         "infinite='1'");
    EXPECT_EQ(maps().tileAt(ground(), {-32, -1}), Tile{1});
    EXPECT_EQ(maps().tileAt(ground(), {-33, 0}), Tile{2});
    maps().setTile(ground(), {1000, 5}, {1});
    step();
    EXPECT_EQ(maps().cellsOf(ground()), (CellBox{{-33, -1}, {1001, 6}}));
    EXPECT_TRUE(isSolid({4002, -22}));
}

TEST_F(Tiles, AnimationsFollowTheStepsAndStopInAPause) {
    play({1, 1}, layerText("4"));
    std::string shown;
    for (int count = 0; count < 7; ++count, step()) {
        shown += seen().front().front();
    }
    EXPECT_EQ(shown, "gbbgbbg");
    host->context().setPaused(true);
    step(2);
    EXPECT_EQ(seen().front(), "bbbb");
}

TEST_F(Tiles, EachPointLiesInTheCellThatIsGivenForIt) {
    Random random(1, "points");
    for (const char* orientation : {"orthogonal", "isometric", "staggered", "hexagonal"}) {
        for (const char* stagger :
             {"staggeraxis='x'", "staggeraxis='x' staggerindex='even'", "", "staggerindex='even'"}) {
            folder.write("level.tmx", fmt::format("<map orientation='{}' {} hexsidelength='6' width='1' height='1' "
                                                  "tilewidth='30' tileheight='14'>{}</map>",
                                                  orientation, stagger, layerText("0", "name='Ground' offsetx='7'")));
            playFile({8, 8});
            for (int count = 0; count < 100; ++count) {
                const Vec2 point{random.between(-200, 200), random.between(-200, 200)};
                const Cell cell = maps().cellAt(ground(), point);
                const Shape outline = Shape::polygon(maps().cornersOf(ground(), cell)).at(0);
                ASSERT_TRUE(overlap(Shape::circle(point, 0.001F), outline)) << orientation << stagger;
                ASSERT_EQ(maps().cellAt(ground(), maps().centerOf(ground(), cell)), cell);
            }
        }
    }
}

TEST_F(Tiles, ParallaxCountsFromItsOriginAndMultipliesThroughGroups) {
    play({4, 2},
         "<group parallaxx='0.5'>" + layerText("0,2,0,0,0,0,0,0", "parallaxx='0.5'") +
             "<objectgroup><object gid='1' x='4' y='8'/></objectgroup></group>",
         "parallaxoriginx='8' parallaxoriginy='4'");
    EXPECT_EQ(seen().front() + seen().back(), "kkkkbbbbkkkkkkkk"
                                              "kkkkggggkkkkkkkk");
    world().set(service<Cameras>().current(), "Position", Vec2(16, -4));
    step();
    EXPECT_EQ(seen().front() + seen().back(), "kkbbbbkkkkkkkkkk"
                                              "ggggkkkkkkkkkkkk");
}

TEST_F(Tiles, ALayerIsAnEntityThatCanBeHiddenOverTheBackground) {
    play({2, 1}, layerText("1,0"), "backgroundcolor='#ff00ff'");
    EXPECT_EQ(seen().front(), "ggggmmmm");
    world().set(ground(), "IsVisible", false);
    EXPECT_EQ(seen().front(), "mmmmmmmm");
}

TEST_F(Tiles, GroupsMultiplyOpacityAndTintAndAreSets) {
    play({1, 1}, "<group name='Sky' opacity='0.5' tintcolor='#ff00ff'><group tintcolor='#ffff00'>" +
                     layerText("1", "name='Ground' opacity='0.25'") + "</group></group>");
    EXPECT_EQ(get<ColorA>("Ground", "Tint"), (ColorA{1, 0, 0, 0.125F}));
    EXPECT_THAT(world().members("Sky"), ElementsAre(ground()));
}

TEST_F(Tiles, ACollectionMayUsePartsOfImagesAndFitThemToCells) {
    folder.write("land.tsx", R"(<tileset name="parts" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tile id="7" x="9" y="0" width="2" height="1"><image source="land.png"/></tile></tileset>)");
    play({1, 1}, layerText("8"));
    EXPECT_THAT(seen(), ElementsAre("kkkk", "rrww", "rrww", "kkkk"));
}

TEST_F(Tiles, NoSeamOpensAtAnyZoomFarFromTheOrigin) {
    std::string csv = "2";
    for (int count = 1; count < 40 * 40; ++count) {
        csv += ",2";
    }
    play({16, 16},
         "<layer><data encoding='csv'><chunk x='30000' y='30000' width='40' height='40'>" + csv +
             "</chunk></data></layer>",
         "infinite='1'");
    Random random(1, "zoom");
    const Entity camera = service<Cameras>().current();
    for (int count = 0; count < 30; ++count) {
        world().set(camera, "Zoom", random.between(0.6F, 3));
        world().set(camera, "Position", Vec2(120'080, -120'080) + random.between(0, 4));
        ASSERT_EQ(seen(), std::vector(64, std::string(64, 'b')));
    }
}

TEST_F(Tiles, AMapCameraFollowsButNeverShowsWhatLiesOutsideTheMap) {
    playObjects("<object id='1' name='Hero' x='1' y='1'><point/></object>"
                "<object name='Eye' type='MapCamera' x='0' y='0' width='8' height='8'><properties>" +
                propertyText("Follow", "object", "1") + "</properties></object>");
    step();
    EXPECT_EQ(get<Vec3>("Eye", "Position"), Vec3(4, -4, 0));
    world().set(world().find("Hero"), "Position", Vec2(10, -90));
    step();
    EXPECT_EQ(get<Vec3>("Eye", "Position"), Vec3(10, -28, 0));
    world().set(world().find("Eye"), "Zoom", 0.125F);
    step();
    EXPECT_EQ(get<Vec3>("Eye", "Position"), Vec3(16, -16, 0)) << "a map that is smaller than the view is centred";
}

TEST_F(Tiles, AMapGetsACameraOnlyIfThereIsNone) {
    playObjects("<object name='Eye' type='Camera' x='0' y='0' width='16' height='8'/>");
    step();
    EXPECT_EQ(service<Cameras>().current(), world().find("Eye"));
    EXPECT_EQ(get<float>("Eye", "Width"), 16);
}

TEST_F(Tiles, SettingChangedTilesAsAWholeChangesTheCellsAndTheSolids) {
    play({2, 1}, layerText("2,2"));
    maps().setTile(ground(), {1, 0}, {1});
    world().set(ground(), "ChangedTiles", Assoc<std::uint32_t>{{"0,0", 1}});
    step();
    EXPECT_EQ(maps().tileAt(ground(), {0, 0}).number, 1);
    EXPECT_EQ(maps().tileAt(ground(), {1, 0}).number, 2);
    EXPECT_TRUE(isSolid({2, -2}));
    EXPECT_FALSE(isSolid({6, -2}));
}

TEST_F(Tiles, ALayerIdThatTheMapLacksIsReported) {
    play({2, 1}, layerText("2,2"));
    world().set(ground(), "LayerId", 99);
    step(2);
    EXPECT_THAT(faults(), HasSubstr("error: the Map has no layer with the id 99"));
}

} // namespace weft::testing
