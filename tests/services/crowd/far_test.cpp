#include "crowd_game.hpp"

namespace weft::testing {

TEST(FarCrowds, WalkersCoverTheirDistanceWithAndWithoutEntities) {
    for (const float far : {0.F, 3e5F, 5.4e6F}) {
        CrowdGame game;
        AgentGroup& group = game.group();
        const AgentId plain = group.add({.position = {0, far, 0}, .velocity = {0, 1.4F, 0}});
        const Entity member = game.agent(group, {{"Position", Vec3(far, 0, 0)}, {"Velocity", Vec3(-0.05F, 0, 0)}});
        game.step(3600);
        EXPECT_NEAR(group.get(plain).position.y, far + 84, 0.03);
        EXPECT_NEAR(game.world.placement(member).position.x, far - 3, 0.001);
    }
}

TEST(FarCrowds, AWalkerSlidesTheRightWayAlongAWall) {
    CrowdGame game;
    const Vec2 far(3e5F);
    const Registration wall = game.service<Collision>().addStatic(
        std::vector{far + Vec2(-200, 100), far + Vec2(200, -100), far + Vec2(-200, -100)});
    AgentGroup& group = game.group({{"KeepsOutOfSolids", true}});
    const AgentId id = group.add({.position = Vec3(far + Vec2(0, 2), 0), .velocity = {0, -1, 0}, .radius = 1});
    game.step(120);
    const Vec3 start = group.get(id).position;
    game.step(1200);
    // Of 20 units straight down, a wall that falls 1 in 2 leaves 8 across and 4 down.
    EXPECT_LT(glm::distance(group.get(id).position - start, Vec3(8, -4, 0)), 0.05);
}

TEST(FarCrowds, AMoveTooSmallToShowCountsInTheHash) {
    const auto hashAfter = [](float hidden) {
        CrowdGame game;
        AgentGroup& group = game.group();
        const AgentId id = group.add({.position = {1e8F, 0, 0}, .velocity = {hidden, 0, 0}});
        game.step();
        group.set(id, {.position = {1e8F, 0, 0}});
        return game.host->stateHash();
    };
    EXPECT_EQ(hashAfter(1), hashAfter(1));
    EXPECT_NE(hashAfter(1), hashAfter(2));
}

TEST(AgentEntities, FaceTheirWayUnderAParentOfNegativeScale) {
    CrowdGame game;
    const AgentGroup& group = game.group();
    const Entity parent = game.world.spawn("Placeable", {{"Scale", -2}});
    const Entity still = game.agent(group, {{"Parent", parent}});
    const Entity walker = game.agent(group, {{"Parent", parent}, {"Velocity", Vec3(60, 0, 0)}});
    game.step(10);
    EXPECT_TRUE(game.has(still, "Heading", {0, -1, 0}));
    EXPECT_TRUE(game.has(walker, "Position", {-5, 0, 0}));
    EXPECT_TRUE(game.has(walker, "Rotation", {0, 0, 90}));
    game.world.set(walker, "Rotation", Vec3(0, 0, 180));
    game.step();
    EXPECT_TRUE(game.has(walker, "Velocity", {0, 60, 0}));
}

} // namespace weft::testing
