#include "maps.hpp"

#include <weft/input/action_map_editor.hpp>
#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

const std::string kBeforeTheAction = "<?xml version='1.0' encoding='ISO-8859-1'?>\n"
                                     "<!-- <Event EventName=\"JUMP\"> caf\xE9 -->\n"
                                     "<Keys Note='a > b'>\n"
                                     "\t<Event   EventName='JUMP'>\n"
                                     "\t\t<ActionsList>\n"
                                     "\t\t\t<Action Flags='3' Semantic='KEY_M'MinRange='-1.000000'/> <!-- why -->\n";
const std::string kAfterTheAction = "\t\t</ActionsList>\n\t</Event>\n\n</Keys>";
const std::string kSaveAction =
    R"(<Action Flags="ON_ACTIVATE|ON_DEACTIVATE" ActionClsID="ACTION" Modifiers="CTRL" Semantic="KEY_S"/>)";

std::string bound(std::string_view bytes, std::string_view name, std::string_view controls) {
    return withBinding({bytes, "m.actionmap"}, name, Binding::parse(controls));
}

std::string unbound(std::string_view bytes, std::string_view name, std::string_view controls) {
    return withoutBinding({bytes, "m.actionmap"}, name, Binding::parse(controls));
}

TEST(ActionMapEditor, BindAndUnbindChangeOneLineInEveryEncodingAndLineEnd) {
    using Saver = std::string (*)(const std::string&);
    const std::array<Saver, 6> savers{
        [](const std::string& text) { return text; },
        [](const std::string& text) { return withLineEnds(text, "\r\n"); },
        [](const std::string& text) { return withLineEnds(text, "\r"); },
        [](const std::string& text) { return asUtf16(withLineEnds(text, "\r\n")); },
        [](const std::string& text) { return asUtf16(text, true); },
        [](const std::string& text) { return "\xEF\xBB\xBF" + std::string(text).replace(text.find('\xE9'), 1, "é"); }};
    for (const Saver save : savers) {
        const std::string before = save(kBeforeTheAction + kAfterTheAction);
        const std::string after = save(fmt::format("{}\t\t\t{}\n{}", kBeforeTheAction, kSaveAction, kAfterTheAction));
        EXPECT_EQ(bound(before, "JUMP", "CTRL+KEY_S"), after);
        EXPECT_EQ(unbound(after, "JUMP", "ctrl+key_s"), before);
    }
}

TEST(ActionMapEditor, BindMakesAMissingEventWithTheFilesIndentation) {
    EXPECT_EQ(bound("<M>\n    <Event EventName='A'/>\n</M>\n", "B", "KEY_B"), R"(<M>
    <Event EventName='A'/>
    <Event EventName="B" EventFlags="RETURN_MAGNITUDE">
        <ActionsList>
            <Action Flags="ON_ACTIVATE" ActionClsID="ACTION" Semantic="KEY_B"/>
        </ActionsList>
    </Event>
</M>
)");
}

TEST(ActionMapEditor, BindWorksOnEveryShapeOfFile) {
    for (const std::string& bytes :
         {emptyActionMap(), std::string("<M/>"), std::string("<M></M>"), kDropEvent, mapText(event("E", "")),
          std::string("<M>\n <Event EventName='E' />\n</M>"), mapText(event("E", "<ActionsList/>")),
          mapText("<List>" + event("D", on("KEY_D")) + "</List>"), mapText(event("E", on("KEY_D")))}) {
        const ActionMap before = loaded(bytes);
        const ActionMap after = loaded(bound(bytes, "E", "KEY_W,KEY_S,KEY_A,KEY_D"));
        EXPECT_EQ(after.at("E").bindings.back().text(), "KEY_W,KEY_S,KEY_A,KEY_D") << bytes;
        EXPECT_EQ(after.events.size(), before.events.size() + (before.find("E") == nullptr ? 1 : 0)) << bytes;
    }
}

TEST(ActionMapEditor, BindingWhatIsBoundChangesNothingInAnyLetterCase) {
    EXPECT_EQ(bound(kDropEvent, "helloworld_action_drop", "KEY_M"), kDropEvent);
}

TEST(ActionMapEditor, AnEventsNameStaysTextInAnyEncoding) {
    const std::string name = "\"/><é & 世界>";
    for (const std::string& bytes : {emptyActionMap(), asUtf16("<M/>"), kBeforeTheAction + kAfterTheAction}) {
        EXPECT_EQ(loaded(bound(bytes, name, "KEY_A")).events.back().name, name);
    }
}

TEST(ActionMapEditor, UnbindKeepsCommentsBesideAndInsideTheAction) {
    EXPECT_THAT(unbound(kBeforeTheAction + kAfterTheAction, "JUMP", "KEY_M"),
                HasSubstr("<ActionsList>\n\t\t\t<!-- why -->\n\t\t</ActionsList>"));
    EXPECT_EQ(unbound(event("E", "<Action Semantic='KEY_A'><!-- in --></Action>"), "E", "KEY_A"),
              event("E", "<!-- in -->"));
}

TEST(ActionMapEditor, UnbindWithNoControlEmptiesTheEventAndKeepsIt) {
    const ActionMap map = loaded(withoutBinding({kDropEvent, "m"}, "HELLOWORLD_ACTION_DROP", std::nullopt));
    EXPECT_TRUE(map.at("HELLOWORLD_ACTION_DROP").bindings.empty());
}

TEST(ActionMapEditor, RefusesAFaultyFileAndWhatIsNotThere) {
    EXPECT_THAT(errorOf([] { return bound("\n" + event("E", on("KEY_Q1")), "E", "KEY_A"); }),
                HasSubstr("m.actionmap:2: error: the file was not changed: there is no control KEY_Q1"));
    EXPECT_THAT(errorOf([] { return bound(kDropEvent, " ", "KEY_A"); }), HasSubstr("needs a name"));
    EXPECT_THAT(errorOf([] { return unbound(kDropEvent, "HELLOWORLD_ACTION_DRIP", "KEY_M"); }),
                HasSubstr("did you mean HELLOWORLD_ACTION_DROP?"));
    EXPECT_THAT(errorOf([] { return unbound(kDropEvent, "HELLOWORLD_ACTION_DROP", "KEY_N"); }),
                HasSubstr("it is bound to KEY_M and GP_BUTTON_RDOWN"));
}

} // namespace
} // namespace weft::testing
