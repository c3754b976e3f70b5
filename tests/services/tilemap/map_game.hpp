#pragma once

#include <weft/collision/collision.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/test_game.hpp>
#include <weft/tilemap/tilemaps.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// Tiles of 4 by 4. Number 1 is a green wall, 2 is blue mud, 3 is a red corner that is solid in its top left quarter,
/// and 4 is white, but shows 1 and then 2.
inline const std::string kTileset = R"(<tileset name="land" tilewidth="4" tileheight="4">
 <image source="land.png" width="16" height="4"/>
 <tile id="0" type="Wall"><objectgroup><object id="1" x="0" y="0" width="4" height="4"/></objectgroup></tile>
 <tile id="1" type="Mud"><properties><property name="Cost" type="float" value="3"/>
  <property name="Splash" type="color" value="#ff0000ff"/></properties></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0" width="2" height="1"/></objectgroup></tile>
 <tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="200"/></animation></tile>
 <properties><property name="Splash" type="color" value="#ffffffff"/></properties>
</tileset>)";

/// A map with that tileset. Its body starts on line 3.
inline std::string mapText(Cell size, const std::string& body, const std::string& attributes = "") {
    return fmt::format("<map width='{}' height='{}' tilewidth='4' tileheight='4' {}>\n"
                       "<tileset firstgid='1' source='land.tsx'/>\n{}</map>",
                       size.x, size.y, attributes, body);
}

inline std::string layerText(const std::string& csv, const std::string& attributes = "name='Ground'") {
    return fmt::format("<layer {}><data encoding='csv'>{}</data></layer>", attributes, csv);
}

inline std::string propertyText(const std::string& name, const std::string& type, const std::string& value) {
    return fmt::format("<property name='{}' type='{}' value='{}'/>", name, type, value);
}

/// A game whose first world is `level.tmx`, at ten steps a second.
struct MapGame : TestGame {
    MapGame() : TestGame({registerGraphics, registerCollision, registerTilemap}) {
        folder.write("land.tsx", kTileset);
        const std::string plain = "ggggbbbbwwwwwwww";
        folder.write("land.png", bitmapOf({"ggggbbbbrrwwwwww", plain, plain, plain}).png());
    }

    /// Starts with a view that the map fills.
    World& play(Cell size, const std::string& body, const std::string& attributes = "") {
        folder.write("level.tmx", mapText(size, body, attributes));
        return playFile(glm::min(size * 4, 64));
    }
    /// Starts with the files as they are.
    World& playFile(Cell view, std::vector<std::string> settings = {}) {
        settings.insert(settings.begin(),
                        {"Game.InitialWorld=urn:level", "Game.StepRate=10", "Graphics.PixelArt=True",
                         "Graphics.Background=0,0,0", fmt::format("Game.ViewSize={},{}", view.x, view.y)});
        host.reset();
        return start(settings);
    }
    World& playObjects(const std::string& objects) {
        return play({8, 8}, "<objectgroup name='Things'>" + objects + "</objectgroup>");
    }

    [[nodiscard]] World& world() const { return service<World>(); }
    [[nodiscard]] Tilemaps& maps() const { return service<Tilemaps>(); }
    [[nodiscard]] Collision& collision() const { return service<Collision>(); }
    [[nodiscard]] Entity ground() const { return maps().layer("Ground"); }
    [[nodiscard]] bool isSolid(Vec2 point) const { return !collision().at(point, {.onlySolids = true}).empty(); }
    [[nodiscard]] std::vector<std::string> seen() const { return lettersOf(service<Graphics>().screenshot()); }
    template <class T>
    [[nodiscard]] T get(std::string_view name, std::string_view property) const {
        return std::get<T>(world().get(world().find(name), property));
    }
};

struct MapTest : ::testing::Test, MapGame {};

} // namespace weft::testing
