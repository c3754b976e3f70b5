#include "mapper_rig.hpp"

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

std::string captured(MapperRig& rig, std::string_view script) {
    rig.play(script);
    std::vector<std::string> chords;
    for (const ControlCaptured& each : rig.all<ControlCaptured>()) {
        chords.push_back(each.chord.text());
    }
    return join(chords);
}

std::string captured(std::string_view script) {
    MapperRig rig;
    rig.startCapture();
    return captured(rig, script);
}

TEST(Capture, TakesOnePressWhichActsNowhereUntilItIsPressedAgain) {
    MapperRig rig(event("E", on("KEY_P")));
    rig.startCapture();
    EXPECT_EQ(rig.play("0 down KEY_P\n1 down KEY_P\n2 up KEY_P\n3 down KEY_P"), "3+E");
    EXPECT_EQ(rig.raw(), "3+KEY_P");
    EXPECT_EQ(rig.all<ControlCaptured>().size(), 1U);
    EXPECT_FALSE(rig.isCapturing());
}

TEST(Capture, TheKeyThatStartedItIsNotTakenAndIsReleasedAsUsual) {
    MapperRig rig(event("OK", on("KEY_RETURN")));
    rig.play("0 down KEY_RETURN");
    rig.startCapture();
    EXPECT_EQ(rig.play("0 down KEY_RETURN\n1 up KEY_RETURN"), "1-OK");
    EXPECT_TRUE(rig.isCapturing());
}

TEST(Capture, TakesChordsAndAModifierThatIsPressedAlone) {
    EXPECT_EQ(captured("0 down KEY_RCONTROL\n1 down KEY_S\n2 up KEY_RCONTROL"), "CTRL+KEY_S");
    EXPECT_EQ(captured("0 down KEY_LSHIFT\n5 up KEY_LSHIFT"), "KEY_LSHIFT");
    EXPECT_EQ(captured("0 down KEY_LSHIFT\n1 blur\n2 down KEY_A"), "KEY_A");
}

TEST(Capture, TakesTheWheelAndAFirmPushButNotDriftOrMotion) {
    EXPECT_EQ(captured("0 move 0 0\n1 move 300 0\n2 wheel -1"), "MOUSE_WHEEL_DOWN");
    EXPECT_EQ(captured("0 axis GP_AXIS_LEFT_X 0.3\n1 axis GP_AXIS_LEFT_Y -0.3\n2 axis GP_AXIS_LEFT_Y -0.8"),
              "GP_AXIS_LEFT_Y-");
    EXPECT_EQ(captured("0 axis GP_AXIS_LEFT_TRIGGER 1"), "GP_AXIS_LEFT_TRIGGER");
}

TEST(Capture, ListensOnlyToItsPlayersDevices) {
    MapperRig rig;
    rig.assign(1, 2);
    rig.startCapture(1);
    EXPECT_EQ(captured(rig, "0 down KEY_A\n1 down GP_BUTTON_L1 pad=2"), "GP_BUTTON_L1");
    EXPECT_EQ(rig.raw(), "0+KEY_A");
}

TEST(Capture, CanBeCancelled) {
    MapperRig rig;
    rig.startCapture();
    rig.cancelCapture();
    EXPECT_EQ(captured(rig, "0 down KEY_A"), "");
    EXPECT_EQ(rig.raw(), "0+KEY_A");
}

} // namespace
} // namespace weft::testing
