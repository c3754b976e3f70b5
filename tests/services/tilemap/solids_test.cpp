#include "map_game.hpp"

#include <weft/core/names.hpp>

namespace weft::testing {

struct Solids : MapTest {
    /// Each pixel of the view, as `#` where it is solid.
    [[nodiscard]] std::vector<std::string> solidPixels(Cell size) const {
        std::vector<std::string> rows(static_cast<std::size_t>(size.y));
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                rows[static_cast<std::size_t>(y)] += isSolid(Vec2(x + 0.5, -y - 0.5)) ? '#' : '.';
            }
        }
        return rows;
    }
    /// The same for where it shows one colour.
    [[nodiscard]] std::vector<std::string> pixelsOf(char color) const {
        std::vector<std::string> rows = seen();
        for (std::string& row : rows) {
            std::ranges::transform(row, row.begin(), [color](char each) { return each == color ? '#' : '.'; });
        }
        return rows;
    }
    static std::string rowsOf(Cell size, const std::function<int(Cell)>& numberAt) {
        std::string csv;
        for (int index = 0; index < size.x * size.y; ++index) {
            csv += fmt::format("{}{}", index > 0 ? "," : "", numberAt({index % size.x, index / size.x}));
        }
        return layerText(csv);
    }
};

TEST_F(Solids, ShapesFollowEveryFlipInLayersAndOnObjects) {
    for (std::uint32_t flags = 0; flags < 8; ++flags) {
        const std::uint32_t bits = flags << 29U | 3U;
        for (const std::string& body : {layerText(std::to_string(bits)),
                                        fmt::format("<objectgroup><object gid='{}' y='4'/></objectgroup>", bits)}) {
            play({1, 1}, body);
            EXPECT_EQ(std::ranges::count(join(pixelsOf('r'), ""), '#'), 2);
            EXPECT_EQ(solidPixels({4, 4}), pixelsOf('r')) << body;
        }
    }
}

TEST_F(Solids, CirclesPolygonsAndLinesAreSolidToo) {
    folder.write("land.tsx", R"(<tileset tilewidth="4" tileheight="4"><image source="land.png"/>
        <tile id="0"><objectgroup><object width="4" height="4"><ellipse/></object></objectgroup></tile>
        <tile id="1"><objectgroup><object><polygon points="0,0 4,0 4,1 1,1 1,4 0,4"/></object></objectgroup></tile>
        <tile id="2"><objectgroup><object x="1" y="2.5"><polyline points="0,0 3,0"/></object></objectgroup></tile>
        <tile id="3"><objectgroup><object x="2" width="4" height="1" rotation="90"/></objectgroup></tile></tileset>)");
    play({4, 1}, layerText("1,2,3,4"));
    EXPECT_THAT(solidPixels({16, 4}),
                ElementsAre(".##.####.....#..", "#####........#..", "#####....###.#..", ".##.#........#.."));
}

TEST_F(Solids, MergedSolidsAreTheWallsAfterAnyChanges) {
    Random random(1, "walls");
    const Cell size{40, 36};
    play(size, rowsOf(size, [&](Cell /*cell*/) { return random.between(0, 1) < 0.6F ? 1 : 2; }));
    for (int round = 0; round < 3; ++round) {
        for (int index = 0; index < size.x * size.y; ++index) {
            const Cell cell{index % size.x, index / size.x};
            ASSERT_EQ(isSolid(maps().centerOf(ground(), cell)), maps().tileAt(ground(), cell) == Tile{1});
            if (random.between(0, 1) < 0.1F) {
                maps().setTile(ground(), cell, {random.between(0, 1) < 0.5F ? 1U : 0U});
            }
        }
        step();
    }
}

TEST_F(Solids, AWallIsOneBoxForEachBlockAndCatchesNothing) {
    const Cell size{96, 4};
    play(size, rowsOf(size, [](Cell cell) { return cell.y > 0 ? 1 : 0; }));
    EXPECT_EQ(collision().solidsNear(maps().boundsOf(ground())).size(), 3);
    const Entity body = world().spawn("Collider", {{"Position", Vec2(2, -2)}, {"ColliderSize", Vec2(3)}});
    step();
    for (int count = 0; count < 300; ++count) {
        world().property<Vec3>("Position").edit(body) += Vec3(1.25F, -0.7F, 0);
        step();
    }
    EXPECT_NEAR(world().placement(body).position.x, 377, 0.01);
    EXPECT_NEAR(world().placement(body).position.y, -2.5, 0.01);
    EXPECT_EQ(collision().contactsOf(body).at(0).b.name, "Ground");
}

TEST_F(Solids, ALayersFloorAndWallAreAContactEachAcrossItsBlocks) {
    const Cell size{40, 3};
    play(size, rowsOf(size, [](Cell cell) { return cell.y == 2 || cell.x == 38 ? 1 : 0; }));
    const Entity body = world().spawn("Collider", {{"Position", Vec2(100, -5)}, {"ColliderSize", Vec2(3)}});
    std::vector<std::pair<bool, Vec2>> heard;
    const Subscription listening = collision().onTouch(
        body, [&heard](const Touch& touch) { heard.emplace_back(touch.phase == ContactPhase::Begin, touch.normal); });
    step();
    for (int count = 0; count < 60; ++count) {
        world().moveBy(body, {1.25, -0.7, 0});
        step();
    }
    EXPECT_THAT(heard, ElementsAre(std::pair(true, Vec2(0, -1)), std::pair(true, Vec2(1, 0))));
    EXPECT_EQ(collision().contactsOf(body).size(), 2);
    heard.clear();
    maps().setTile(ground(), {38, 1}, {});
    step(2);
    EXPECT_THAT(heard, ElementsAre(std::pair(false, Vec2(1, 0))));
    heard.clear();
    world().destroy(ground());
    step();
    EXPECT_THAT(heard, ElementsAre(std::pair(false, Vec2(0, -1))));
}

TEST_F(Solids, ALayerOrAnOutlineThatMovesCarriesItsRider) {
    for (const std::string& text :
         {layerText("1,1,1"), std::string("<objectgroup><object name='Ground' type='SolidOutline'>"
                                          "<polygon points='0,0 12,0 6,8'/></object></objectgroup>")}) {
        play({3, 1}, text);
        const Entity body = world().spawn("Collider", {{"Position", Vec2(6, 1)}, {"ColliderSize", Vec2(2)}});
        int messages = 0;
        const Subscription listening = collision().onTouch(body, [&messages](const Touch& /*touch*/) { ++messages; });
        step();
        for (const Vec2 way : {Vec2(3, 0), Vec2(0, 7), Vec2(-2, -9)}) {
            for (int count = 0; count < 10; ++count) {
                world().moveBy(world().find("Ground"), Vec3(way, 0));
                world().moveBy(body, {0, -0.5, 0});
                step();
            }
        }
        EXPECT_EQ(world().placement(body).position, Vec3(16, -19, 0)) << text;
        EXPECT_EQ(messages, 1) << text;
    }
}

TEST_F(Solids, TheyFollowTheLayersPropertiesAndGoWithTheWorld) {
    level("empty", "");
    play({1, 1}, layerText("1", "name='Ground' visible='0' offsetx='10'"));
    EXPECT_TRUE(isSolid({12, -2}));
    world().set(maps().map(), "Position", Vec2(0, 100));
    world().set(ground(), "Group", "stone");
    step();
    EXPECT_FALSE(isSolid({12, -2}));
    EXPECT_EQ(collision().at({12, 98}, {.groups = "stone"}).size(), 1);
    world().set(ground(), "IsSolid", false);
    step();
    EXPECT_FALSE(isSolid({12, 98}));
    world().switchTo("urn:empty");
    step();
    EXPECT_THAT(collision().at({12, 98}), IsEmpty());
}

TEST_F(Solids, AnOutlineIsSolidUntilItsEntityGoes) {
    playObjects("<object name='Rock' type='SolidOutline' x='10'><polygon points='0,0 8,0 0,8'/></object>");
    EXPECT_TRUE(isSolid({12, -2}));
    EXPECT_FALSE(isSolid({16, -6}));
    world().set(world().find("Rock"), "Position", Vec2(14, -4));
    step();
    EXPECT_TRUE(isSolid({16, -6}));
    world().destroy(world().find("Rock"));
    step();
    EXPECT_FALSE(isSolid({16, -6}));
}

TEST_F(Solids, AColliderTakesItsTilesShape) {
    model("Crate", "<mixin name='Sprite'/><mixin name='Collider'/>");
    playObjects("<object name='Box' type='Crate' gid='2147483651' y='8' width='8' height='8'/>");
    EXPECT_EQ(get<Vec2>("Box", "ColliderSize"), Vec2(4, 2));
    EXPECT_EQ(get<Vec2>("Box", "ColliderOffset"), Vec2(2, 3));
    EXPECT_FALSE(isSolid({6, -1}));
}

TEST_F(Solids, PathsLearnCostsAndTheMapsBounds) {
    play({3, 1}, layerText("2,2,0"));
    const auto grounds = [this] {
        std::vector<std::pair<Box, float>> found;
        collision()
            .terrainFor({}, TerrainUse::Paths)
            .forEachNear({Vec2(-99), Vec2(99)},
                         [&](const TerrainPiece& piece) { found.emplace_back(piece.shape.bounds(), piece.cost); });
        return found;
    };
    EXPECT_THAT(grounds(), ElementsAre(std::pair(Box{{0, -4}, {8, 0}}, 3.F)));
    EXPECT_EQ(collision().terrainFor({}, TerrainUse::Paths).pathBounds, (Box{{0, -4}, {12, 0}}));
    maps().setTile(ground(), {0, 0}, {});
    step();
    EXPECT_THAT(grounds(), ElementsAre(std::pair(Box{{4, -4}, {8, 0}}, 3.F)));
}

} // namespace weft::testing
