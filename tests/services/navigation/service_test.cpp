#include "navigation_game.hpp"

#include <weft/testing/errors.hpp>

namespace weft::testing {
namespace {

const Vec2 kLeft(-100, 60);
const Vec2 kRight(100, 60);
const Walker kWalker{.radius = 4};

TEST(NavigationService, FollowsADoorAsItShutsMovesAndGoes) {
    NavigationGame game;
    const auto isOpen = [&game] {
        const std::optional<float> distance = game.navigation.distance(kLeft, kRight, kWalker);
        EXPECT_EQ(distance.has_value(), game.navigation.flowTo({&kRight, 1}, kWalker).wayFrom(kLeft).has_value());
        return distance == 200;
    };
    EXPECT_TRUE(isOpen());
    const FlowField before = game.navigation.flowTo({&kRight, 1}, kWalker);
    game.setDoor(true);
    EXPECT_FALSE(isOpen());
    EXPECT_TRUE(before.wayFrom(kLeft) && before.grid().isClear(kLeft, kRight));
    game.world.teleport(game.rooms.door, {0, 0, 0});
    game.step();
    EXPECT_TRUE(isOpen());
    game.world.teleport(game.rooms.door, {0, 60, 0});
    game.step();
    EXPECT_FALSE(isOpen());
    game.world.destroy(game.rooms.door);
    game.step();
    EXPECT_TRUE(isOpen());
}

TEST(NavigationService, FollowsStaticsAndGroundAtOnce) {
    NavigationGame game;
    const std::array piece{Shape::box({{-10, 30}, {10, 90}})};
    const auto cost = [&game] { return game.navigation.findPath(kLeft, kRight, kWalker).value_or(Path()).cost; };
    EXPECT_EQ(cost(), 200);
    Registration tile = game.collision.addStatic(piece);
    EXPECT_FALSE(game.navigation.findPath(kLeft, kRight, kWalker));
    const std::array patch{Shape::box({{-8, -100}, {8, 100}})};
    tile = game.collision.addGround(patch, {.cost = 3});
    EXPECT_NEAR(cost(), 232, 1e-3);
    tile.reset();
    EXPECT_EQ(cost(), 200);
}

TEST(NavigationService, SettingsGiveTheCellSizeAndTheCostsOfGroups) {
    NavigationGame game({"Navigation.CellSize=2", "Navigation.Cost=Mud: 4", "Navigation.Cost=Road:0.5"});
    const auto cost = [&game] { return game.navigation.findPath(kLeft, kRight, kWalker).value().cost; };
    addSolid(game.world, {{-60, -100}, {-50, 100}}, {{"IsSolid", false}, {"Group", std::string("mud")}});
    addSolid(game.world, {{50, -100}, {60, 100}}, {{"IsSolid", false}, {"PathCost", 2.F}});
    game.step();
    EXPECT_EQ(game.navigation.gridFor(kWalker)->cellSize(), 2);
    EXPECT_NEAR(cost(), 240, 1e-3);
    game.host->context().config().set("Navigation.Cost", "Mud: 2");
    game.host->context().config().set("Navigation.CellSize", "5");
    EXPECT_EQ(game.navigation.gridFor(kWalker)->cellSize(), 5);
    EXPECT_NEAR(cost(), 220, 1e-3);
    EXPECT_THAT(errorOf([&] { game.host->context().config().set("Navigation.Cost", "Mud: 0"); }),
                ::testing::HasSubstr("a cost from 0.1 to 1000"));
}

TEST(NavigationService, ASolidStopsOnlyItsGroupsAndMayLetPathsThrough) {
    NavigationGame game;
    game.world.set(game.rooms.door, "CollidesWith", std::string("Wolf"));
    game.setDoor(true);
    EXPECT_TRUE(game.navigation.findPath(kLeft, kRight, {4, "Sheep"}));
    EXPECT_FALSE(game.navigation.findPath(kLeft, kRight, {4, "wolf"}));
    game.world.set(game.rooms.door, "BlocksPaths", false);
    game.step();
    EXPECT_TRUE(game.navigation.findPath(kLeft, kRight, {4, "wolf"}));
}

TEST(NavigationService, KeepsAFieldWhileItsGoalStaysInOneCell) {
    NavigationGame game({"Navigation.CellSize=8"});
    const auto flowTo = [&game](Vec2 goal) { return game.navigation.flowTo({&goal, 1}, kWalker); };
    const FlowField first = flowTo({97, 1});
    game.step(3);
    EXPECT_TRUE(flowTo({103, 7}).sharesWorkWith(first));
    EXPECT_EQ(flowTo({103, 7}).distanceFrom({100, 3}), 5);
    EXPECT_FALSE(flowTo({105, 7}).sharesWorkWith(first));
}

TEST(NavigationService, AColliderHasOneRadiusHoweverItIsTurned) {
    NavigationGame game;
    const Entity crate = addSolid(game.world, Box::around({70, -30}, {6, 8}), {{"Group", std::string("Cargo")}});
    for (int degrees = 0; degrees < 360; degrees += 7) {
        game.world.set(crate, "Rotation", Vec3(0, 0, degrees));
        ASSERT_EQ(game.navigation.walkerOf(crate), (Walker{5, "Cargo"})) << degrees;
    }
}

TEST(NavigationService, ShowsTheGridOnlyWhenAsked) {
    NavigationGame game;
    static_cast<void>(game.navigation.gridFor(kWalker));
    const std::string plain = game.service<Graphics>().screenshot().png();
    game.host->context().config().set("Navigation.ShowsGrid", "True");
    EXPECT_TRUE(game.service<Graphics>().screenshot().png() != plain);
}

TEST(NavigationService, RefusesABadWithinAndACostForSeveralGroups) {
    NavigationGame game;
    for (const float within : {-1.F, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_THAT(errorOf([&] { return game.navigation.findPath(kLeft, kRight, kWalker, within); }),
                    ::testing::HasSubstr("within must be from 0"));
        EXPECT_THAT(errorOf([&] { return game.navigation.flowTo({&kRight, 1}, kWalker, within); }),
                    ::testing::HasSubstr("within must be from 0"));
    }
    EXPECT_NE(errorOf([] { NavigationGame({"Navigation.Cost=Mud, Sand: 3"}); }), "");
}

TEST(NavigationService, ANavigateDesireWithNoWeightIsOff) {
    NavigationGame game;
    AgentGroup& group = game.herd("<Desire Type='Navigate' Weight='0'><Point Position='0, 0'/></Desire>", {});
    group.add({.position = {-20, 0, 0}, .velocity = {60, 0, 0}});
    game.step(40);
    EXPECT_NEAR(group.get(0).position.x, 20, 1e-3);
}

} // namespace
} // namespace weft::testing
