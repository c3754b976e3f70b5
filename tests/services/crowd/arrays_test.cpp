// Spans and columns: a write takes effect or is reported, whatever happens between the taking and the writing.
#include "crowd_game.hpp"

#include <gmock/gmock.h>

namespace weft::testing {

class Arrays : public ::testing::Test {
protected:
    /// Three agents in a row, which go up at one unit a step.
    Arrays() {
        for (const float x : {0.F, 10.F, 20.F}) {
            group.add({.position = {x, 0, 0}, .velocity = {0, 60, 0}});
        }
    }

    CrowdGame game;
    AgentGroup& group = game.group();
};

TEST_F(Arrays, AWriteTakesEffectAfterStepsAddsSearchesAndAReload) {
    const VectorSpan<float> positions = group.editPositions();
    const VectorSpan<float> velocities = group.editVelocities();
    const VectorSpan<float> headings = group.editHeadings();
    const std::span<float> age = group.column<float>("age");
    const std::span<ColorA> tints = group.editTints();
    game.step(2);
    group.spawn(5000);
    EXPECT_EQ(group.nearest({20, 2, 0}), 2U);
    game.writeSteering("<Desire Type='Wander' Weight='0'/>");
    game.reload();
    positions.set(0, {500, 0, 0});
    velocities.set(1, {-60, 0, 0});
    headings.set(2, {3, 0, 0});
    age[1] = 7;
    tints[1].r = 0;
    game.step();
    EXPECT_EQ(group.get(0).position, Vec3(500, 1, 0));
    EXPECT_EQ(group.get(1).position, Vec3(9, 3, 0));
    EXPECT_EQ(group.get(2).position, Vec3(21, 3, 0));
    EXPECT_EQ(group.column<float>("age")[1], 7);
    EXPECT_EQ(group.editTints()[1].r, 0);
    EXPECT_EQ(game.faults(), "");
}

TEST_F(Arrays, AHeadingThatIsWrittenInALaterStepTurnsItsAgent) {
    const VectorSpan<float> headings = group.editHeadings();
    game.step(3);
    headings.set(1, {-1, 0, 0});
    game.step();
    EXPECT_EQ(group.get(1).velocity, Vec3(-60, 0, 0));
    EXPECT_EQ(group.get(0).velocity, Vec3(0, 60, 0));
}

TEST_F(Arrays, AKeptHeadingTurnsItsAgentAfterOthersAskedInEachStep) {
    const VectorSpan<float> headings = group.editHeadings();
    for (int step = 0; step < 3; ++step) {
        static_cast<void>(group.editHeadings());
        game.step();
    }
    headings.set(1, {-2, 0, 0});
    game.step();
    EXPECT_EQ(group.get(1).velocity, Vec3(-60, 0, 0));
    EXPECT_EQ(group.get(0).velocity, Vec3(0, 60, 0));
}

TEST_F(Arrays, AKeptHeadingSurvivesTheFirstSpanOfVelocities) {
    const VectorSpan<float> headings = group.editHeadings();
    game.step(3);
    headings.set(1, {-1, 0, 0});
    group.editVelocities().set(0, {30, 0, 0});
    game.step();
    EXPECT_EQ(group.get(1).velocity, Vec3(-60, 0, 0));
    EXPECT_EQ(group.get(0).velocity, Vec3(30, 0, 0));
}

TEST_F(Arrays, AKeptHeadingTurnsAnAgentAtRestAndOneOfNoLengthTurnsNothing) {
    group.add({});
    const VectorSpan<float> headings = group.editHeadings();
    game.step(3);
    headings.set(3, {4, 0, 0});
    headings.set(0, {0, 0, 0});
    game.step();
    EXPECT_EQ(group.get(3).heading, Vec3(1, 0, 0));
    EXPECT_EQ(group.get(0).velocity, Vec3(0, 60, 0));
}

TEST_F(Arrays, VelocitiesAndHeadingsCanBeWrittenInOnePhaseInEitherOrder) {
    for (const float way : {1.F, -1.F, 1.F}) {
        const auto steer = [&] { group.editVelocities().set(0, {30 * way, 0, 0}); };
        const auto turn = [&] { group.editHeadings().set(1, {way, 0, 0}); };
        way > 0 ? (turn(), steer()) : (steer(), turn());
        game.step();
        EXPECT_EQ(group.get(0).velocity, Vec3(30 * way, 0, 0));
        EXPECT_EQ(group.get(1).velocity, Vec3(60 * way, 0, 0));
    }
}

TEST_F(Arrays, AVelocityThatIsWrittenAfterHeadTowardStays) {
    const VectorSpan<float> velocities = group.editVelocities();
    group.headToward({1000, 0, 0});
    velocities.set(0, {0, -5, 0});
    game.step();
    EXPECT_EQ(group.get(0).velocity, Vec3(0, -5, 0));
    EXPECT_EQ(group.get(1).velocity, Vec3(60, 0, 0));
}

TEST_F(Arrays, AfterARemovalAWriteGoesToTheAgentAtItsIndexOrIsReported) {
    const VectorSpan<float> positions = group.editPositions();
    const VectorSpan<float> headings = group.editHeadings();
    group.remove(0);
    game.step();
    group.headToward({0, 1e6, 0});
    game.step();
    positions.x[group.agents().indexOf(2).value()] = 77;
    EXPECT_EQ(group.get(2).position.x, 77);
    game.step();
    EXPECT_EQ(game.faults(), "");
    headings.x[2] = 1;
    game.step();
    EXPECT_TRUE(game.reported("a write to the array headings of Herd was refused, since agents have gone"));
}

TEST_F(Arrays, AWriteToAnArrayThatWasOutgrownIsReported) {
    const VectorSpan<float> positions = group.editPositions();
    const std::span<float> age = group.column<float>("age", 5);
    positions.x[0] = 3;
    group.spawn(20'000);
    game.step();
    EXPECT_EQ(group.get(0).position.x, 3);
    EXPECT_EQ(group.column<float>("age")[2], 5);
    EXPECT_EQ(game.faults(), "");
    positions.x[0] = 3;
    age[2] += 1;
    game.step();
    EXPECT_TRUE(game.reported("a write to the array positions of Herd was refused, since the group has outgrown it"));
    EXPECT_TRUE(game.reported("a write to the array age of Herd was refused"));
}

TEST_F(Arrays, ThoseThatABorrowerHasReturnedAreStillWatchedAndThenUsedAgain) {
    const auto removeDuringALoan = [this](AgentId id) {
        const std::shared_ptr<const void> loan = group.lendArrays();
        group.remove(id);
        game.step();
        EXPECT_TRUE(AgentGroup::isRecalled(loan));
    };
    const VectorSpan<float> positions = group.editPositions();
    const std::span<float> age = group.column<float>("age", 5);
    removeDuringALoan(0);
    game.step(2);
    positions.x[0] = 1;
    game.step(64);
    EXPECT_TRUE(game.reported("the array positions of Herd was refused, since its agents have changed places"));
    removeDuringALoan(1);
    EXPECT_EQ(group.editPositions().x.data(), positions.x.data());
    EXPECT_EQ(group.column<float>("age").data(), age.data());
    EXPECT_EQ(positions.x[0], 20);
    EXPECT_EQ(age[0], 5);
}

TEST_F(Arrays, TheLaterOfAWriteToAnEntityAndOneToItsAgentCounts) {
    const Entity member = game.agent(group);
    const std::size_t index = group.agents().indexOf(game.service<Crowd>().idOf(member).value()).value();
    game.world.set(member, "Position", Vec3(1, 1, 0));
    group.editPositions().x[index] = 2;
    game.step();
    EXPECT_TRUE(game.has(member, "Position", {2, 1, 0}));
    group.editPositions().x[index] = 3;
    game.world.set(member, "Position", Vec3(4, 4, 0));
    AgentState state = group.get(3);
    state.radius = 9;
    group.set(3, state);
    game.world.set(member, "Mass", 2.F);
    game.step();
    EXPECT_TRUE(game.has(member, "Position", {4, 4, 0}));
    EXPECT_EQ(group.get(3).radius, 9);
    EXPECT_EQ(game.world.get(member, "Radius"), Value(9.F));
}

TEST_F(Arrays, AColumnsInitialValueIsTheSameWhoeverAsksFirst) {
    static_cast<void>(group.column<float>("late"));
    static_cast<void>(group.column<float>("late", 100));
    static_cast<void>(group.column<float>("early", 100));
    group.spawn();
    EXPECT_THAT(group.column<float>("late"), ::testing::Each(100));
    EXPECT_THAT(group.column<float>("early"), ::testing::Each(100));
    EXPECT_THAT(errorOf([&] { return group.column<float>("early", 0); }),
                ::testing::HasSubstr("the column early of Herd already has another initial value"));
    group.column<float>("used")[1] = 1;
    EXPECT_THAT(errorOf([&] { return group.column<float>("used", 5); }), ::testing::HasSubstr("was written before"));
}

TEST_F(Arrays, AfterAReloadAColumnTakesAnotherInitialValueForNewAgents) {
    static_cast<void>(group.column<float>("age", 1));
    game.writeSteering("<Desire Type='Wander'/>");
    game.reload();
    static_cast<void>(group.column<float>("age", 2));
    group.spawn();
    EXPECT_THAT(group.column<float>("age"), ::testing::ElementsAre(1, 1, 1, 2));
}

TEST(ArraysOfALargeGroup, StayLiveWhileItIsSorted) {
    CrowdGame game("<Desire Type='NeighborSeparation' SensorRange='9'/>");
    AgentGroup& group = game.group({{"Count", 5000U}, {"Area", Vec3(400)}});
    const VectorSpan<float> positions = group.editPositions();
    const std::span<const AgentId> ids = group.agents().ids();
    game.step(2);
    ASSERT_FALSE(std::ranges::is_sorted(ids));
    positions.x[17] = 9000;
    EXPECT_EQ(group.nearest({9000, 0, 0}), ids[17]);
    EXPECT_EQ(group.get(ids[17]).position.x, 9000);
}

/// Asks for its group's headings in each step, and then calls `onStep`.
struct HeadingReader final : CrowdModule {
    explicit HeadingReader(const ModuleContext& context) : group(context.group()) {}
    void initFrame(float /*seconds*/) override {
        static_cast<void>(group.editHeadings());
        onStep(group);
    }
    static void add(Registry& registry) { addCrowdModule<HeadingReader>(registry, "Reader"); }

    AgentGroup& group;
    static inline std::function<void(const AgentGroup&)> onStep;
};

TEST(ArraysOfAModule, AKeptHeadingCountsBesideDesiresAndSolids) {
    HeadingReader::onStep = [](const AgentGroup& /*group*/) {};
    for (const bool keepsOut : {false, true}) {
        CrowdGame game("<Desire Type='Contain' Size='9000, 9000'/><Module Type='Reader'/>", HeadingReader::add);
        AgentGroup& group = game.group({{"Count", 40U}, {"InitialSpeed", 6.F}, {"KeepsOutOfSolids", keepsOut}});
        const VectorSpan<float> headings = group.editHeadings();
        game.step(3);
        const Vec3 other = group.get(36).velocity;
        for (const float way : {-1.F, 1.F}) {
            headings.set(37, {way, 0, 0});
            game.step();
            EXPECT_NEAR(group.get(37).velocity.x, 6 * way, 1e-4);
        }
        EXPECT_LT(glm::distance(group.get(36).velocity, other), 1e-4);
    }
}

TEST(ArraysOfAModule, AKeptHeadingOfAnotherGroupCountsAfterItHasSteered) {
    CrowdGame game("<Desire Type='Contain' Size='9000, 9000'/><Module Type='Reader'/>", HeadingReader::add);
    const AgentGroup& first = game.group({}, "First");
    AgentGroup& second = game.group({{"Count", 1U}, {"InitialSpeed", 6.F}}, "Second");
    const VectorSpan<float> headings = second.editHeadings();
    float way = 1;
    HeadingReader::onStep = [&](const AgentGroup& group) {
        if (&group == &first) {
            headings.set(0, {way, 0, 0});
        }
    };
    for (int step = 0; step < 4; ++step, way = -way) {
        game.step();
        EXPECT_NEAR(second.get(0).velocity.x, 6 * way, 1e-4);
    }
}

TEST(ArraysOfAModule, CanBeWrittenInTheHookAfterTheMove) {
    struct Late final : CrowdModule {
        explicit Late(const ModuleContext& context) : group(context.group()) {}
        void initFrame(float /*seconds*/) override { headings = group.editHeadings(); }
        void endFrame(float /*seconds*/) override { headings.set(0, {way = -way, 0, 0}); }
        AgentGroup& group;
        VectorSpan<float> headings;
        float way = 1;
    };
    CrowdGame game("<Module Type='Late'/>", [](Registry& registry) { addCrowdModule<Late>(registry, "Late"); });
    AgentGroup& group = game.group({{"Count", 1U}, {"InitialSpeed", 6.F}});
    for (const float way : {-1.F, 1.F, -1.F, 1.F}) {
        game.step();
        EXPECT_NEAR(group.get(0).velocity.x, 6 * way, 1e-4);
    }
}

} // namespace weft::testing
