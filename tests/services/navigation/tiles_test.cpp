#include "navigation_game.hpp"

#include <weft/testing/bitmaps.hpp>
#include <weft/tilemap/tilemaps.hpp>

namespace weft::testing {
namespace {

/// Tile 1 is grass, 2 a wall and 3 mud. The wall runs from edge to edge.
constexpr std::string_view kWalledMap = R"(
<map version="1.10" orientation="orthogonal" width="5" height="3" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="land" tilewidth="16" tileheight="16" tilecount="3" columns="3">
    <image source="land.png" width="48" height="16"/>
    <tile id="1" type="Wall"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
    <tile id="2" type="Mud"><properties><property name="Cost" type="float" value="3"/></properties></tile>
  </tileset>
  <layer id="1" name="Land" width="5" height="3"><data encoding="csv">1,1,2,1,1, 1,1,2,1,1, 1,1,2,1,1</data></layer>
</map>)";

TEST(NavigationOnTiles, FollowsTilesAsTheyChangeAndStaysOnTheMap) {
    TestGame game({registerGraphics, registerCollision, registerCrowd, registerNavigation, registerTilemap});
    game.folder.write("land.png", bitmapOf(std::vector<std::string>(16, std::string(48, 'w'))).png());
    game.folder.write("Walled.tmx", kWalledMap);
    game.start({"Game.InitialWorld=urn:tiled-map:Walled", "Navigation.CellSize=16"});
    game.step();
    Tilemaps& maps = game.service<Tilemaps>();
    const Entity land = maps.layer("Land");
    const auto across = [&] {
        return game.service<Navigation>().findPath(maps.centerOf(land, {0, 1}), maps.centerOf(land, {4, 1}), {8});
    };
    EXPECT_FALSE(across());
    maps.setTile(land, {2, 1}, maps.tileOfClass(land, "Mud"));
    game.step();
    EXPECT_EQ(across().value().length, 64);
    EXPECT_NEAR(across().value().cost, 96, 1e-3);
    game.host->context().config().set("Navigation.Cost", "Mud: 2");
    EXPECT_NEAR(across().value().cost, 80, 1e-3);
    maps.setTile(land, {2, 1}, maps.tileOfClass(land, "Wall"));
    game.step();
    EXPECT_FALSE(across());
    EXPECT_EQ(game.faults(), "");
}

} // namespace
} // namespace weft::testing
