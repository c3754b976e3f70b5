#include "acting_game.hpp"

namespace weft::testing {

using Moving = ActingGame;

TEST_F(Moving, TranslateGoesEighteenTimesItsSpeedAlongTheTurnedFront) {
    act("<Translate speed='2'/>", {{"Front", Vec2(5, 0)}, {"Rotation", Vec3(0, 0, 90)}});
    EXPECT_EQ(after(10), "running");
    expectAt({0, 36});
}

TEST_F(Moving, TranslateGoesUpForAnEntityWithNoFront) {
    act("<Translate/>", {}, "Pet");
    step(5);
    expectAt({0, 9});
}

TEST_F(Moving, RotateTakesRadiansOrDegreesASecond) {
    act("<Parallel><Rotate speed='0.5'/><Rotate degrees='-10'/></Parallel>");
    EXPECT_EQ(after(20), "running");
    EXPECT_NEAR(get<Vec3>("Rotation").z, 57.29578 - 20, 1e-3);
}

TEST_F(Moving, FailsOnAnEntityWithNoPlace) {
    folder.write("Ghost.flat", R"(<model name="Ghost"><mixin name="Thinker"/><property name="Tree" value="urn:main"/>
        <property name="Mood" type="String"/></model>)");
    act("<Fallback><Translate/><Rotate/><GoTo position='1, 1'/></Fallback>", {}, "Ghost");
    EXPECT_EQ(after(1), "failure");
    EXPECT_EQ(faults(), "");
}

TEST_F(Moving, GoToArrivesExactlyAndFacesItsWay) {
    act("<GoTo position='-30, 40' speed='120'/>");
    EXPECT_EQ(after(4), "running");
    expectAt({-28.8, 38.4});
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(get<Vec3>("Position"), Vec3(-30, 40, 0));
    EXPECT_NEAR(get<Vec3>("Rotation").z, 36.8699, 1e-3);
}

TEST_F(Moving, GoToCountsInTheWorldUnderAParent) {
    act("<GoTo position='0, 0' speed='1000' within='10' turn_rate='0'/>");
    world().set(rex, "Parent",
                world().spawn("Placeable", {{"Position", Vec2(50, 0)}, {"Rotation", Vec3(0, 0, 90)}, {"Scale", 2}}));
    EXPECT_EQ(after(1), "success");
    expectAt({10, 0});
    EXPECT_EQ(get<Vec3>("Rotation").z, 0);
}

TEST_F(Moving, GoToFacesItsWayUnderAParentOfNegativeScale) {
    act("<GoTo position='100, 0'/>");
    world().set(rex, "Parent", world().spawn("Placeable", {{"Scale", -2}}));
    step(2);
    expectAt({20, 0});
    EXPECT_NEAR(world().angleOf(rex).wrapped().inDegrees(), -90, 1e-3);
}

TEST_F(Moving, SlowNodesGetOnFarFromZero) {
    const std::vector<NamedValue> far{{"Position", Vec2(3e5, 3e5)}, {"Rotation", Vec3(0, 0, 90)}};
    act("<Parallel><Translate speed='0.005'/><Rotate degrees='0.00002'/></Parallel>", far);
    step(1000);
    expectAt({299'991, 3e5});
    EXPECT_NEAR(get<Vec3>("Rotation").z, 90.002, 1e-5);
    host.reset();
    act("<GoTo position='300006, 300008' speed='0.1'/>", far);
    EXPECT_EQ(after(990), "running");
    EXPECT_EQ(after(20), "success");
}

TEST_F(Moving, GoToFollowsItsTargetAndFailsWhenThatIsGone) {
    act("<GoTo target='Ball'/>");
    const Entity ball = place("Ball", {100, 0});
    step();
    world().teleport(ball, {10, 100, 0});
    step();
    expectAt({10, 10});
    world().destroy(ball);
    EXPECT_EQ(after(1), "failure");
}

TEST_F(Moving, ChaseStopsTheChaserOnceItHasCaughtUp) {
    act("<Chase target='Ball' within='15'/>");
    const Entity ball = place("Ball", {40, 0});
    EXPECT_EQ(after(3), "running");
    EXPECT_EQ(get<Entity>("Target"), ball);
    EXPECT_EQ(after(1), "success");
    expectAt({30, 0});
    EXPECT_EQ(get<Entity>("Target"), Entity());
}

TEST_F(Moving, AnInterruptedChaseDoesNotStopTheOneThatReplacedIt) {
    act("<ReactiveFallback><Chase target='Cat' speed='7'/><Chase target='Ball'/></ReactiveFallback>");
    place("Ball", {500, 0});
    step();
    const Entity cat = place("Cat", {0, 500});
    step();
    EXPECT_EQ(get<Entity>("Target"), cat);
    EXPECT_EQ(get<float>("Speed"), 7);
}

TEST_F(Moving, ARestoredThinkerStartsAgainAndKeepsWhatItsChaseHadSet) {
    act("<Sequence><WaitForEvent event='Go'/><Chase target='Ball' speed='7'/></Sequence>");
    place("Ball", {500, 0});
    world().send(rex, "Go");
    step(2);
    ASSERT_EQ(thinkers().runningNodes(rex).back(), "Chase");
    world().save("1.xblock");
    const WorldId restored = world().restore("1.xblock");
    step(2);
    rex = world().find("Rex");
    ASSERT_EQ(world().worldOf(rex), restored);
    EXPECT_THAT(thinkers().runningNodes(rex), ::testing::Contains("WaitForEvent"));
    EXPECT_EQ(get<Entity>("Target"), world().find("Ball"));
    EXPECT_EQ(get<float>("Speed"), 7);
}

TEST_F(Moving, PortsThatExcludeEachOtherAreRefused) {
    act("<Sequence><Rotate speed='1' degrees='1'/><GoTo/></Sequence>");
    step();
    EXPECT_THAT(faults(), ::testing::HasSubstr(":2: error: Rotate: it takes speed or degrees"));
    EXPECT_THAT(faults(), ::testing::HasSubstr(":2: error: GoTo: it takes either target or position"));
}

TEST_F(Moving, TranslateFailsRatherThanLoseTheEntity) {
    act("<Translate speed='1e10'/>");
    EXPECT_EQ(after(1), "failure");
    expectAt({0, 0});
}

TEST_F(Moving, AMisspeltTargetGetsASuggestion) {
    act("<GoTo target='Bal'/>");
    place("Ball", {5, 0});
    EXPECT_EQ(after(1), "failure");
    EXPECT_NE(faults().find("no entity is named Bal; did you mean Ball?"), std::string::npos) << faults();
}

} // namespace weft::testing
