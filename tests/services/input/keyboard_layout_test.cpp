#include "running_input.hpp"

#include <weft/input/binding_table.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

std::string labelIn(std::string_view layout, std::string_view controls) {
    return KeyboardLayout::named(layout).label(Binding::parse(controls));
}

TEST(KeyboardLayouts, APlaceHasItsLocalLabelAndALetterItsOwn) {
    const std::string_view wasd = "PLACE_W,PLACE_S,PLACE_A,PLACE_D";
    EXPECT_EQ(labelIn("qwerty", wasd), "W S A D");
    EXPECT_EQ(labelIn("azerty", wasd), "Z S Q D");
    EXPECT_EQ(labelIn("dvorak", wasd), ", O A E");
    EXPECT_EQ(labelIn("russian", wasd), "Ц Ы Ф В");
    EXPECT_EQ(labelIn("russian", "CTRL+KEY_S"), "Ctrl+S");
    EXPECT_EQ(labelIn("russian", "KEY_COMMA"), ",");
    EXPECT_EQ(labelIn("azerty", "PLACE_1"), "1");
    EXPECT_EQ(labelIn("qwertz", "KEY_LBRACKET"), "Ü");
    EXPECT_EQ(labelIn("qwertz", "KEY_RALT"), "AltGr");
}

TEST(KeyboardLayouts, APlaceIsSpeltAsItsKeyAndSuggestedForAKeyWithNoName) {
    EXPECT_EQ(Control::find("place_esc"), Control("PLACE_ESCAPE"));
    EXPECT_EQ(Control::find("KEY_NUMPADENTER"), Control("KEY_RETURN"));
    EXPECT_EQ(Control::find("place_numpadenter"), Control("PLACE_NUMPADENTER"));
    EXPECT_EQ(Control::suggestFor("KEY_ISO"), "did you mean PLACE_ISO?");
}

TEST(KeyboardLayouts, AScriptChangesANamedOneKeyByKey) {
    const KeyboardLayout layout(
        scripted(R"(0 layout azerty PLACE_W "#" place_iso key_b PLACE_Q none "é" # why)").at(0).event.layout);
    EXPECT_THAT(layout.differences(), ::testing::IsSupersetOf({LayoutKey{Control("PLACE_W"), Control("KEY_Z"), "#"},
                                                               LayoutKey{Control("PLACE_ISO"), Control("KEY_B"), "B"},
                                                               LayoutKey{Control("PLACE_Q"), std::nullopt, "é"},
                                                               LayoutKey{Control("PLACE_A"), Control("KEY_Q"), "Q"}}));
    EXPECT_EQ(layout.placeOf(Control("KEY_B")), Control("PLACE_B"));
    EXPECT_EQ(layout.placeOf(Control("KEY_A")), std::nullopt);
}

TEST(KeyboardLayouts, AFaultyLineOfAScriptIsExplained) {
    for (const auto& [line, fault] : {std::pair{"azetry", "there is no layout azetry; did you mean AZERTY?"},
                                      {"KEY_W KEY_Z", "KEY_W is no place with a key or a label after it"},
                                      {"PLACE_W", "PLACE_W is no place with a key or a label after it"},
                                      {"PLACE_W \"\"", "the label of PLACE_W must be one line of text"},
                                      {"PLACE_W KEY_ZZ", "there is no control KEY_ZZ"}}) {
        Diagnostics diagnostics;
        EXPECT_THAT(parseInputScript({fmt::format("\n0 layout {}", line), "a.input"}, diagnostics),
                    ::testing::IsEmpty());
        EXPECT_THAT(diagnostics.text(), ::testing::HasSubstr(std::string("a.input:2: error: ") + fault));
    }
}

TEST(KeyboardLayouts, AKeyThatMeetsAPlaceOnAnotherKeyboardIsAConflict) {
    Diagnostics diagnostics;
    const std::string text = mapText(event("LEFT", on("PLACE_A")) + '\n' + event("QUIT", on("KEY_Q")) +
                                     event("ALL", on("KEY_A")) + event("UNDO", on("KEY_Q", R"(Modifiers="CTRL")")));
    const ActionMap map = ActionMap::load({text, "a.actionmap"}, diagnostics).value();
    EXPECT_EQ(diagnostics.all().size(), 1);
    EXPECT_THAT(diagnostics.text(),
                ::testing::HasSubstr(
                    "a.actionmap:2: warning: KEY_Q lies at PLACE_A on AZERTY, where it fires both QUIT and LEFT"));
    EXPECT_THAT(detail::bindingTable({{"a", map}}), ::testing::HasSubstr("conflicts with QUIT on AZERTY, ALL\n"));
}

TEST(KeyboardLayouts, PromptsAndRebindingFollowTheLayoutOfTheRun) {
    const TemporaryFolder folder;
    folder.write("Keys.actionmap", mapText(event("UP", on("PLACE_W")) + event("FIRE", on("KEY_SPACE"))));
    RunningInput run(folder, {"Input.Maps=urn:Keys"});
    Rebinding& keys = run.input().rebinding("urn:Keys");
    EXPECT_THAT(keys.conflicts({"FIRE"}, Chord::parse("KEY_W")), ::testing::ElementsAre(BindingSlot{"UP"}));
    run.play("0 layout AZERTY");
    EXPECT_EQ(run.input().prompt("UP"), "Z");
    EXPECT_EQ(run.input().promptOn(kKeyboardAndMouse, "UP"), "Z");
    EXPECT_THAT(keys.conflicts({"FIRE"}, Chord::parse("KEY_W")), ::testing::IsEmpty());
    EXPECT_THAT(keys.conflicts({"FIRE"}, Chord::parse("KEY_Z")), ::testing::ElementsAre(BindingSlot{"UP"}));
    keys.bind({"FIRE"}, Chord::parse("PLACE_ISO"));
    EXPECT_THAT(RunningInput(folder, {"Input.Maps=urn:Keys"}).play("0 down PLACE_ISO"),
                ::testing::ElementsAre("0 +FIRE"));
}

TEST(KeyboardLayouts, ASavedChangeStillFitsOnceTheGameBindsTheKeyByItsPlace) {
    Diagnostics diagnostics;
    Rebinding keys;
    keys.load(loaded(mapText(event("UP", on("PLACE_W")))), {{"UP", Chord::parse("KEY_W"), Chord::parse("KEY_I")}},
              diagnostics);
    EXPECT_EQ(diagnostics.text(), "");
    EXPECT_EQ(keys.map().at("UP").bindings.size(), 1);
    EXPECT_EQ(keys.chordOf({"UP"}), Chord::parse("KEY_I"));
}

} // namespace
} // namespace weft::testing
