#include "acting_game.hpp"

namespace weft::testing {

using TreeEventNodes = ActingGame;

TEST_F(TreeEventNodes, WaitForEventGivesTheSenderAndTheValueOfItsOwnEvent) {
    act("<WaitForEvent event='Call' sender='{.Friend}' value='{.Count}'/>");
    const Entity owner = place("Owner", {9, 9});
    world().send(rex, "Other");
    world().send(owner, "Call");
    EXPECT_EQ(after(2), "running");
    world().send(rex, "Call", {{"value", 7}}, owner);
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(get<Entity>("Friend"), owner);
    EXPECT_EQ(get<std::int32_t>("Count"), 7);
}

TEST_F(TreeEventNodes, EachEventEndsOneWait) {
    act("<Repeat num_cycles='2'><WaitForEvent event='Call'/></Repeat>");
    step();
    world().send(rex, "Call");
    EXPECT_EQ(after(3), "running");
    world().send(rex, "Call");
    EXPECT_EQ(after(1), "success");
}

TEST_F(TreeEventNodes, AnEventThatNothingTakesLastsOneTickAndWaitsOutAPause) {
    act("<Sequence><HasEvent event='Call'/><HasEvent event='Call'/></Sequence>");
    EXPECT_EQ(after(1), "failure");
    host->context().setPaused(true);
    world().send(rex, "Call");
    step(3);
    host->context().setPaused(false);
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(after(1), "failure");
}

TEST_F(TreeEventNodes, AnEventIsNotLostWhenAPauseEndsJustAfterTheTreesTurn) {
    bool resumes = false;
    act("<HasEvent event='Call'/>");
    Context& context = host->context();
    context.addSystem({.phase = Phase::Think, .after = {"Thinkers"}, .before = {"TreeEvents"}, .run = [&] {
                           context.setPaused(!resumes);
                       }});
    step();
    world().send(rex, "Call");
    resumes = true;
    step();
    EXPECT_EQ(after(1), "success");
}

TEST_F(TreeEventNodes, ASentEventReachesATreeInTheNextStep) {
    act("<Sequence><SendEvent event='Ping' value='5'/><WaitForEvent event='Ping' value='{.Count}'/></Sequence>");
    EXPECT_EQ(after(1), "running");
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(get<std::int32_t>("Count"), 5);
}

TEST_F(TreeEventNodes, SendEventFailsWithNobodyToGetIt) {
    act("<SendEvent event='Ping' target='Nobody'/>");
    EXPECT_EQ(after(1), "failure");
}

} // namespace weft::testing
