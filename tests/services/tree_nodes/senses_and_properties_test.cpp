#include "acting_game.hpp"

namespace weft::testing {

using Sensing = ActingGame;

TEST_F(Sensing, IsNearIncludesItsLimit) {
    act("<IsNear target='Ball' distance='5'/>");
    EXPECT_EQ(after(1), "failure");
    const Entity ball = place("Ball", {3, 4});
    EXPECT_EQ(after(1), "success");
    world().teleport(ball, {3, 4.01, 0});
    EXPECT_EQ(after(1), "failure");
}

TEST_F(Sensing, FindNearestTakesTheOlderOfEqualsAndNeverItself) {
    act("<FindNearest model='Actor' within='20' found='{.Friend}'/>");
    place("Far", {30, 0});
    EXPECT_EQ(after(1), "failure");
    place("Farther", {15, 0});
    const Entity older = place("Older", {0, 10});
    place("Younger", {10, 0});
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(get<Entity>("Friend"), older);
}

TEST_F(Sensing, FindNearestFailsAtItsLineForAnUnknownModel) {
    act("<FindNearest model='Actr'/>");
    EXPECT_EQ(after(1), "failure");
    EXPECT_THAT(faults(), ::testing::HasSubstr("main.btree:2: error: FindNearest: the model Actr is missing"));
}

TEST_F(Sensing, IsTouchingSeesTheLastStepsContacts) {
    act("<Sequence><IsTouching other='{.Friend}'/><IsTouching target='Ball'/></Sequence>");
    const Entity post = place("Post", {1, 0});
    EXPECT_EQ(after(2), "failure");
    EXPECT_EQ(get<Entity>("Friend"), post);
    place("Ball", {-1, 0});
    EXPECT_EQ(after(1), "failure");
    EXPECT_EQ(after(1), "success");
}

TEST_F(Sensing, CheckPropertyComparesByThePropertysType) {
    const std::vector<std::pair<const char*, bool>> tests{
        {"property='Scale' value='0.1'", true},
        {"property='Count' is='below' value='3.5'", true},
        {"property='Count' is='below' value='3'", false},
        {"property='Count' is='at_most' value='3'", true},
        {"property='Count' is='above' value='3'", false},
        {"property='Count' is='at_least' value='3'", true},
        {"property='Count' is='different' value='{.Halts}'", true},
        {"property='Rex.IsVisible' value='true'", true},
        {"property='Friend' value=''", true},
        {"property='Friend' value='self'", false},
        {"property='Mood' is='different' value='running'", false},
    };
    act("<AlwaysSuccess/>", {{"Scale", 0.1F}, {"Count", 3}});
    for (const auto& [ports, holds] : tests) {
        edit("main.btree", resultTree(fmt::format("<CheckProperty {}/>", ports)));
        EXPECT_EQ(after(1), holds ? "success" : "failure") << ports;
    }
    EXPECT_EQ(faults(), "");
}

TEST_F(Sensing, SetPropertyConvertsToThePropertysType) {
    act("<Sequence><SetProperty property='Ball.Position' value='7, 8'/><SetProperty property='Friend' "
        "value='Ball'/></Sequence>");
    const Entity ball = place("Ball", {50, 50});
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(world().get(ball, "Position"), Value(Vec3(7, 8, 0)));
    EXPECT_EQ(get<Entity>("Friend"), ball);
}

TEST_F(Sensing, SetPropertyFailsAtItsLineForAValueThatTheModelDoesNotAllow) {
    act("<SetProperty property='TurnRate' value='2'/>");
    EXPECT_EQ(after(1), "failure");
    EXPECT_THAT(faults(), ::testing::ContainsRegex("main.btree:2: error: .*TurnRate must be from 0 to 1"));
    EXPECT_EQ(get<float>("TurnRate"), 1);
}

TEST_F(Sensing, AnAgentJoinsAGroupAndChangesItsSteering) {
    folder.write("Herd.flat", R"(<model name="Herd"><property name="Steering" type="AssetID"/></model>)");
    folder.write("Sheep.flat",
                 R"(<model name="Sheep"><mixin name="Pet"/><property name="AgentGroup" type="EntityRef"/></model>)");
    act("<Sequence><JoinGroup group='Strays'/><SetSteering steering='urn:panic'/></Sequence>", {}, "Sheep");
    EXPECT_EQ(after(1), "failure");
    const Entity strays = world().spawn("Herd", {}, {.name = "Strays"});
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(get<Entity>("AgentGroup"), strays);
    EXPECT_EQ(world().get(strays, "Steering"), Value(AssetId{"urn:panic"}));
}

} // namespace weft::testing
