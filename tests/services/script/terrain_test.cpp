#include "script_game.hpp"

#include <weft/graphics/image.hpp>

namespace weft::testing {

TEST(ScriptTerrain, TilesAreReadAndChanged) {
    ScriptGame rig;
    rig.folder.write("ground.png", Bitmap::filled(32, 16, {9, 9, 9, 255}).png());
    rig.folder.write("Farm.tmx",
                     R"(<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="2" columns="2">
          <image source="ground.png" width="32" height="16"/>
          <tile id="1" type="Crop"><properties><property name="Yield" type="int" value="4"/></properties></tile>
        </tileset>
        <layer id="1" name="Ground" width="3" height="2"><data encoding="csv">1,1,0,1,2147483650,1</data></layer>
        <objectgroup id="2"><object id="1" name="Lane" x="1" y="2"><polyline points="0,0 5,6"/></object></objectgroup>
        </map>)");
    EXPECT_EQ(rig.run(R"(
        from weft import tiles
        assert tiles.current_map() is None
        farm = weft.load_world("urn:Farm")
        ground = tiles.Layer("Ground")
        assert [each.entity for each in tiles.layers()] == [ground.entity] == [tiles.Layer(ground.entity).entity]
        assert [[ground[x, y] for x in ground.columns] for y in ground.rows] == [[1, 1, 0], [1, 2**31 + 2, 1]]
        assert ground.cell_at((20, -20)) == (1, 1) and ground.center_of((1, 1)) == (24, -24)
        assert set(ground.corners_of((0, 0))) == {(0, 0), (16, 0), (16, -16), (0, -16)}
        info = ground.info((1, 1))
        assert (info.tileset, info.id, info.class_name, info.properties, info.is_solid) == ("ground", 1, "Crop", {"Yield": 4}, False)
        assert ground.info((2, 0)) is None and ground.tile_in("ground", 0) == 1
        assert tiles.bounds_of(tiles.current_map()) == ((0, -32), (48, 0))
        assert tiles.points_of(weft.find("Lane")) == [(1, -2), (6, -8)]
        changes = []
        weft.bus.subscribe("weft.TileChanged", lambda message: changes.append(message.values))
        ground[2, 0] = ground.tile_of_class("Crop")
        raises(weft.Error, "", ground.__setitem__, (9, 9), 1)
        raises(weft.Error, "did you mean Ground", tiles.Layer, "Gruond")
        raises(weft.Error, "", tiles.Layer, me)
        yield
        assert changes == [dict(layer=ground.entity, cell=(2, 0), before=0, after=2)]
        weft.unload_world(farm)
        yield
        raises(weft.StaleEntityError, "destroyed", ground.info, (0, 0)))"),
              "done");
}

TEST(ScriptTerrain, PathsAndFlowFieldsGoRoundSolids) {
    ScriptGame rig;
    EXPECT_EQ(rig.run(R"(
        from weft import navigation
        weft.spawn("Collider", ColliderSize=(20, 400), Position=(0, 100), IsSolid=True)
        start, goal = (-100, 0), (100, 0)
        shortest = 2 * weft.math.hypot(90, 100) + 20
        path = navigation.find_path(start, goal)
        assert (path.points[0], path.points[-1]) == (start, goal) and all(point.y <= -100 for point in path.points[1:-1])
        assert shortest <= path.length == navigation.distance(start, goal) < 1.25 * shortest and path.cost >= shortest
        ball = weft.spawn("Collider", Shape="circle", ColliderSize=(80, 80), Position=(-300, 0))
        assert navigation.distance(start, goal, walker=ball) == navigation.distance(start, goal, walker=40) > path.length
        field = navigation.flow_to([(-100, 900), goal])
        assert field.goal_from(start) == 1 and field.direction_from(start).y < -0.5
        assert shortest <= field.distance_from(start) < 1.35 * shortest
        weft.spawn("Collider", ColliderSize=(150, 150), Position=goal, IsSolid=True)
        weft.collision.refresh()
        assert navigation.find_path(start, goal) is None and navigation.flow_to([goal]).direction_from(start) is None
        assert navigation.find_path(start, goal, within=100) and field.direction_from(start))"),
              "done");
}

} // namespace weft::testing
