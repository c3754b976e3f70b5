#include "mapper_rig.hpp"

#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

const std::string kGameEvents =
    event("PAUSE", on("KEY_ESCAPE")) + event("WALK", on("KEY_W")) + event("FIRE", on("KEY_F"));
const std::string kMenuEvents = event("RESUME", on("KEY_ESCAPE")) + event("UP", on("KEY_W"));
const std::string kPlayerEvents = event("GO", on("KEY_G") + on("GP_BUTTON_RDOWN"));

TEST(MapStack, MapsThatConsumeNothingAllActTheTopFirst) {
    MapperRig rig;
    rig.add(event("HIGH", on("KEY_A")), R"(Priority="1")");
    rig.add(event("OLD", on("KEY_A")));
    rig.add(event("NEW", on("KEY_A")));
    EXPECT_EQ(rig.play("0 down KEY_A"), "0+HIGH 0+NEW 0+OLD");
    EXPECT_EQ(rig.raw(), "0+KEY_A");
}

TEST(MapStack, AConsumingMapHidesItsControlsFromLowerMapsAndRawHandlers) {
    MapperRig rig;
    rig.add(kMenuEvents, R"(Priority="5" Consume="BOUND")");
    rig.add(kGameEvents);
    rig.add(event("DEBUG", on("KEY_W")), R"(Priority="9")");
    EXPECT_EQ(rig.play("0 down KEY_W\n1 down KEY_F"), "0+DEBUG 0+UP 1+FIRE");
    EXPECT_EQ(rig.raw(), "1+KEY_F");
    EXPECT_EQ(rig.value(Control("KEY_W")), 0);
}

TEST(MapStack, ConsumingAllHidesEveryControlButNotThePointerOrText) {
    MapperRig rig(kGameEvents);
    rig.add(kMenuEvents, R"(Consume="ALL")");
    EXPECT_EQ(rig.play("0 down KEY_F\n0 wheel 1\n0 move 1 2\n0 text \"f\""), "");
    EXPECT_EQ(rig.messages.size(), 2U);
    EXPECT_EQ(rig.typed(), "f");
}

TEST(MapStack, AConsumingChordLeavesThePlainKeyAlone) {
    MapperRig rig(kGameEvents);
    rig.add(event("CLOSE", on("KEY_W", R"(Modifiers="CTRL")")), R"(Consume="BOUND")");
    EXPECT_EQ(rig.play("0 down KEY_W\n1 up KEY_W\n2 down KEY_LCONTROL\n2 down KEY_W\n3 up KEY_LCONTROL\n4 up KEY_W"),
              "0+WALK 1-WALK 2+CLOSE 3-CLOSE");
    EXPECT_EQ(rig.raw(), "0+KEY_W 1-KEY_W 2+KEY_LCONTROL 3-KEY_LCONTROL");
}

TEST(MapStack, TheKeyOfASwitchMustBePressedAgainAndOtherHeldKeysActAtOnce) {
    MapperRig rig(kGameEvents);
    EXPECT_EQ(rig.play("0 down KEY_W\n1 down KEY_ESCAPE"), "0+WALK 1+PAUSE");
    const auto menu = rig.add(kMenuEvents, R"(Consume="BOUND")");
    EXPECT_EQ(rig.play("1 down KEY_ESCAPE\n2 up KEY_ESCAPE\n3 down KEY_ESCAPE"), "0-WALK 0-PAUSE 0+UP 3+RESUME");
    EXPECT_EQ(rig.raw(), "0-KEY_W 0-KEY_ESCAPE");

    rig.deactivate(menu);
    EXPECT_EQ(rig.play("1 up KEY_ESCAPE\n2 down KEY_ESCAPE"), "0-RESUME 0-UP 0+WALK 2+PAUSE");
    EXPECT_EQ(rig.raw(), "0+KEY_W 2+KEY_ESCAPE");
}

TEST(MapStack, TheCauseOfASwitchGoesOnActingWhereItDid) {
    MapperRig rig(kGameEvents);
    rig.play("0 down KEY_W");
    rig.add(kMenuEvents);
    EXPECT_EQ(rig.play("3 up KEY_W"), "3-WALK");
}

TEST(MapStack, AKeyHeldToSwitchAndAStickPushedToSwitchAreCausesToo) {
    MapperRig rig(event("OPEN", on("KEY_A", R"(Hold="0.05")") + on("GP_AXIS_LEFT_X", R"(MinRange="0.5")")));
    const std::string next = event("NEXT", on("KEY_A") + on("GP_AXIS_LEFT_X", R"(MinRange="0.5")"));
    EXPECT_EQ(rig.play("0 down KEY_A", 4), "3+OPEN");
    const auto menu = rig.add(next, R"(Consume="ALL")");
    EXPECT_EQ(rig.play("1 up KEY_A"), "0-OPEN");
    rig.deactivate(menu);
    EXPECT_EQ(rig.play("0 axis GP_AXIS_LEFT_X 0.3\n2 axis GP_AXIS_LEFT_X 0.9"), "2+OPEN");
    rig.add(next, R"(Consume="ALL")");
    EXPECT_EQ(rig.play("1 axis GP_AXIS_LEFT_X 1\n2 axis GP_AXIS_LEFT_X 0.1\n3 axis GP_AXIS_LEFT_X 1"), "0-OPEN 3+NEXT");
}

TEST(MapStack, DeactivatingAMapReleasesItsActionsWhichCanStillBePolled) {
    MapperRig rig;
    const auto game = rig.add(kGameEvents);
    rig.play("0 down KEY_W");
    rig.deactivate(game);
    EXPECT_EQ(rig.play(""), "0-WALK");
    EXPECT_TRUE(rig.state("WALK").justReleased);
    EXPECT_EQ(rig.play("0 up KEY_W"), "");
}

TEST(MapStack, AMapThatComesAndGoesBetweenStepsDoesNothing) {
    MapperRig rig(kGameEvents);
    rig.play("0 down KEY_W", 2);
    rig.deactivate(rig.add(kMenuEvents, R"(Consume="ALL")"));
    EXPECT_EQ(rig.play(""), "");
    EXPECT_EQ(rig.raw(), "");
}

TEST(MapStack, NewContentKeepsARunningHoldAndReleasesOnTheOldCategory) {
    MapperRig rig;
    const std::string slow = event("SLOW", on("KEY_A", R"(Hold="0.1")"));
    const auto map = rig.add(slow + R"(<Event EventName="E" EventCategory="1">)" + on("KEY_A") + "</Event>");
    rig.play("0 down KEY_A", 3);
    rig.replace(map, loaded(mapText(R"(<Event EventName="E" EventCategory="2">)" + on("KEY_A") + "</Event>" + slow)));
    EXPECT_EQ(rig.play("", 4), "0-E 0+E 3+SLOW");
    EXPECT_EQ(rig.all<ActionMessage>().at(0).category.id, 1U);
    EXPECT_EQ(rig.all<ActionMessage>().at(1).category.id, 2U);
}

TEST(Players, EachHasTheMapOnItsOwnDevices) {
    MapperRig rig;
    rig.add(kPlayerEvents, "", 1);
    rig.add(kPlayerEvents, "", 2);
    rig.assign(1, kKeyboardAndMouse);
    rig.assign(2, 3);
    EXPECT_EQ(rig.play("0 down GP_BUTTON_RDOWN\n1 down GP_BUTTON_RDOWN pad=3"), "1+GO@2");
    EXPECT_TRUE(rig.state("GO", 2).justPressed && rig.state("GO").pressed);
    EXPECT_FALSE(rig.state("GO", 1).justPressed || rig.state("GO", 1).pressed);
    rig.leave(2);
    EXPECT_EQ(rig.play("1 down KEY_G"), "0-GO@2 1+GO@1");
}

TEST(Players, OnePlayersMenuLeavesTheOthersPlaying) {
    MapperRig rig;
    for (const int player : {1, 2}) {
        rig.add(kPlayerEvents, "", player);
        rig.assign(player, player);
    }
    rig.add(event("OK", on("GP_BUTTON_RDOWN")), R"(Consume="ALL")", 1);
    EXPECT_EQ(rig.play("0 down GP_BUTTON_RDOWN\n0 down GP_BUTTON_RDOWN pad=2"), "0+OK@1 0+GO@2");
}

TEST(Players, APressOnAnUnassignedDeviceTakesTheFirstFreeSeatAndDoesNotActThere) {
    MapperRig rig;
    rig.add(kPlayerEvents, "", 2);
    rig.assign(1, kKeyboardAndMouse);
    rig.allowJoining(2);
    EXPECT_EQ(rig.play("0 down KEY_G\n0 axis GP_AXIS_LEFT_X 0.1 pad=6\n1 down GP_BUTTON_RDOWN pad=4\n"
                       "2 down GP_BUTTON_RDOWN pad=5\n3 up GP_BUTTON_RDOWN pad=4\n4 down GP_BUTTON_RDOWN pad=4"),
              "4+GO@2");
    ASSERT_EQ(rig.all<PlayerJoined>().size(), 1U);
    EXPECT_EQ(rig.all<PlayerJoined>()[0].player, 2);
    EXPECT_THAT(rig.devicesOf(2), ::testing::ElementsAre(4));
}

TEST(Players, APadThatIsPluggedInAgainIsStillItsPlayers) {
    MapperRig rig;
    rig.add(kPlayerEvents, "", 1);
    rig.assign(1, 2);
    EXPECT_EQ(rig.play("0 down GP_BUTTON_RDOWN pad=2\n1 unplug pad=2\n2 plug pad=2\n3 down GP_BUTTON_RDOWN pad=2"),
              "0+GO@1 1-GO@1 3+GO@1");
    EXPECT_EQ(rig.all<PadChanged>().size(), 2U);
}

TEST(Players, ANumberOutOfRangeIsRefused) {
    MapperRig rig;
    EXPECT_THAT(errorOf([&] { rig.assign(0, 1); }), ::testing::HasSubstr("from 1 to 16, not 0"));
    EXPECT_THAT(errorOf([&] { rig.assign(1, 17); }), ::testing::HasSubstr("from 0 to 16, not 17"));
    EXPECT_THAT(errorOf([&] { rig.add("", "", 17); }), ::testing::HasSubstr("from 0 to 16, not 17"));
}

} // namespace
} // namespace weft::testing
