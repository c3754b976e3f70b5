#include "whole_game.hpp"

#include <weft/collision/collision.hpp>

namespace weft::testing {

using GroupLists = WholeGame;

TEST_F(GroupLists, MeanTheSameToBodiesStaticsQueriesAndWalkers) {
    for (const auto& [list, meets] : {std::pair<std::string, bool>("", true),
                                      {"all", true},
                                      {" ALL ", true},
                                      {"*", true},
                                      {"Enemies, all", true},
                                      {"Enemies|Walls", true},
                                      {"Enemies; walls", true},
                                      {"Enemies", false},
                                      {"none", false}}) {
        SCOPED_TRACE(list);
        World& world = start();
        auto& collision = game->service<Collision>();
        const Entity wall = world.spawn("Body", {{"Group", "Walls"}, {"IsSolid", true}});
        const Entity body = world.spawn("Body", {{"CollidesWith", list}, {"Position", Vec2(8, 0)}});
        const Registration fence =
            collision.addStatic(std::array{Shape::box({{-9, -1}, {-4, 1}})}, {.collidesWith = list, .isSolid = false});
        game->step();
        EXPECT_EQ(collision.areTouching(wall, body), meets);
        EXPECT_EQ(collision.contactsOf(wall).size(), meets ? 2 : 0);
        EXPECT_EQ(collision.at({0, 0}, {.groups = list}).size(), meets ? 1 : 0);
        const Terrain terrain = collision.terrainFor({.radius = 1, .collidesWith = list}, TerrainUse::Moving);
        EXPECT_EQ(terrain.slide({0, 20}, {0, 0}, 1).position.y > 5, meets);
        EXPECT_THAT(reported(), IsEmpty());
    }
}

TEST_F(GroupLists, NoneDoesNotMeetAGroupCalledNone) {
    World& world = start();
    const Entity one = world.spawn("Body", {{"Group", "none"}});
    world.spawn("Body", {{"CollidesWith", "none"}});
    game->step();
    EXPECT_THAT(game->service<Collision>().contactsOf(one), IsEmpty());
}

TEST_F(GroupLists, GroupsWithNoCommaBetweenThemAreAnError) {
    level(entity("Body", "CollidesWith", "Enemies Walls") + entity("Body", "CollidesWith", "!Walls") +
          entity("Body", "Group", "Walls"));
    const auto faults = ElementsAre(HasSubstr(R"(Main.xblock:3: error: a list of groups names "!Walls")"),
                                    AllOf(HasSubstr(R"(Main.xblock:2: error: a list of groups names "Enemies Walls")"),
                                          EndsWith("write Walls by itself, with commas between the groups")));
    EXPECT_THAT(checked(), faults);
    start({"Game.InitialWorld=urn:Main"});
    game->step();
    EXPECT_THAT(reported(), faults);
    static_cast<void>(game->service<Collision>().at({0, 0}, {.groups = "Walls Doors"}));
    game->step();
    EXPECT_THAT(reported().back(), HasSubstr(R"(names "Walls Doors")"));
}

TEST_F(GroupLists, AGroupsNameMayHaveSpaces) {
    model("Shot", "<mixin name='Body'/><property name='Group' value='Enemy Shot'/>");
    level(entity("Body", "CollidesWith", "enemy shot") + entity("Body", "Group", "Enemy"));
    EXPECT_THAT(checked(), IsEmpty());
    World& world = start({"Game.InitialWorld=urn:Main"});
    const Entity hero = world.entities().front();
    game->step();
    const Entity shot = world.spawn("Shot");
    game->step();
    EXPECT_TRUE(game->service<Collision>().areTouching(hero, shot));
    EXPECT_EQ(game->service<Collision>().contactsOf(hero).size(), 1);
    EXPECT_THAT(reported(), IsEmpty());
}

TEST_F(GroupLists, AGroupThatNoListCanNameIsAnError) {
    level(entity("Body", "Group", "hero, ally") + entity("Body", "Group", "All"));
    const auto faults = ElementsAre(HasSubstr(":2: error: no CollidesWith can name"), HasSubstr(":3: error: no"));
    EXPECT_THAT(checked(), faults);
    start({"Game.InitialWorld=urn:Main"});
    game->step();
    EXPECT_THAT(reported(), faults);
}

} // namespace weft::testing
