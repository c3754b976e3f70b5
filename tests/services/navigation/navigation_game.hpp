#pragma once

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/navigation/navigation.hpp>
#include <weft/testing/test_game.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

inline Entity addSolid(World& world, const Box& box, std::vector<NamedValue> values = {}) {
    values.insert(values.begin(), {{"Position", box.center()}, {"ColliderSize", box.size()}, {"IsSolid", true}});
    return world.spawn("Collider", values);
}

/// Two rooms, from x = -200 to 200 and y = -100 to 100. The wall between them has a door from y = 40 to 80.
struct TwoRooms {
    explicit TwoRooms(World& world) : door(addSolid(world, {{-2, 40}, {2, 80}}, {{"IsSolid", false}})) {
        for (const Box& wall : kWalls) {
            addSolid(world, wall);
        }
    }

    static inline const std::array<Box, 6> kWalls{{{{-2, -100}, {2, 40}},
                                                   {{-2, 80}, {2, 100}},
                                                   {{-204, -104}, {204, -100}},
                                                   {{-204, 100}, {204, 104}},
                                                   {{-204, -100}, {-200, 100}},
                                                   {{200, -100}, {204, 100}}}};

    /// Whether a circle overlaps a wall.
    [[nodiscard]] static bool isInWall(Vec2 center, float radius) {
        return std::ranges::any_of(kWalls, [&](const Box& wall) {
            const float x = std::max({wall.min.x - center.x, center.x - wall.max.x, 0.F});
            const float y = std::max({wall.min.y - center.y, center.y - wall.max.y, 0.F});
            return x * x + y * y < radius * radius;
        });
    }

    Entity door;
};

/// A running game with those rooms.
class NavigationGame : public TestGame {
public:
    explicit NavigationGame(
        std::vector<std::string> settings = {}, const Entry& plugin = [](Registry&) {})
        : TestGame({registerGraphics, registerCollision, registerCrowd, registerNavigation, plugin}),
          world(start(std::move(settings))), rooms(world) {
        step();
    }

    /// A group in the left room.
    AgentGroup& herd(const std::string& desires, std::vector<NamedValue> values) {
        folder.write("Desires.steering", "<Steering>\n" + desires + "</Steering>");
        reload();
        values.insert(
            values.begin(),
            {{"Steering", AssetId{"urn:steering:Desires"}}, {"Position", Vec2(-100, 0)}, {"Area", Vec3(150, 150, 0)}});
        return service<Crowd>().group(world.spawn("AgentGroup", values, {"Herd"}));
    }

    void setDoor(bool isShut) {
        world.set(rooms.door, "IsSolid", isShut);
        step();
    }

    World& world;
    TwoRooms rooms;
    Navigation& navigation = service<Navigation>();
    Collision& collision = service<Collision>();
};

} // namespace weft::testing
