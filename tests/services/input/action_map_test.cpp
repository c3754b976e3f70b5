#include "maps.hpp"

#include <weft/text/json_writer.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string faultsOfMap(std::string_view bytes) {
    Diagnostics diagnostics;
    const bool isLoaded = ActionMap::load({bytes, "m.actionmap"}, diagnostics).has_value();
    EXPECT_EQ(isLoaded, diagnostics.errorCount() == 0);
    return diagnostics.text();
}

std::string described(std::string_view bytes) {
    return toJson([map = loaded(bytes)](StateVisitor& visitor) { map.describe(visitor); });
}

Binding bindingWith(std::string_view attributes) {
    return loaded(mapText(event("E", fmt::format("<Action {}/>", attributes)))).events.at(0).bindings.at(0);
}

TEST(ActionMapFile, AGamebryoEventLoadsAsItStandsUnderARootOfAnyName) {
    for (const std::string_view root : {"ActionMap", "Anything", "Event", "Action", "ActionsList"}) {
        const ActionMap map = loaded(fmt::format("<{0}>{1}</{0}>", root, kDropEvent));
        ASSERT_EQ(map.events.size(), 1U) << root;
        const ActionEvent& drop = map.events[0];
        EXPECT_EQ(drop.name, "HELLOWORLD_ACTION_DROP");
        EXPECT_EQ(drop.category.id, 0xC000000007765433U);
        EXPECT_FALSE(drop.returnsVector);
        ASSERT_EQ(drop.bindings.size(), 2U);
        EXPECT_THAT(drop.bindings[0].controls, ElementsAre(Control("KEY_M")));
        EXPECT_THAT(drop.bindings[1].controls, ElementsAre(Control("GP_BUTTON_RDOWN")));
        EXPECT_EQ(drop.bindings[0].flags, 1U);
        EXPECT_EQ(drop.bindings[0].minRange, -1);
    }
}

TEST(ActionMapFile, AnEventMayBeTheRootOrLieInWrappers) {
    EXPECT_EQ(described(kDropEvent), described(mapText("<EventsList>" + kDropEvent + "</EventsList>")));
    EXPECT_THAT(described(kDropEvent), HasSubstr(R"("actions":2)"));
}

TEST(ActionMapFile, ReadsTheSameHoweverAnEditorSavedIt) {
    const std::string clean = mapText(kDropEvent);
    EXPECT_EQ(described("\xEF\xBB\xBF" + withLineEnds(clean, "\r\n")), described(clean));
    EXPECT_EQ(described(asUtf16(clean)), described(clean));
    EXPECT_EQ(described(asUtf16(clean, true)), described(clean));
}

TEST(ActionMapFile, NamesIgnoreLetterCaseAndSpaces) {
    const Binding binding = bindingWith(R"(actionclsid=" action " semantic=" key_m " FLAGS="on_deactivate")");
    EXPECT_THAT(binding.controls, ElementsAre(Control("KEY_M")));
    EXPECT_EQ(binding.flags, 2U);
}

TEST(ActionMapFile, TheCategoryIsHexDecimalOrDerivedFromTheName) {
    const ActionMap map = loaded(mapText(R"(<Event EventName="A" EventCategory="13835058055407359026"/>
                                            <Event EventName="a"/>)"));
    EXPECT_EQ(map.events.at(0).category.id, 0xC000000007765432U);
    EXPECT_EQ(map.events.at(1).category.id, 0xaf63dc4c8601ec8cU); // FNV-1a's published value for "a"
}

TEST(ActionMapFile, FlagsAreNamesJoinedInAnyWayOrANumber) {
    for (const std::string_view flags : {"ON_ACTIVATE|CONTINUOUS", "ON_ACTIVATE, CONTINUOUS", "CONTINUOUS ON_ACTIVATE",
                                         "5", "0x5", "1 | CONTINUOUS"}) {
        EXPECT_EQ(bindingWith(fmt::format(R"(Semantic="KEY_A" Flags="{}")", flags)).flags, 5U) << flags;
    }
}

TEST(ActionMapFile, AnUnknownControlGetsItsLineAndTheNearestName) {
    EXPECT_EQ(faultsOfMap(mapText("\n" + event("E", "\n" + on("KEY_SPCAE")))),
              "m.actionmap:3: error: there is no control KEY_SPCAE; did you mean KEY_SPACE?\n");
    EXPECT_THAT(faultsOfMap(mapText(event("E", on("space")))), HasSubstr("did you mean KEY_SPACE?"));
}

TEST(ActionMapFile, EachFaultNamesItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {event("E", "<Action/>"), "needs the attribute Semantic"},
        {event("E", R"(<Action ActionClsID="DPDA"/>)"), "did you mean DPAD?"},
        {event("E", R"(<Action ActionClsID="STICK" SemanticX="GP_AXIS_LEFT_X"/>)"), "needs the attribute SemanticY"},
        {event("E", R"(<Action Semantic="KEY_A" Flags="ON_ACTIVTE"/>)"), "did you mean ON_ACTIVATE?"},
        {event("E", R"(<Action Semantic="KEY_A" Flags="8"/>)"), "Flags cannot be 8"},
        {event("E", on("KEY_A", R"(Modifiers="CRTL")")), "did you mean CTRL?"},
        {event("E", on("KEY_A", R"(DeviceID="17")")), "up to 16"},
        {event("E", on("KEY_A", R"(MinRange="1" MaxRange="0")")), "can never be active"},
        {event("E", on("KEY_A", R"(MinRange="half")")), "MinRange must be a number"},
        {event("E", on("KEY_A", R"(MinRnage="0")")), "warning: <Action> has no attribute MinRnage"},
        {event("E", on("KEY_A", R"(MaxRange="0.5")")), "warning: a pressed KEY_A is never between"},
        {event("E", on("CTRL+KEY_A")), "modifiers go in the attribute Modifiers"},
        {event("E", on("KEY_SPACEBARS")), "did you mean KEY_SPACE?"},
        {event("E", on("KEY_A", R"(DeadZone="1")")), "DeadZone must be from 0 to 0.99"},
        {event("E", on("KEY_A", R"(DeadZoneShape="round")")), "the choices are RADIAL, AXIAL"},
        {event("E", on("KEY_A", R"(Hold="-1")")), "Hold must be from 0"},
        {event("E", on("KEY_A", R"(Taps="0")")), "Taps must be from 1"},
        {"<Evnet/>", "warning: there is no <Event>"},
        {event("E", "") + event("E", ""), "has an event E already"},
        {R"(<Event Name="E"/>)", "needs the attribute EventName"},
        {R"(<Event EventName="E" EventCategory="0x1G"/>)", "EventCategory must be"},
        {on("KEY_A"), "not inside an <Event>"},
        {"<Event", "malformed XML"},
    };
    for (const auto& [events, cause] : cases) {
        EXPECT_THAT(faultsOfMap(mapText(events)), HasSubstr(cause)) << events;
    }
}

TEST(ActionMapFile, ModifiersAreNamesJoinedInAnyWayOrANumber) {
    for (const std::string_view modifiers : {"CTRL|RSHIFT", "rshift, ctrl", "CTRL RSHIFT", "CTRL+RSHIFT", "513"}) {
        EXPECT_EQ(bindingWith(fmt::format(R"(Semantic="KEY_A" Modifiers="{}")", modifiers)).text(),
                  "CTRL+RSHIFT+KEY_A");
    }
}

TEST(ActionMapFile, TheRootGivesThePlaceInTheStackAndMayHaveOtherToolsAttributes) {
    const ActionMap map = loaded(mapText("", R"(Name="Menu" Version="7.1" Priority="-3" Consume="all")"));
    EXPECT_EQ(map.priority, -3);
    EXPECT_EQ(map.consume, Consume::All);
    EXPECT_EQ(loaded(mapText("", R"(Consume="true")")).consume, Consume::Bound);
    EXPECT_THAT(faultsOfMap(mapText("", R"(Consumes="ALL")")), HasSubstr("did you mean Consume?"));
}

TEST(ActionMapFile, ANewerVersionIsRefused) {
    EXPECT_THAT(faultsOfMap(mapText("", R"(FormatVersion="2")")), HasSubstr("has version 2"));
    EXPECT_EQ(faultsOfMap(mapText("", R"(FormatVersion="1")")), "");
}

TEST(ActionMapFile, IsRefusedPastItsLimits) {
    std::string actions;
    std::string events;
    for (int count = 0; count < 4096; ++count) {
        actions += count < 64 ? on("KEY_A") : "";
        events += event(fmt::format("E{}", count), "");
    }
    EXPECT_EQ(faultsOfMap(mapText(events)) + faultsOfMap(event("E", actions)), "");
    EXPECT_THAT(faultsOfMap(mapText(events + event("E", ""))), HasSubstr("limit of 4096 events"));
    EXPECT_THAT(faultsOfMap(event("E", actions + on("KEY_A"))), HasSubstr("limit of 64 actions"));
}

TEST(ActionMapFile, OnePassReportsEveryFault) {
    const std::string faults = faultsOfMap(mapText(event("A", on("KEY_Q1")) + "\n" + event("B", on("KEY_Q2"))));
    EXPECT_THAT(faults, HasSubstr(":1: error: there is no control KEY_Q1"));
    EXPECT_THAT(faults, HasSubstr(":2: error: there is no control KEY_Q2"));
}

} // namespace
} // namespace weft::testing
