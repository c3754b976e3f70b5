#include "mapper_rig.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace weft::testing {
namespace {

MATCHER_P2(isAt, x, y, "") {
    return std::abs(double{arg.x} - x) < 1e-6 && std::abs(double{arg.y} - y) < 1e-6;
}

constexpr double kDiagonal = std::numbers::sqrt2 / 2;

std::string tilt(double x, double y) {
    return fmt::format("0 axis GP_AXIS_LEFT_X {}\n0 axis GP_AXIS_LEFT_Y {}", x, y);
}

TEST(Vectors, UpAndRightArePositiveAndADiagonalHasLengthOne) {
    MapperRig rig(event("E", wasd()));
    EXPECT_THAT(rig.valueAfter("0 down KEY_W"), isAt(0, 1));
    EXPECT_THAT(rig.valueAfter("0 down KEY_D"), isAt(kDiagonal, kDiagonal));
}

TEST(Vectors, OppositeDirectionsCancel) {
    MapperRig rig(event("E", wasd() + leftStick()));
    EXPECT_EQ(rig.play("0 down KEY_A\n1 down KEY_D\n2 up KEY_A\n3 axis GP_AXIS_LEFT_X -1"), "0+E 1-E 2+E 3-E");
}

TEST(Vectors, AnActivationCarriesBothAxesThatMovedInItsStep) {
    MapperRig rig(event("E", leftStick()));
    EXPECT_EQ(rig.play(tilt(0.3, 0.4)), "0+E");
    EXPECT_THAT(rig.all<ActionMessage>().at(0).value, isAt(0.3, 0.4));
}

TEST(Vectors, KeysAndAStickTogetherAreNoLongerThanOne) {
    MapperRig rig(event("E", wasd() + leftStick()));
    EXPECT_THAT(rig.valueAfter(tilt(1, 1)), isAt(kDiagonal, kDiagonal));
    EXPECT_THAT(rig.valueAfter(tilt(0.75, 0) + "\n0 down KEY_W"), isAt(0.6, 0.8));
}

TEST(Vectors, HalfATiltStaysHalf) {
    EXPECT_EQ(MapperRig(event("E", wasd() + leftStick())).valueAfter(tilt(0, -0.5)), Vec2(0, -0.5F));
}

TEST(Vectors, AMagnitudeEventGivesTheLengthOfAStick) {
    MapperRig rig(R"(<Event EventName="E" EventFlags="RETURN_MAGNITUDE">)" + leftStick() + "</Event>");
    EXPECT_THAT(rig.valueAfter(tilt(-0.3, 0.4)), isAt(0.5, 0));
}

TEST(DeadZones, OutputRisesFromZeroAtTheEdgeToOneWithNoJump) {
    MapperRig rig(event("E", leftStick(R"(DeadZone="0.2")")) + event("T", on("GP_AXIS_LEFT_X", R"(DeadZone="0.2")")));
    for (int percent = 0; percent <= 100; ++percent) {
        const double expected = std::max(0, percent - 20) / 80.0;
        EXPECT_THAT(rig.valueAfter(tilt(percent / 100.0, 0)), isAt(expected, 0)) << percent;
        EXPECT_THAT(rig.state("T").value, isAt(expected, 0)) << percent;
        EXPECT_EQ(rig.state("E").pressed, percent > 20) << percent;
    }
}

TEST(DeadZones, ARadialOneKeepsTheDirectionAndAnAxialOneSnapsToAnAxis) {
    EXPECT_THAT(MapperRig(event("E", leftStick(R"(DeadZone="0.4")"))).valueAfter(tilt(0.3, 0.4)), isAt(0.1, 0.4 / 3));
    EXPECT_THAT(MapperRig(event("E", leftStick(R"(DeadZone="0.4" DeadZoneShape="AXIAL")"))).valueAfter(tilt(0.3, -0.7)),
                isAt(0, -0.5));
}

TEST(Axes, ScaleAndInversionApplyWithinTheLimitOfOne) {
    EXPECT_THAT(MapperRig(event("E", leftStick(R"(Scale="0.5" InvertY="true")"))).valueAfter(tilt(0.6, 0.8)),
                isAt(0.3, -0.4));
    EXPECT_THAT(MapperRig(event("E", leftStick(R"(Scale="4" Invert="true")"))).valueAfter(tilt(0.3, 0.4)),
                isAt(-0.6, -0.8));
}

TEST(Axes, HalfAnAxisOrATriggerIsAButton) {
    MapperRig rig(event("LEFT", on("GP_AXIS_LEFT_X", R"(MaxRange="-0.5")")) +
                  event("RIGHT", on("GP_AXIS_LEFT_X", R"(MinRange="0.5")")) +
                  event("FIRE", on("GP_AXIS_RIGHT_TRIGGER", R"(MinRange="0.25")")));
    EXPECT_EQ(
        rig.play(
            "0 axis GP_AXIS_LEFT_X 0.4\n1 axis GP_AXIS_LEFT_X 0.5\n2 axis GP_AXIS_LEFT_X -1\n3 axis GP_AXIS_LEFT_X 0\n"
            "4 axis GP_AXIS_RIGHT_TRIGGER 0.2\n5 axis GP_AXIS_RIGHT_TRIGGER 0.3"),
        "1+RIGHT 2-RIGHT 2+LEFT 3-LEFT 5+FIRE");
}

TEST(Axes, OnePadPushedFurtherTheOtherWayDoesNotMaskAnother) {
    EXPECT_EQ(MapperRig(event("E", on("GP_AXIS_LEFT_X", R"(MinRange="0.5")")))
                  .play("0 axis GP_AXIS_LEFT_X -1\n1 axis GP_AXIS_LEFT_X 0.6 pad=2"),
              "1+E");
}

TEST(Mouse, EachTurnOfTheWheelIsOnePress) {
    MapperRig rig(event("NEXT", on("MOUSE_WHEEL_UP")) + event("LAST", on("MOUSE_WHEEL_DOWN")));
    EXPECT_EQ(rig.play("0 wheel 1\n1 wheel 1\n1 wheel 1\n3 wheel -2", 5),
              "0+NEXT 1-NEXT 1+NEXT 1-NEXT 1+NEXT 2-NEXT 3+LAST 4-LAST");
    EXPECT_EQ(rig.all<WheelTurned>().back().notches, -2);
    EXPECT_EQ(rig.raw(), "");
}

TEST(Mouse, MotionIsTheSumOfAStepsMovesAndEndsWhenTheyDo) {
    MapperRig rig(event(
        "E",
        R"(<Action Flags="3" ActionClsID="STICK" SemanticX="MOUSE_MOTION_X" SemanticY="MOUSE_MOTION_Y" Scale="0.01"/>)"));
    EXPECT_EQ(rig.play("0 move 500 500"), "");
    EXPECT_THAT(rig.valueAfter("0 move 510 500\n0 move 530 460"), isAt(0.3, -0.4));
    EXPECT_EQ(rig.value(Control("MOUSE_MOTION_X")), 30);
    EXPECT_EQ(rig.play("0 move 531 460\n2 blur\n3 move 0 0"), "1-E");
    EXPECT_EQ(rig.pointer(), Vec2(0));
}

} // namespace
} // namespace weft::testing
