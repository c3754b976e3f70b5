#include "crowd_game.hpp"

namespace weft::testing {
namespace {

TEST(AgentEntities, MoveWithTheirGroupAndFaceTheWayTheyGo) {
    CrowdGame game;
    const Entity agent = game.agent(game.group(), {{"Position", Vec3(1, 2, 7)}, {"Velocity", Vec3(-6, 0, 0)}});
    game.step(10);
    EXPECT_TRUE(game.has(agent, "Position", {0, 2, 7}));
    EXPECT_TRUE(game.has(agent, "Heading", {-1, 0, 0}));
    EXPECT_TRUE(game.has(agent, "Rotation", {0, 0, 90}));
}

TEST(AgentEntities, AWriteFromOutsideTeleportsOrTurnsThem) {
    CrowdGame game;
    const Entity agent = game.agent(game.group(), {{"Velocity", Vec3(60, 0, 0)}});
    game.step();
    game.world.set(agent, "Position", Vec3(50, 50, 0));
    game.world.set(agent, "Heading", Vec3(0, -3, 0));
    game.step();
    EXPECT_TRUE(game.has(agent, "Position", {50, 49, 0}));
    EXPECT_TRUE(game.has(agent, "Velocity", {0, -60, 0}));
}

TEST(AgentEntities, SteerInTheWorldAndRideWithTheirParents) {
    CrowdGame game("<Desire Type='PointArrival' SensorRange='50'><Point Position='100, 20, 0'/></Desire>");
    const Entity raft =
        game.world.spawn("Placeable", {{"Position", Vec3(100, 0, 0)}, {"Rotation", Vec3(0, 0, 90)}, {"Scale", 2.F}});
    AgentGroup& group = game.group();
    const Entity agent = game.agent(group, {{"Parent", raft}});
    game.step(120);
    EXPECT_TRUE(game.has(agent, "Position", {10, 0, 0}));
    EXPECT_TRUE(game.has(agent, "Rotation", {0, 0, -90}));
    game.world.set(raft, "Position", Vec3(900, 0, 0));
    game.step();
    EXPECT_TRUE(game.has(agent, "Position", {10, 0, 0}));
    EXPECT_NEAR(group.get(0).position.x, 900, 1e-3);
}

TEST(AgentEntities, APauseHoldsAllButThoseThatRunWhilePaused) {
    CrowdGame game("<Desire Type='HeadDirection' HeadingDirection='1, 0, 0' DesiredSpeed='60'/>");
    AgentGroup& group = game.group({{"Count", 1U}});
    const Entity held = game.agent(group, {{"Velocity", Vec3(0, 5, 0)}});
    const Entity free = game.agent(group, {{"Velocity", Vec3(60, 0, 0)}, {"RunsWhilePaused", true}});
    game.host->context().setPaused(true);
    game.step(5);
    EXPECT_TRUE(game.has(free, "Position", {5, 0, 0}));
    EXPECT_TRUE(game.has(held, "Position", Vec3(0)));
    EXPECT_TRUE(game.has(held, "Velocity", {0, 5, 0}));
    EXPECT_TRUE(group.get(0).position == Vec3(0));
}

TEST(AgentEntities, ComeAndGoWithTheirAgents) {
    CrowdGame game;
    AgentGroup& group = game.group();
    AgentGroup& other = game.group({}, "Other");
    const std::array agents{game.agent(group), game.agent(group), game.agent(group, {{"Radius", 9.F}})};
    EXPECT_EQ(game.service<Crowd>().idOf(agents[1]), 1U);
    EXPECT_EQ(group.entityOf(2), agents[2]);
    game.world.destroy(agents[0]);
    group.remove(1);
    game.world.set(agents[2], "AgentGroup", other.entity());
    game.step();
    EXPECT_FALSE(game.world.isAlive(agents[1]));
    EXPECT_EQ(group.agents().size(), 0U);
    EXPECT_EQ(other.get(0).radius, 9);
    game.world.destroy(other.entity());
    game.step();
    EXPECT_FALSE(game.service<Crowd>().idOf(agents[2]));
    EXPECT_EQ(game.service<Crowd>().groups().size(), 1U);
    EXPECT_EQ(game.faults(), "");
}

TEST(AgentEntities, LetADestroyedTargetGo) {
    CrowdGame game("<Desire Type='PointSeek' MaxForce='6'><Point Entity='Bait'/></Desire>");
    const Entity bait = game.world.spawn("Placeable", {{"Position", Vec3(500, 0, 0)}}, {"Bait"});
    const Entity agent = game.agent(game.group());
    game.step(10);
    game.world.destroy(bait);
    game.step(10);
    EXPECT_TRUE(game.has(agent, "Velocity", {1, 0, 0}));
    EXPECT_EQ(game.faults(), "");
}

TEST(AgentEntities, WithFaultyValuesAreReported) {
    CrowdGame game;
    game.agent(game.group(), {{"Mass", -1.F}});
    game.world.spawn("Agent", {{"AgentGroup", game.world.spawn("Placeable", {}, {"Post"})}});
    game.step();
    EXPECT_TRUE(game.reported("Mass must be from 1e-06 to 1e+09, not -1"));
    EXPECT_TRUE(game.reported("names Post as its AgentGroup, but that is a Placeable"));
}

TEST(AgentEntities, AWriteOfRotationTurnsThem) {
    CrowdGame game;
    const Entity agent = game.agent(game.group(), {{"Velocity", Vec3(0, 60, 0)}});
    game.step();
    game.world.set(agent, "Rotation", Vec3(0, 0, 90));
    game.step();
    EXPECT_TRUE(game.has(agent, "Rotation", {0, 0, 90}));
    EXPECT_TRUE(game.has(agent, "Velocity", {-60, 0, 0}));
}

TEST(AgentEntities, OfTwoGroupsOnOneSpotPartThoughTheirIdsAreTheSame) {
    CrowdGame game("<Desire Type='NeighborSeparation' SensorRange='10' Group='Other'/>");
    game.folder.write("Back.steering",
                      "<Steering><Desire Type='NeighborSeparation' SensorRange='10' Group='Herd'/></Steering>");
    game.reload();
    const Entity a = game.agent(game.group());
    const Entity b = game.agent(game.group({{"Steering", AssetId{"urn:steering:Back"}}}, "Other"));
    game.step(120);
    EXPECT_GT(glm::distance(game.world.placement(a).position, game.world.placement(b).position), 9);
}

TEST(AgentEntities, JoinOnceAFaultyValueIsMended) {
    CrowdGame game;
    const Entity agent = game.agent(game.group());
    game.world.property<Vec3>("Heading").set(agent, Vec3(2e9F));
    game.step();
    ASSERT_FALSE(game.service<Crowd>().idOf(agent));
    game.world.set(agent, "Heading", Vec3(1, 0, 0));
    game.world.set(agent, "Velocity", Vec3(60, 0, 0));
    game.step();
    EXPECT_TRUE(game.has(agent, "Position", {1, 0, 0}));
}

TEST(AgentEntities, KeepTheirSpeedUnderAHeadingWithDepthAndTurnAsTheyStop) {
    CrowdGame game;
    const Entity agent = game.agent(game.group(), {{"Velocity", Vec3(0, 60, 0)}});
    game.step();
    game.world.set(agent, "Heading", Vec3(1, 0, 5));
    game.step();
    EXPECT_TRUE(game.has(agent, "Velocity", {60, 0, 0}));
    game.world.set(agent, "Velocity", Vec3(0));
    game.world.set(agent, "Rotation", Vec3(0, 0, 90));
    game.step();
    EXPECT_TRUE(game.has(agent, "Heading", {-1, 0, 0}));
    EXPECT_TRUE(game.has(agent, "Velocity", Vec3(0)));
}

} // namespace
} // namespace weft::testing
