#include "maps.hpp"

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;
using Type = DeviceEvent::Type;

const std::string kManualScript = R"(# step  event
0   down KEY_UP
30  up   KEY_UP
31  down GP_BUTTON_RDOWN pad=2          # pads count from 1, the default
40  axis GP_AXIS_LEFT_X 0.5
50  blur                                # also: focus, plug, unplug, move X Y, wheel N, text "…"
)";

std::string faultsOfScript(std::string_view bytes) {
    Diagnostics diagnostics;
    static_cast<void>(parseInputScript({bytes, "s.input"}, diagnostics));
    return diagnostics.text();
}

TEST(InputScript, TheManualsExampleGivesItsFiveEvents) {
    const auto script = scripted(kManualScript);
    ASSERT_EQ(script.size(), 5U);
    const auto change = [&script](std::size_t index) {
        const auto& [step, event] = script[index];
        return fmt::format("{} {} {} {}", step, event.control.name(), event.value, event.pad);
    };
    EXPECT_EQ(change(0), "0 KEY_UP 1 1");
    EXPECT_EQ(change(1), "30 KEY_UP 0 1");
    EXPECT_EQ(change(2), "31 GP_BUTTON_RDOWN 1 2");
    EXPECT_EQ(change(3), "40 GP_AXIS_LEFT_X 0.5 1");
    EXPECT_EQ(script[4].event.type, Type::Blur);
}

TEST(InputScript, ReadsWindowPadPointerAndTextEvents) {
    const auto script = scripted(R"(1 focus
                                    2 plug
                                    3 unplug pad=3
                                    4 move 10.5 -20
                                    5 wheel -2
                                    6 text "a \"b\" # é\n" # said)");
    ASSERT_EQ(script.size(), 6U);
    EXPECT_EQ(script[0].event.type, Type::Focus);
    EXPECT_EQ(std::pair(script[1].event.type, script[1].event.pad), std::pair(Type::Plug, 1));
    EXPECT_EQ(std::pair(script[2].event.type, script[2].event.pad), std::pair(Type::Unplug, 3));
    EXPECT_EQ(script[3].event.position, Vec2(10.5F, -20));
    EXPECT_EQ(script[4].event.value, -2);
    EXPECT_EQ(script[5].event.text, "a \"b\" # é\n");
}

TEST(InputScript, EventsAreOrderedByStepAndThenByLine) {
    const auto script = scripted("5 down KEY_B\n5 up KEY_B\n1 down KEY_A");
    ASSERT_EQ(script.size(), 3U);
    EXPECT_EQ(script[0].step, 1U);
    EXPECT_EQ(script[1].event.value, 1);
    EXPECT_EQ(script[2].event.value, 0);
}

TEST(InputScript, ReadsTheSameHoweverItWasSavedOrTyped) {
    for (const std::string& bytes :
         {std::string("\xEF\xBB\xBF\r\n7 down GP_BUTTON_L1 pad=2\r\n"), asUtf16("7 down GP_BUTTON_L1 pad=2\r\n"),
          std::string("\t7\tDOWN\tgp_button_l1  Pad = 2#note"),
          std::string("7\xC2\xA0"
                      "down GP_BUTTON_L1 pad=2")}) {
        const auto script = scripted(bytes);
        ASSERT_EQ(script.size(), 1U);
        EXPECT_EQ(script[0].step, 7U);
        EXPECT_EQ(script[0].event.control, Control("GP_BUTTON_L1"));
        EXPECT_EQ(script[0].event.pad, 2);
    }
}

TEST(InputScript, EachFaultyLineGetsItsNumberAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"down KEY_A", "the step must be a whole number"},
        {"-1 down KEY_A", "the step must be a whole number"},
        {"1", "the event is missing"},
        {"1 dwon KEY_A", "there is no event dwon; did you mean down?"},
        {"1 down", "the control is missing"},
        {"1 down KEY_UPP", "there is no control KEY_UPP; did you mean KEY_UP?"},
        {"1 down GP_AXIS_LEFT_X", "GP_AXIS_LEFT_X is an axis"},
        {"1 axis KEY_A 1", "KEY_A is no axis"},
        {"1 axis GP_AXIS_LEFT_X 1.5", "an axis goes from -1 to 1"},
        {"1 axis GP_AXIS_LEFT_X nan", "the axis's value must be"},
        {"1 down GP_BUTTON_L1 pad=0", "the pad must be pad=1 to pad=16"},
        {"1 plug pad=17", "the pad must be pad=1 to pad=16"},
        {"1 plug 1 2", "the pad must be pad=1 to pad=16"},
        {"1 down KEY_A KEY_B", "\"KEY_B\" means nothing"},
        {"1 axis GP_AXIS_LEFT_TRIGGER -1", "a trigger goes from 0 to 1"},
        {"1 down MOUSE_WHEEL_UP", "MOUSE_WHEEL_UP is not set by itself; use wheel N"},
        {"1 move 3", "y is missing"},
        {"1 text \"open", "the text must stand in double quotes"},
    };
    for (const auto& [line, cause] : cases) {
        EXPECT_THAT(faultsOfScript("0 blur\n" + line), HasSubstr("s.input:2: error: " + cause));
    }
}

} // namespace
} // namespace weft::testing
