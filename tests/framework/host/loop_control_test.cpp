#include "test_game.hpp"

#include <weft/host/profile.hpp>
#include <weft/text/json_reader.hpp>

#include <fmt/core.h>

#include <thread>

namespace weft::testing {
namespace {

using ControlledLoop = TestGame;

TEST_F(ControlledLoop, AHeldLoopDrawsFramesAndRunsOnlyTheStepsThatAreAskedFor) {
    hostOptions.isHeadless = false;
    LoopControl& loop = context().loop();
    loop.setHeld(true);
    int frames = 0;
    context().addSystem(Phase::Draw, [&] {
        log += fmt::format("{} ", context().step());
        EXPECT_EQ(context().frameFraction(), 1);
        // Long enough for a step to fall due.
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        for (int count = ++frames == 2 ? 1 : 2; count > 0 && frames % 2 == 0; --count) {
            loop.stepOnce();
        }
    });
    host().run(3);
    EXPECT_EQ(log, "0 0 1 1 3 ");
    EXPECT_FALSE(context().isPaused());
}

TEST_F(ControlledLoop, AHoldFromInsideAStepEndsTheStepsOfThatFrame) {
    hostOptions.isHeadless = false;
    context().addSystem(Phase::Devices, [] { std::this_thread::sleep_for(std::chrono::milliseconds(60)); });
    context().addSystem(Phase::Think, [this] { context().loop().setHeld(true); });
    context().addSystem(Phase::Draw, [this] { context().quit(); });
    host().run();
    EXPECT_EQ(context().step(), 1);
}

TEST_F(ControlledLoop, SlowMotionSpreadsTheStepsOverMoreTime) {
    hostOptions.isHeadless = false;
    context().addSystem(Phase::Draw, [] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
    context().loop().setSpeed(0.125);
    const auto start = std::chrono::steady_clock::now();
    host().run(3);
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(3 * 8 * 1000 / 60 - 1));
    EXPECT_THAT(errorOf([this] { context().loop().setSpeed(0); }), HasSubstr("must be from 0.015625 to 4, not 0"));
}

TEST_F(ControlledLoop, AHeadlessRunIsNeverHeld) {
    context().loop().setHeld(true);
    host().run(5);
    EXPECT_EQ(context().step(), 5);
}

TEST_F(ControlledLoop, ATimerSeesEachPieceOfWorkAndItsOwnShareUntilItGoes) {
    const auto nap = [] { std::this_thread::sleep_for(std::chrono::milliseconds(3)); };
    context().addSystem({.name = "Nap", .phase = Phase::Settle, .run = nap});
    TimedWork::Clock::duration naps{};
    Registration timer = context().loop().addTimer([&](const TimedWork& work) {
        log += fmt::format("{}/{} ", work.name, phaseName(work.phase));
        if (work.kind == TimedWork::Kind::System) {
            EXPECT_GE(work.own, std::chrono::milliseconds(3));
            naps = work.duration;
        } else {
            EXPECT_LE(work.own, work.duration - naps);
            EXPECT_GE(work.own.count(), 0);
        }
    });
    host().run(1);
    timer.reset();
    host().run(1);
    EXPECT_EQ(log, "Nap/Settle Bus/Input Nap/Settle Bus/Think Nap/Settle Bus/Move Nap/Settle Bus/Collide Nap/Settle "
                   "Bus/React Host/Input ");
}

TEST_F(ControlledLoop, AProfileIsJsonWithEachSliceInsideItsStep) {
    context().addSystem({.name = "say \"{}\"\n", .phase = Phase::Move, .run = [] {}});
    std::string text;
    Profile profile(context().loop(), [&text](std::string_view piece) { text += piece; });
    host().run(2);
    profile.finish();
    host().run(1);
    profile.finish();

    const std::optional<JsonValue> json = parseJson({text, "profile"}, game().diagnostics());
    ASSERT_TRUE(json) << report();
    std::vector<const JsonValue*> slices;
    for (const JsonValue& event : json->itemsOf("traceEvents")) {
        if (event.find("ph")->text == "X") {
            slices.push_back(&event);
        }
    }
    ASSERT_EQ(slices.size(), 14);
    EXPECT_EQ(slices[2]->find("name")->text, "Host: say \"{}\"\n");
    EXPECT_EQ(slices[2]->find("cat")->text, "Move");
    const auto endOf = [](const JsonValue& slice) { return slice.find("ts")->number + slice.find("dur")->number; };
    for (std::size_t index = 0; index < slices.size(); ++index) {
        const JsonValue& step = *slices[index / 7 * 7 + 6];
        EXPECT_EQ(step.find("name")->text, "Step");
        EXPECT_EQ(slices[index]->find("args")->find("step")->number, index < 7 ? 0 : 1);
        EXPECT_GE(slices[index]->find("ts")->number, step.find("ts")->number);
        EXPECT_LE(endOf(*slices[index]), endOf(step) + 1e-6);
    }
}

} // namespace
} // namespace weft::testing
