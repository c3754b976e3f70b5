#include "mapper_rig.hpp"

#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

const std::string kJump = event("JUMP", on("KEY_SPACE") + on("GP_BUTTON_RDOWN"));
const std::string kSaveAndBack = event("SAVE", on("KEY_S", R"(Modifiers="CTRL")")) + event("BACK", on("KEY_S"));

TEST(Actions, APressAndReleaseBetweenTwoStepsIsOneActivationAndOneDeactivation) {
    MapperRig rig(kJump);
    EXPECT_EQ(rig.play("0 down KEY_SPACE\n0 up KEY_SPACE"), "0+JUMP 0-JUMP");
    const ActionState state = rig.state("JUMP");
    EXPECT_TRUE(state.justPressed && state.justReleased && !state.pressed);
}

TEST(Actions, OnePressIsOneActivationHoweverManyStepsFollow) {
    MapperRig rig(kJump);
    EXPECT_EQ(rig.play("0 down KEY_SPACE", 3), "0+JUMP");
    EXPECT_TRUE(rig.state("JUMP").pressed);
    EXPECT_FALSE(rig.state("JUMP").justPressed);
}

TEST(Actions, PressesOfFramesThatHeldNoStepAllCountInTheNext) {
    EXPECT_EQ(MapperRig(kJump).play("0 down KEY_SPACE\n0 up KEY_SPACE\n0 down KEY_SPACE"), "0+JUMP 0-JUMP 0+JUMP");
}

TEST(Actions, KeyRepeatActivatesNothing) {
    MapperRig rig(kJump);
    EXPECT_EQ(rig.play("0 down KEY_SPACE\n1 down KEY_SPACE\n1 down KEY_SPACE\n2 up KEY_SPACE\n3 up KEY_SPACE"),
              "0+JUMP 2-JUMP");
    EXPECT_EQ(rig.raw(), "0+KEY_SPACE 2-KEY_SPACE");
}

TEST(Actions, ContinuousPostsAHoldInEachLaterStep) {
    MapperRig rig(event("E", R"(<Action Semantic="KEY_A" Flags="7"/>)"));
    EXPECT_EQ(rig.play("0 down KEY_A\n3 up KEY_A\n3 down KEY_A", 5), "0+E 1=E 2=E 3-E 3+E 4=E");
}

TEST(Actions, OnlyThePhasesInTheFlagsArePosted) {
    MapperRig rig(event("UP", R"(<Action Semantic="KEY_A" Flags="2"/>)") +
                  event("QUIET", R"(<Action Semantic="KEY_A" Flags="0"/>)"));
    EXPECT_EQ(rig.play("0 down KEY_A"), "");
    EXPECT_TRUE(rig.state("QUIET").pressed);
    EXPECT_EQ(rig.play("0 up KEY_A"), "0-UP");
}

TEST(Actions, ABindingThatJoinsASilentOneStillPairsItsMessages) {
    MapperRig rig(event("E", R"(<Action Semantic="KEY_A" Flags="0"/>)" + on("KEY_B")));
    EXPECT_EQ(rig.play("0 down KEY_A\n1 down KEY_B\n2 up KEY_B\n3 up KEY_A"), "1+E 3-E");
}

TEST(Actions, LosingFocusReleasesEverything) {
    MapperRig rig(kJump + event("MOVE", leftStick()));
    rig.play("0 down KEY_SPACE\n0 down GP_BUTTON_RDOWN pad=3\n0 axis GP_AXIS_LEFT_X 1");
    EXPECT_EQ(rig.play("0 blur\n1 focus\n2 up KEY_SPACE"), "0-JUMP 0-MOVE");
    EXPECT_EQ(rig.raw(), "0-KEY_SPACE 0-GP_BUTTON_RDOWN");
    EXPECT_EQ(rig.all<FocusChanged>().size(), 2U);
}

TEST(Actions, LosingFocusWithOppositeKeysHeldActivatesNothing) {
    EXPECT_EQ(MapperRig(event("E", wasd())).play("0 down KEY_A\n1 down KEY_D\n2 blur"), "0+E 1-E");
}

TEST(Actions, UnpluggingAPadReleasesWhatItHeldAndNothingElse) {
    MapperRig rig(event("ONE", on("GP_BUTTON_L1", R"(DeviceID="1")")) +
                  event("TWO", on("GP_BUTTON_L1", R"(DeviceID="2")")) + event("ANY", on("GP_BUTTON_L1")) + kJump);
    EXPECT_EQ(rig.play("0 down GP_BUTTON_L1\n1 down GP_BUTTON_L1 pad=2\n2 down KEY_SPACE\n3 unplug pad=2\n4 unplug"),
              "0+ONE 0+ANY 1+TWO 2+JUMP 3-TWO 4-ONE 4-ANY");
}

TEST(Actions, TwoControlsKeepAnEventActiveUntilBothAreReleased) {
    EXPECT_EQ(MapperRig(kJump).play("0 down KEY_SPACE\n1 down GP_BUTTON_RDOWN\n2 up KEY_SPACE\n3 up GP_BUTTON_RDOWN"),
              "0+JUMP 3-JUMP");
}

TEST(Actions, AMessageNamesTheControlAndDeviceThatMovedIt) {
    MapperRig rig(kJump);
    rig.play("0 down GP_BUTTON_RDOWN pad=5");
    EXPECT_EQ(rig.all<ActionMessage>().at(0).control, Control("GP_BUTTON_RDOWN"));
    EXPECT_EQ(rig.all<ActionMessage>().at(0).device, 5);
}

TEST(Actions, PollingAMisspeltEventGetsASuggestion) {
    EXPECT_THAT(errorOf([] { return MapperRig(kJump).state("JUPM"); }), ::testing::HasSubstr("did you mean JUMP?"));
}

TEST(Chords, CtrlSFiresOnlyTheChordWhicheverKeyIsLetGoFirst) {
    EXPECT_EQ(MapperRig(kSaveAndBack).play("0 down KEY_LCONTROL\n1 down KEY_S\n2 up KEY_S\n3 up KEY_LCONTROL"),
              "1+SAVE 2-SAVE");
    EXPECT_EQ(
        MapperRig(kSaveAndBack).play("0 down KEY_RCONTROL\n1 down KEY_S\n2 up KEY_RCONTROL\n3 up KEY_S\n4 down KEY_S"),
        "1+SAVE 2-SAVE 4+BACK");
}

TEST(Chords, ShiftWStillMovesWhenNoSuchChordExists) {
    EXPECT_EQ(MapperRig(kSaveAndBack + event("GO", on("KEY_W")))
                  .play("0 down KEY_LSHIFT\n1 down KEY_W\n1 down KEY_S\n2 up KEY_LSHIFT\n3 up KEY_W"),
              "1+GO 1+BACK 3-GO");
}

TEST(Chords, AModifierThatComesAfterTheKeyMakesNoChord) {
    EXPECT_EQ(MapperRig(kSaveAndBack).play("0 down KEY_S\n1 down KEY_LCONTROL\n2 up KEY_S"), "0+BACK 2-BACK");
}

TEST(Chords, TheChordWithTheMostModifiersWins) {
    MapperRig rig(kSaveAndBack + event("SAVE_AS", on("KEY_S", R"(Modifiers="CTRL|SHIFT")")));
    EXPECT_EQ(
        rig.play("0 down KEY_LCONTROL\n0 down KEY_LSHIFT\n1 down KEY_S\n2 up KEY_LSHIFT\n3 up KEY_S\n4 down KEY_S"),
        "1+SAVE_AS 2-SAVE_AS 4+SAVE");
}

TEST(Chords, ASidedModifierNeedsThatSideAndAPlainOneTakesEither) {
    MapperRig rig(kSaveAndBack + event("RIGHT", on("KEY_S", R"(Modifiers="RCTRL")")));
    EXPECT_EQ(
        rig.play("0 down KEY_LCONTROL\n1 down KEY_S\n2 down KEY_RCONTROL\n3 up KEY_LCONTROL\n4 up KEY_S\n5 down KEY_S"),
        "1+SAVE 4-SAVE 5+RIGHT");
}

TEST(Chords, AChordHidesItsKeyFromADpadInAnotherMap) {
    MapperRig rig(event("SAVE", on("KEY_S", R"(Modifiers="CTRL")")));
    rig.add(event("MOVE", wasd()));
    EXPECT_EQ(rig.play("0 down KEY_LCONTROL\n1 down KEY_S\n2 down KEY_W"), "1+SAVE 2+MOVE");
}

TEST(Chords, AnAxisFollowsItsModifierAtAnyTime) {
    MapperRig rig(event("PAN", leftStick(R"(Modifiers="ALT")")) + event("AIM", leftStick()));
    EXPECT_EQ(rig.play("0 axis GP_AXIS_LEFT_X 1\n1 down KEY_LALT\n2 up KEY_LALT"), "0+AIM 1-AIM 1+PAN 2-PAN 2+AIM");
}

TEST(Timing, HoldActivatesAfterItsSecondsAndNotBefore) {
    MapperRig rig(event("E", on("KEY_A", R"(Hold="0.1")")));
    EXPECT_EQ(rig.play("0 down KEY_A\n5 up KEY_A\n10 down KEY_A\n20 up KEY_A\n30 down KEY_A\n36 up KEY_A"),
              "16+E 20-E 36+E 36-E");
}

TEST(Timing, LosingFocusEndsAHoldThatIsUnderWay) {
    EXPECT_EQ(MapperRig(event("E", on("KEY_A", R"(Hold="0.1")"))).play("0 down KEY_A\n3 blur", 20), "");
}

TEST(Timing, TheLastTapOfAQuickSeriesActivatesAndTheCountStartsAgain) {
    MapperRig rig(event("E", on("KEY_A", R"(Taps="2")")));
    EXPECT_EQ(
        rig.play("0 down KEY_A\n1 up KEY_A\n18 down KEY_A\n20 up KEY_A\n21 down KEY_A\n22 up KEY_A\n23 down KEY_A"),
        "18+E 20-E 23+E");
}

TEST(Timing, ASlowTapOrALossOfFocusStartsANewSeries) {
    MapperRig rig(event("E", on("KEY_A", R"(Taps="2" TapTime="0.1")")));
    EXPECT_EQ(rig.play("0 down KEY_A\n1 up KEY_A\n7 down KEY_A\n8 blur\n9 down KEY_A\n9 up KEY_A\n9 down KEY_A"),
              "9+E");
    EXPECT_EQ(rig.all<ActionMessage>().size(), 1U);
}

TEST(Timing, TapsAndHoldTogetherNeedTheLastTapHeld) {
    EXPECT_EQ(MapperRig(event("E", on("KEY_A", R"(Taps="2" Hold="0.05")")))
                  .play("0 down KEY_A\n5 up KEY_A\n6 down KEY_A", 12),
              "9+E");
}

} // namespace
} // namespace weft::testing
