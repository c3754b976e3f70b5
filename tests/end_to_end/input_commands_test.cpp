#include <weft/core/files.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

class InputCommands : public ::testing::Test {
protected:
    InputCommands() {
        game.write("Config.ini", "[AssetWeb]\nPath = media\n");
        game.write("media/deep/Keys.actionmap", original);
    }

    [[nodiscard]] Outcome input(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "input");
        return runWeft(game.path(), arguments);
    }

    const std::string original = "<Map>\r\n"
                                 "  <!-- Keep me. -->\r\n"
                                 "  <Event EventName=\"BACK\">\r\n"
                                 "    <Action Semantic=\"KEY_S\"/>\r\n"
                                 "  </Event>\r\n"
                                 "</Map>\r\n";
    TemporaryFolder game;
};

TEST_F(InputCommands, BindAndUnbindLeaveTheFileAsItWasHoweverTheMapIsNamed) {
    for (const std::string map : {"keys", "urn:gamebryo-actionmap:Keys", "media/deep/Keys.actionmap"}) {
        EXPECT_EQ(input({"bind", map, "BACK", "CTRL+KEY_Z"}).out,
                  "media/deep/Keys.actionmap: bound BACK to CTRL+KEY_Z\n");
        EXPECT_THAT(game.read("media/deep/Keys.actionmap"),
                    ::testing::HasSubstr("Modifiers=\"CTRL\" Semantic=\"KEY_Z\"/>\r\n  </Event>"));
        EXPECT_EQ(input({"unbind", map, "BACK", "CTRL+KEY_Z"}).status, 0);
        EXPECT_EQ(game.read("media/deep/Keys.actionmap"), original);
    }
}

TEST_F(InputCommands, BindMakesAMapAndAnEventThatARunThenFires) {
    EXPECT_EQ(input({"bind", "Editor", "SAVE", "CTRL+KEY_S"}).out,
              "media/Editor.actionmap: made the map and bound the new event SAVE to CTRL+KEY_S\n");
    game.write("keys.input", "1 down KEY_LCONTROL\n2 down KEY_S\n");
    const Outcome played =
        runWeft(game.path(), {"run", "--headless", "--steps", "5", "--trace", "-", "--input", "keys.input", "--set",
                              "Input.Maps=urn:Editor", "--set", "Input.Maps=urn:Keys"});
    EXPECT_EQ(played.out, R"({"step":2,"type":"action","name":"SAVE","phase":"activate","value":[1.0,0.0]})"
                          "\n");
}

TEST_F(InputCommands, BindFillsAnEmptyFileWhereItLies) {
    game.write("media/deep/Touched.actionmap", "");
    EXPECT_EQ(input({"bind", "Touched", "GO", "KEY_G"}).status, 0);
    EXPECT_THAT(game.read("media/deep/Touched.actionmap"), ::testing::HasSubstr(R"(Semantic="KEY_G")"));
}

TEST_F(InputCommands, AConflictIsAWarningFromBindAndANoteInTheList) {
    const Outcome bound = input({"bind", "Keys", "SAVE", "KEY_S"});
    EXPECT_EQ(bound.status, 0);
    EXPECT_THAT(bound.err, ::testing::HasSubstr("warning: KEY_S conflicts with BACK"));
    EXPECT_EQ(input({"list"}).out, "MAP   EVENT  CONTROL  OPTIONS\n"
                                   "Keys  BACK   KEY_S    ON_ACTIVATE  conflicts with SAVE\n"
                                   "Keys  SAVE   KEY_S    ON_ACTIVATE  conflicts with BACK\n");
}

TEST_F(InputCommands, AMistakeGetsASuggestionAndWritesNothing) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"bind", "Keys", "BACK", "KEY_SPCE"}, "did you mean KEY_SPACE?"},
        {{"bind", "Fresh", "BACK", "S"}, "did you mean KEY_S?"},
        {{"bind", "urn:image:Fresh", "BACK", "KEY_S"}, "cannot name a new one"},
        {{"bind", "media/Fresh", "BACK", "KEY_S"}, "must end in .actionmap"},
        {{"unbind", "Kyes", "BACK", "KEY_S"}, "Keys?"},
        {{"unbind", "Keys", "BAKC"}, "did you mean BACK?"},
        {{"watch"}, "there is no display"}};
    for (const auto& [arguments, hint] : cases) {
        const Outcome outcome = input(arguments);
        EXPECT_EQ(outcome.status, 1) << hint;
        EXPECT_THAT(outcome.err, ::testing::HasSubstr(hint));
    }
    EXPECT_EQ(input({"bind", "Keys", "BACK"}).status, 2);
    EXPECT_EQ(game.read("media/deep/Keys.actionmap"), original);
    EXPECT_THAT(listFolder(game.path("media")), ::testing::ElementsAre("deep"));
}

TEST_F(InputCommands, BindNeverGuessesBetweenTwoMapsOfOneName) {
    game.write("media/other/Keys.actionmap", original);
    EXPECT_EQ(input({"bind", "Keys", "BACK", "KEY_A"}).status, 1);
    EXPECT_EQ(game.read("media/deep/Keys.actionmap") + game.read("media/other/Keys.actionmap"), original + original);
}

TEST_F(InputCommands, ListReportsAFaultyMapAndStillShowsTheOthers) {
    game.write("media/Broken.actionmap", "<Map>\n<Event/></Map>");
    const Outcome listed = input({"list"});
    EXPECT_EQ(listed.status, 1);
    EXPECT_THAT(listed.err, ::testing::HasSubstr("media/Broken.actionmap:2: error: "));
    EXPECT_THAT(listed.out, ::testing::HasSubstr("KEY_S"));
}

} // namespace weft::testing
