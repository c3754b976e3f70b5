#include "running_input.hpp"

#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class InputService : public ::testing::Test {
protected:
    InputService() { folder.write("Keys.actionmap", mapText(kDropEvent)); }

    TemporaryFolder folder;
};

TEST_F(InputService, AKeyOrAPadButtonPostsOnTheEventsCategoryInItsOwnStep) {
    RunningInput run(folder);
    const ActiveMap keys = run.input().activate("urn:gamebryo-actionmap:Keys");
    std::vector<std::uint64_t> steps;
    const Subscription onDrop = run.bus().subscribe<ActionMessage>(
        Channel{0xC000000007765433U}, [&](const ActionMessage&) { steps.push_back(run.host.context().step()); });
    run.play("2 down KEY_M\n3 up KEY_M\n4 down KEY_N\n5 down GP_BUTTON_RDOWN pad=2");
    EXPECT_THAT(steps, ElementsAre(2, 5));
}

TEST_F(InputService, KeysArriveAsRawMessagesWithNoMap) {
    RunningInput run(folder);
    std::string seen;
    const Subscription onDown =
        run.bus().subscribe<KeyDown>([&](const KeyDown& down) { seen += fmt::format("+{}", down.key.name()); });
    const Subscription onUp =
        run.bus().subscribe<KeyUp>([&](const KeyUp& up) { seen += fmt::format("-{}", up.key.name()); });
    run.play("0 down KEY_UP\n1 down KEY_UP\n1 down KEY_LEFT\n2 up KEY_UP\n3 up KEY_RIGHT");
    EXPECT_EQ(seen, "+KEY_UP+KEY_LEFT-KEY_UP");
    EXPECT_TRUE(run.input().isDown(Control("KEY_LEFT")));
    EXPECT_FALSE(run.input().isDown(Control("KEY_UP")));
}

TEST_F(InputService, TheTraceHasOnlyThePhasesInTheFlags) {
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    run.play("1 down KEY_M\n4 up KEY_M");
    EXPECT_THAT(run.trace,
                ElementsAre(R"({"step":1,"type":"action","name":"HELLOWORLD_ACTION_DROP","phase":"activate",)"
                            R"("value":[1.0,0.0]})"));
}

TEST_F(InputService, AMapActsOnlyWhileItsHandleLives) {
    RunningInput run(folder);
    ActiveMap keys = run.input().activate("urn:Keys");
    EXPECT_THAT(run.play("0 down KEY_M\n0 up KEY_M"), ElementsAre("0 +HELLOWORLD_ACTION_DROP"));
    keys.reset();
    EXPECT_THAT(run.play("0 down KEY_M"), IsEmpty());
}

TEST_F(InputService, AHandleMayOutliveTheService) {
    ActiveMap keys;
    {
        RunningInput run(folder);
        keys = run.input().activate("urn:Keys");
    }
    EXPECT_NO_THROW(keys.reset());
}

TEST_F(InputService, AMisspeltEventOrMapGetsASuggestion) {
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    EXPECT_EQ(run.input().prompt("HELLOWORLD_ACTION_DROP"), "M");
    EXPECT_THAT(errorOf([&] { return run.input().category("HELLOWORLD_ACTION_DORP"); }),
                HasSubstr("did you mean HELLOWORLD_ACTION_DROP?"));
    EXPECT_THAT(errorOf([&] { run.input().activate("urn:Kyes").reset(); }), HasSubstr("did not load"));
    EXPECT_THAT(run.game.diagnostics().text(), HasSubstr("Keys?"));
}

TEST_F(InputService, AMapThatIsActivatedTwiceFiresOnceUntilBothHandlesAreGone) {
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    ActiveMap again = run.input().activate("urn:gamebryo-actionmap:keys");
    EXPECT_THAT(run.play("0 down KEY_M\n0 up KEY_M"), ElementsAre("0 +HELLOWORLD_ACTION_DROP"));
    again.reset();
    EXPECT_THAT(run.play("0 down KEY_M"), ElementsAre("0 +HELLOWORLD_ACTION_DROP"));
    EXPECT_THAT(errorOf([&] { run.input().activate("urn:Keys", {.priority = 5}).reset(); }),
                HasSubstr("active already"));
}

TEST_F(InputService, AMapIsStillTheSameOneAfterItsFileHasMoved) {
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    folder.write("moved/Keys.actionmap", mapText(kDropEvent));
    std::filesystem::remove(folder.path("Keys.actionmap"));
    run.host.service<Assets>().refresh();
    const ActiveMap again = run.input().activate("urn:gamebryo-actionmap:keys");
    EXPECT_THAT(run.play("0 down KEY_M"), ElementsAre("0 +HELLOWORLD_ACTION_DROP"));
}

TEST_F(InputService, OnlyTheKeyThatAHandlerAnswersMustBePressedAgain) {
    folder.write("Game.actionmap", mapText(event("OPEN", on("KEY_ESCAPE")) + event("WALK", on("KEY_W"))));
    folder.write("Menu.actionmap", mapText(event("CLOSE", on("KEY_ESCAPE")) + event("UP", on("KEY_W"))));
    RunningInput run(folder, {"Input.Maps=urn:Game"});
    ActiveMap menu;
    const Subscription onOpen = run.bus().subscribe<ActionMessage>(run.input().category("OPEN"), [&](const auto& open) {
        if (open.phase == ActionPhase::Activate) {
            menu = run.input().activate("urn:Menu", {.consume = Consume::Bound});
        }
    });
    EXPECT_THAT(run.play("0 down KEY_ESCAPE\n0 down KEY_W\n2 up KEY_ESCAPE\n3 down KEY_ESCAPE"),
                ElementsAre("0 +OPEN", "0 +WALK", "1 -WALK", "1 -OPEN", "1 +UP", "3 +CLOSE"));
}

TEST_F(InputService, AGamePollsEventsThePointerAndText) {
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    const Input& input = run.input();
    run.play("0 down KEY_M\n0 move 3 4\n0 text \"h\"\n0 text \"é\"\n0 axis GP_AXIS_LEFT_X -0.25 pad=2");
    EXPECT_TRUE(input.pressed("HELLOWORLD_ACTION_DROP") && input.justPressed("HELLOWORLD_ACTION_DROP"));
    EXPECT_EQ(input.value("HELLOWORLD_ACTION_DROP"), Vec2(1, 0));
    EXPECT_EQ(input.typed(), "hé");
    run.play("0 up KEY_M");
    EXPECT_TRUE(input.justReleased("HELLOWORLD_ACTION_DROP"));
    EXPECT_EQ(input.typed(), "");
    EXPECT_EQ(input.pointer(), Vec2(3, 4));
    EXPECT_EQ(input.axis(Control("GP_AXIS_LEFT_X")), -0.25F);
    EXPECT_EQ(input.axis(Control("GP_AXIS_LEFT_X"), 1), 0);
}

TEST_F(InputService, APromptSuitsTheDevice) {
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    EXPECT_EQ(run.input().promptOn(kKeyboardAndMouse, "HELLOWORLD_ACTION_DROP"), "M");
    EXPECT_EQ(run.input().promptOn(2, "HELLOWORLD_ACTION_DROP"), "Pad A");
}

TEST_F(InputService, PlayersJoinBySettingsAloneAndTheTraceCarriesThem) {
    RunningInput run(folder, {"Input.Players=2", "Input.PlayerMaps=urn:Keys"});
    run.play("0 down KEY_M\n0 down GP_BUTTON_RDOWN pad=4\n1 up GP_BUTTON_RDOWN pad=4\n2 down GP_BUTTON_RDOWN pad=4");
    EXPECT_THAT(run.trace, ElementsAre(R"({"step":0,"type":"join","player":1,"device":0})",
                                       R"({"step":0,"type":"join","player":2,"device":4})",
                                       HasSubstr(R"("phase":"activate","value":[1.0,0.0],"player":2})")));
}

TEST_F(InputService, HoldCountsSecondsAtTheGamesStepRate) {
    folder.write("Slow.actionmap", mapText(event("E", on("KEY_A", R"(Hold="0.5")"))));
    RunningInput run(folder, {"Input.Maps=urn:Slow", "Game.StepRate=10"});
    EXPECT_THAT(run.play("0 down KEY_A\n9 up KEY_A"), ElementsAre("5 +E", "9 -E"));
}

TEST_F(InputService, AReloadRebindsAndHeldActionsKeepTheirPairing) {
    const std::string kept = event("KEPT", on("KEY_K"));
    folder.write("Live.actionmap", mapText(kept + event("MOVED", on("KEY_N")) + event("GONE", on("KEY_G"))));
    RunningInput run(folder, {"Input.Maps=urn:Live"});
    int notices = 0;
    const Subscription onChange = run.bus().subscribe<BindingsChanged>([&notices](const auto&) { ++notices; });
    run.play("0 down KEY_K\n0 down KEY_N\n0 down KEY_G");

    folder.write("Live.actionmap", mapText(event("MOVED", on("KEY_P")) + kept));
    run.host.service<Assets>().refreshAtNextStep();
    EXPECT_THAT(run.play("1 up KEY_N\n1 up KEY_G\n2 down KEY_P\n3 up KEY_K"),
                ElementsAre("0 -MOVED", "0 -GONE", "2 +MOVED", "3 -KEPT"));
    EXPECT_EQ(run.input().prompt("MOVED"), "P");
    EXPECT_EQ(notices, 1);
}

TEST_F(InputService, AFailedReloadKeepsTheLastGoodBindings) {
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    folder.write("Keys.actionmap", "<ActionMap>");
    run.host.service<Assets>().refreshAtNextStep();
    EXPECT_THAT(run.play("1 down KEY_M"), ElementsAre("1 +HELLOWORLD_ACTION_DROP"));
    EXPECT_THAT(run.game.diagnostics().text(), HasSubstr("malformed XML"));
}

TEST_F(InputService, AnImpossibleDeviceEventIsRefusedAtOnce) {
    RunningInput run(folder);
    EXPECT_THAT(errorOf([&] { run.input().push(DeviceEvent::down(Control("GP_BUTTON_L1"), 17)); }),
                HasSubstr("pads count from 1 to 16"));
    EXPECT_THAT(errorOf([&] { run.input().push({.type = DeviceEvent::Type::Move, .position = {0, INFINITY}}); }),
                HasSubstr("not finite"));
    EXPECT_NO_THROW(run.host.step());
}

} // namespace
} // namespace weft::testing
