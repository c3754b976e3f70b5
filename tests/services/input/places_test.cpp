// One press of a key acts as its place and as its meaning.
#include "mapper_rig.hpp"

#include <gmock/gmock.h>

#include <set>

namespace weft::testing {
namespace {

const std::string kPlaceAndKey = event("AT_W", on("PLACE_W")) + event("W", on("KEY_W"));

TEST(Places, APressGivenEitherWayActsAsBothAndIsOneRawKey) {
    MapperRig rig(event("Z", on("KEY_Z")));
    rig.add(kPlaceAndKey);
    EXPECT_EQ(rig.play("0 down KEY_W\n1 up PLACE_W"), "0+AT_W 0+W 1-AT_W 1-W");
    EXPECT_EQ(rig.play("0 layout AZERTY\n0 down PLACE_W"), "0+AT_W 0+Z");
    EXPECT_EQ(rig.raw(), "0+KEY_Z");
    EXPECT_EQ(rig.all<KeyDown>().at(0).place, Control("PLACE_W"));
    EXPECT_EQ(rig.all<ActionMessage>().at(1).control, Control("KEY_Z"));
    EXPECT_EQ(rig.value(Control("KEY_Z")) + rig.value(Control("PLACE_W")), 2);
    EXPECT_EQ(rig.play("0 up KEY_Z\n1 down KEY_W\n2 down PLACE_ISO"), "0-AT_W 0-Z 1+W");
    EXPECT_EQ(rig.raw(), "0-KEY_Z 1+KEY_W 2+PLACE_ISO");
}

TEST(Places, AKeyThatIsHeldThroughAChangeOfLayoutStaysWhatItWas) {
    MapperRig rig(event("Z", on("KEY_Z")));
    rig.add(kPlaceAndKey);
    EXPECT_EQ(rig.play("0 down PLACE_W\n1 layout AZERTY\n2 down PLACE_W\n3 up PLACE_W\n4 down PLACE_W"),
              "0+AT_W 0+W 3-AT_W 3-W 4+AT_W 4+Z");
    EXPECT_EQ(rig.raw(), "0+KEY_W 3-KEY_W 4+KEY_Z");
}

TEST(Places, OnlyARealChangeOfLayoutIsAnnouncedAndHashed) {
    MapperRig rig;
    const auto hashAfter = [&rig](std::string_view script) {
        rig.play(script);
        StateHasher hasher;
        rig.visitState(hasher);
        return hasher.digest();
    };
    const std::uint64_t us = hashAfter("0 layout");
    EXPECT_EQ(rig.all<BindingsChanged>().size(), 0);
    EXPECT_NE(hashAfter("0 layout PLACE_W \"Ц\"\n1 layout PLACE_W \"Ц\""), us);
    EXPECT_EQ(rig.all<BindingsChanged>().size(), 1);
    EXPECT_EQ(hashAfter("0 layout QWERTY"), us);
}

TEST(Places, BothEntersAreReturnUntilTheLastIsUpAndEachCanBeBoundAlone) {
    MapperRig rig(event("OK", on("KEY_RETURN")) + event("PAD", on("PLACE_NUMPADENTER")));
    EXPECT_EQ(rig.play("0 down PLACE_RETURN\n1 down PLACE_NUMPADENTER\n2 up PLACE_RETURN\n3 up PLACE_NUMPADENTER"),
              "0+OK 1+PAD 3-OK 3-PAD");
    EXPECT_EQ(rig.play("0 down PLACE_NUMPADENTER\n1 down PLACE_RETURN\n2 up KEY_RETURN"), "0+OK 0+PAD 2-PAD 2-OK");
}

TEST(Places, AMapThatConsumesAKeyHidesItsPlaceAndTheOtherWayRound) {
    for (const auto& [above, below] : {std::pair{"KEY_Z", "PLACE_W"}, {"PLACE_W", "KEY_Z"}}) {
        MapperRig rig(event("BELOW", on(below)));
        rig.add(event("ABOVE", on(above)), R"(Consume="BOUND")");
        EXPECT_EQ(rig.play("0 layout AZERTY\n0 down PLACE_W"), "0+ABOVE");
        EXPECT_EQ(rig.raw(), "");
        EXPECT_EQ(rig.value(Control("KEY_Z")) + rig.value(Control("PLACE_W")), 0);
    }
}

TEST(Places, MapsHearAPressFromTheTopWhicheverWayTheyNameIt) {
    MapperRig rig(event("LOW", on("KEY_W")));
    rig.add(event("MIDDLE", on("PLACE_W")));
    rig.add(event("HIGH", on("KEY_W")));
    EXPECT_EQ(rig.play("0 down PLACE_W"), "0+HIGH 0+MIDDLE 0+LOW");
}

TEST(Places, AChordOnAKeyOutranksItsPlaceAlsoOnceTheModifierIsUp) {
    MapperRig rig(event("SAVE", on("KEY_S", R"(Modifiers="CTRL")")) + event("BACK", on("PLACE_S")));
    EXPECT_EQ(rig.play("0 down PLACE_LCONTROL\n1 down PLACE_S\n2 up PLACE_LCONTROL"), "1+SAVE 2-SAVE");
    rig.add(event("OTHER", on("KEY_B")));
    EXPECT_EQ(rig.play("1 up PLACE_S\n2 down PLACE_S"), "2+BACK");
}

TEST(Places, AModifierIsWhereTheLayoutPutsItAndLastsWhileEitherKeyIsDown) {
    MapperRig rig(event("SAVE", on("KEY_S", R"(Modifiers="CTRL")")));
    EXPECT_EQ(rig.play("0 layout PLACE_CAPSLOCK KEY_LCONTROL\n0 down PLACE_CAPSLOCK\n1 down PLACE_LCONTROL\n"
                       "2 up PLACE_CAPSLOCK\n3 down PLACE_S\n4 up PLACE_LCONTROL\n5 up PLACE_S\n6 down PLACE_S"),
              "3+SAVE 4-SAVE");
}

TEST(Places, TheKeyThatSwitchedMapsIsSpentAsItsPlaceToo) {
    MapperRig rig(event("OPEN", on("KEY_W")));
    rig.play("0 down PLACE_W");
    rig.setCause(DeviceControl{Control("KEY_W")});
    rig.add(event("UP", on("PLACE_W")));
    EXPECT_EQ(rig.play("1 up PLACE_W\n2 down PLACE_W"), "1-OPEN 2+UP 2+OPEN");
}

/// What a tap on a place is captured as.
Chord capturedAt(std::string_view layout, std::string_view place) {
    MapperRig rig;
    rig.startCapture();
    rig.play(fmt::format("0 layout {0}\n0 down {1}\n1 up {1}", layout, place));
    EXPECT_EQ(rig.all<ControlCaptured>().at(0).place, Control::find(place));
    return rig.all<ControlCaptured>().at(0).chord;
}

TEST(Places, AKeyIsCapturedByItsMeaningIfThatIsPrintedOnIt) {
    EXPECT_EQ(capturedAt("AZERTY", "PLACE_W").text(), "KEY_Z");
    EXPECT_EQ(capturedAt("AZERTY", "PLACE_2").text(), "KEY_2");
    EXPECT_EQ(capturedAt("AZERTY", "PLACE_APOSTROPHE").text(), "PLACE_APOSTROPHE");
    EXPECT_EQ(capturedAt("Russian", "PLACE_W").text(), "PLACE_W");
    EXPECT_EQ(capturedAt("", "PLACE_NUMPADENTER").text(), "PLACE_NUMPADENTER");
    EXPECT_EQ(capturedAt("PLACE_CAPSLOCK KEY_ESCAPE", "PLACE_CAPSLOCK").text(), "KEY_ESCAPE");
    EXPECT_EQ(capturedAt("PLACE_ISO KEY_BACKSLASH", "PLACE_ISO").text(), "PLACE_ISO");
}

TEST(Places, EveryPlaceIsCapturedAsAControlThatItThenFires) {
    for (const std::string_view layout : KeyboardLayout::kNames) {
        std::set<std::string> captured;
        for (std::size_t index = Control("PLACE_ESCAPE").index(); index < kControlNames.size(); ++index) {
            const std::string text = capturedAt(layout, kControlNames[index]).text();
            EXPECT_TRUE(captured.insert(text).second) << text;
            EXPECT_EQ(MapperRig(event("E", on(text)))
                          .play(fmt::format("0 layout {}\n0 down {}", layout, kControlNames[index])),
                      "0+E")
                << text;
        }
    }
}

} // namespace
} // namespace weft::testing
