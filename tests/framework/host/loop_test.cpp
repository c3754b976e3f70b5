#include "test_game.hpp"

#include <weft/core/interrupt.hpp>

#include <csignal>

namespace weft::testing {
namespace {

using Loop = TestGame;

TEST_F(Loop, AStepRunsItsFivePhasesInOrderAndSettlesAfterEach) {
    for (const auto& [phase, word] : {std::pair(Phase::React, "react"),
                                      {Phase::Collide, "collide"},
                                      {Phase::Move, "move"},
                                      {Phase::Think, "think"},
                                      {Phase::Input, "input"},
                                      {Phase::Draw, "draw"},
                                      {Phase::Devices, "devices"},
                                      {Phase::Settle, "."}}) {
        context().addSystem(phase, logging(word));
    }
    host().run(1);
    EXPECT_EQ(log, "input . think . move . collide . react . ");
}

TEST_F(Loop, TheBusDeliversAfterEachPhaseAndNotInsideIt) {
    const Subscription door = context().bus().subscribe<Knock>([this](const Knock&) { log += "knock "; });
    context().addSystem({.name = "a", .run = [this] { context().bus().post(Knock{}); }});
    context().addSystem({.name = "b", .run = logging("think")});
    context().addSystem(Phase::Move, logging("move"));
    host().step();
    EXPECT_EQ(log, "think knock move ");
}

TEST_F(Loop, AMessageDelayedByNStepsArrivesNStepsLater) {
    std::vector<std::uint64_t> steps;
    const Subscription door = context().bus().subscribe<Knock>([&](const Knock&) {
        steps.push_back(context().step());
        context().bus().postAfter(3, Knock{});
    });
    context().bus().postAfter(1, Knock{});
    host().run(10);
    EXPECT_THAT(steps, ElementsAre(1, 4, 7));
    EXPECT_EQ(context().step(), 10U);
}

TEST_F(Loop, SystemsRunByBeforeAndAfterThenByNameAndNeverByTheOrderOfAdding) {
    context().addSystem({.name = "z", .before = {"b", "absent"}, .run = logging("z")});
    context().addSystem({.name = "d", .run = logging("d")});
    context().addSystem({.name = "c", .run = logging("c")});
    context().addSystem({.name = "b", .run = logging("b")});
    context().addSystem({.name = "a", .after = {"b"}, .run = logging("a")});
    host().step();
    EXPECT_EQ(log, "c d z b a ");
    EXPECT_EQ(report(), "");
}

TEST_F(Loop, AMisspeltConstraintGetsASuggestion) {
    context().addSystem({.name = "Motion", .run = logging("")});
    context().addSystem({.name = "Camera", .after = {"Motoin"}, .run = logging("")});
    host().start();
    EXPECT_THAT(report(), HasSubstr("Camera is ordered against Motoin, which is absent; did you mean Motion?"));
}

TEST_F(Loop, ACycleOfSystemsFailsTheStart) {
    addService("A", {}, [this](Context& own) {
        own.addSystem({.name = "x", .after = {"y"}, .before = {"y"}, .run = logging("")});
        own.addSystem({.name = "y", .run = logging("")});
    });
    EXPECT_THAT(startFault(), HasSubstr("systems wait for each other in a cycle: x -> y -> x"));
    EXPECT_EQ(log, "+A -A ");
}

TEST_F(Loop, ASystemNeedsWorkAndANameOfItsOwn) {
    context().addSystem(Phase::Think, logging(""));
    EXPECT_THAT(errorOf([this] { context().addSystem(Phase::Think, logging("")); }), HasSubstr("already has a system"));
    EXPECT_THAT(errorOf([this] { context().addSystem({.name = "idle"}); }), HasSubstr("idle has nothing to run"));
}

TEST_F(Loop, ASystemAddedDuringItsPhaseStartsInTheNextStep) {
    context().addSystem(Phase::Think, [this] {
        if (context().step() == 0) {
            context().addSystem({.name = "late", .run = [this] { log += std::to_string(context().step()); }});
        }
    });
    host().run(3);
    EXPECT_EQ(log, "12");
}

TEST_F(Loop, AnExceptionNamesItsStepServiceAndSystem) {
    addService("Farm", {}, [](Context& own) {
        own.addSystem({.name = "milking", .run = [&own] {
                           if (own.step() == 2) {
                               throw std::runtime_error("no cow");
                           }
                       }});
    });
    host().start();
    EXPECT_EQ(errorOf([this] { host().run(); }), "weft: error: at step 2, in Farm's milking: no cow");
}

TEST_F(Loop, ASettleSystemThatAlwaysPostsEndsInAnErrorThatNamesTheMessage) {
    context().addSystem(Phase::Settle, [this] { context().bus().post(Knock{}); });
    EXPECT_THAT(errorOf([this] { host().step(); }), HasSubstr("at step 0, handlers keep answering each other: Knock"));
}

TEST_F(Loop, StepsAndTheBusGoOnWhilePaused) {
    const Subscription door = context().bus().subscribe<Knock>([this](const Knock&) { context().setPaused(false); });
    context().addSystem(Phase::Think, [this] { log += context().isPaused() ? 'p' : 'r'; });
    context().setPaused(true);
    context().bus().postAfter(2, Knock{});
    host().run(4);
    EXPECT_EQ(log, "pprr");
}

TEST_F(Loop, QuitEndsTheRunAfterItsStepWithTheFirstStatus) {
    context().addSystem(Phase::Input, [this] {
        if (context().step() == 1) {
            context().quit(3);
            context().quit(4);
        }
    });
    context().addSystem(Phase::React, logging("react"));
    EXPECT_EQ(host().run(), 3);
    EXPECT_EQ(log, "react react ");
}

TEST_F(Loop, AnInterruptFinishesTheStepAndServicesStopCleanly) {
    addService("A");
    host().start();
    context().addSystem(Phase::React, logging("react"));
    int signal = 0;
    context().addSystem(Phase::Input, [&signal] { EXPECT_EQ(std::raise(signal), 0); });
    for (const int each : {SIGINT, SIGTERM}) {
        signal = each;
        catchInterrupts();
        EXPECT_EQ(host().run(100), 0);
    }
    close();
    EXPECT_EQ(log, "+A react react -A ");
    catchInterrupts(); // clears the flag for the tests that follow
}

TEST_F(Loop, WithAWindowEachFrameReadsDevicesRunsItsStepsAndDraws) {
    options.settings = {"Game.StepRate=10000"};
    hostOptions.isHeadless = false;
    context().addSystem(Phase::Devices, [this] { log += '<'; });
    context().addSystem(Phase::Think, [this] { log += 's'; });
    context().addSystem(Phase::Draw,
                        [this] { log += context().frameFraction() >= 0 && context().frameFraction() < 1 ? '>' : '!'; });
    host().start();
    host().run(5);
    EXPECT_THAT(log, ::testing::MatchesRegex("(<s*>)+"));
    EXPECT_EQ(std::ranges::count(log, 's'), 5);
    EXPECT_FLOAT_EQ(context().stepSeconds(), 0.0001F);
}

TEST_F(Loop, AWindowThatIsClosedEndsTheRunBeforeAnotherStep) {
    hostOptions.isHeadless = false;
    context().addSystem(Phase::Devices, [this] { context().quit(); });
    host().start();
    EXPECT_EQ(host().run(), 0);
    EXPECT_EQ(context().step(), 0U);
}

} // namespace
} // namespace weft::testing
