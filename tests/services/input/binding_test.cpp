#include "maps.hpp"

#include <weft/input/binding_table.hpp>
#include <weft/input/conflicts.hpp>
#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

#include <set>

namespace weft::testing {
namespace {

bool conflict(const std::string& first, const std::string& second) {
    return !findConflicts(loaded(event("A", first)), loaded(event("B", second)).events[0].bindings[0]).empty();
}

TEST(Controls, EachIsFoundByItsNameAndHasALabelOfItsOwn) {
    std::set<std::pair<bool, std::string>> labels;
    for (const std::string_view name : kControlNames) {
        const Control control = Control::find(name).value();
        EXPECT_EQ(control.name(), name);
        EXPECT_EQ(control.isKey(), name.starts_with("KEY_"));
        EXPECT_EQ(control.isPlace(), name.starts_with("PLACE_"));
        EXPECT_EQ(control.isOnPad(), name.starts_with("GP_"));
        EXPECT_EQ(control.isAxis(), name.starts_with("GP_AXIS_"));
        EXPECT_TRUE(labels.emplace(control.isPlace(), control.label()).second) << name;
    }
}

TEST(BindingText, IsReadInAnySpellingAndHasOneFormForFilesAndOneForPlayers) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {"key_n", "KEY_N", "N"},
        {"KEY_ENTER", "KEY_RETURN", "Enter"},
        {"KEY_NUMPAD7", "KEY_NUMPAD7", "Num 7"},
        {" shift + Control + KEY_F11 ", "CTRL+SHIFT+KEY_F11", "Ctrl+Shift+F11"},
        {"KEY_RALT+MOUSE_BUTTON_LEFT", "RALT+MOUSE_BUTTON_LEFT", "Right Alt+Left Click"},
        {"GP_BUTTON_START", "GP_BUTTON_START", "Pad Start"},
        {"GP_AXIS_LEFT_X-", "GP_AXIS_LEFT_X-", "Left Stick ←"},
        {"ALT+GP_AXIS_RIGHT_V+", "ALT+GP_AXIS_RIGHT_Y+", "Alt+Right Stick ↑"},
        {"GP_AXIS_LEFT_X, GP_AXIS_LEFT_Y", "GP_AXIS_LEFT_X,GP_AXIS_LEFT_Y", "Left Stick"},
        {"SHIFT+KEY_W,KEY_S,KEY_A,KEY_D", "SHIFT+KEY_W,KEY_S,KEY_A,KEY_D", "Shift+W S A D"},
    };
    for (const auto& [typed, text, label] : cases) {
        EXPECT_EQ(Binding::parse(typed).text(), text);
        EXPECT_EQ(Binding::parse(typed).label(), label);
        EXPECT_EQ(Binding::parse(text), Binding::parse(typed));
    }
}

TEST(BindingText, EachFaultNamesItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "names no control"},
        {"CTRL+S", "did you mean KEY_S?"},
        {"CRTL+KEY_S", "there is no modifier CRTL; did you mean CTRL?"},
        {"KEY_S-", "KEY_S has no - side"},
        {"KEY_A,KEY_B,KEY_C", "has 3 controls"},
        {"KEY_A,KEY_B", "KEY_A cannot be a stick's axis"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(errorOf([&text = text] { return Binding::parse(text); }), ::testing::HasSubstr(cause));
    }
}

TEST(Conflicts, AreBindingsThatOnePressActsOnAlike) {
    EXPECT_TRUE(conflict(on("KEY_A"), on("KEY_A")));
    EXPECT_TRUE(conflict(wasd(), on("KEY_A")));
    EXPECT_TRUE(conflict(leftStick(), on("GP_AXIS_LEFT_Y", R"(MinRange="0.5")")));
    EXPECT_TRUE(conflict(on("GP_BUTTON_L1"), on("GP_BUTTON_L1", R"(DeviceID="2")")));
}

TEST(Conflicts, AreNotBindingsThatCanBeToldApart) {
    EXPECT_FALSE(conflict(on("KEY_S"), on("KEY_S", R"(Modifiers="CTRL")")));
    EXPECT_FALSE(conflict(on("KEY_S"), on("KEY_S", R"(Hold="1")")));
    EXPECT_FALSE(conflict(on("KEY_S"), on("KEY_S", R"(Taps="2")")));
    EXPECT_FALSE(conflict(on("GP_BUTTON_L1", R"(DeviceID="1")"), on("GP_BUTTON_L1", R"(DeviceID="2")")));
    EXPECT_FALSE(conflict(on("GP_AXIS_LEFT_X", R"(MaxRange="0")"), on("GP_AXIS_LEFT_X", R"(MinRange="0")")));
}

TEST(BindingTable, HasARowForEachBindingAndNamesConflictsInAndAmongMaps) {
    const std::string game =
        event("GO", on("KEY_A") + on("KEY_B", R"(Hold="0.5")")) + event("HÜH", on("KEY_A")) + event("IDLE", "");
    EXPECT_EQ(detail::bindingTable({{"Game", loaded(mapText(game)), true},
                                    {"Debug", loaded(event("LOG", R"(<Action Semantic="KEY_A"/>)")), true},
                                    {"Menu", loaded(event("OK", R"(<Action Semantic="KEY_A"/>)"))}}),
              "MAP    EVENT  CONTROL  OPTIONS\n"
              "Game   GO     KEY_A    ON_ACTIVATE|ON_DEACTIVATE           conflicts with HÜH, Debug/LOG\n"
              "Game   GO     KEY_B    ON_ACTIVATE|ON_DEACTIVATE Hold=0.5\n"
              "Game   HÜH    KEY_A    ON_ACTIVATE|ON_DEACTIVATE           conflicts with GO, Debug/LOG\n"
              "Game   IDLE   (none)\n"
              "Debug  LOG    KEY_A    ON_ACTIVATE                         conflicts with Game/GO, Game/HÜH\n"
              "Menu   OK     KEY_A    ON_ACTIVATE\n");
}

} // namespace
} // namespace weft::testing
