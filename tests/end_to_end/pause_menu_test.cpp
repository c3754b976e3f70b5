#include <weft/testing/weft_command.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weft::testing {

class HelloWorldsPauseMenu : public ::testing::Test {
protected:
    /// Runs HelloWorld with a script, then taps each of `keys`, and gives the last state.
    Json play(std::string_view keys, std::string script = "") {
        int step = 10;
        for (const std::string_view key : split(keys, " ")) {
            script += fmt::format("{0} down {2}\n{1} up {2}\n", step, step + 2, key);
            step += 4;
        }
        folder.write("keys.input", script);
        const Outcome outcome =
            runWeft(folder.path(), {"-C", WEFT_SOURCE_FOLDER, "run", "--headless", "--steps", "100", "--input",
                                    "keys.input", "--user", "user", "--trace", "trace", "--state", "-"});
        EXPECT_EQ(outcome.err, "");
        return Json::parse(outcome.out);
    }

    static Json property(const Json& state, const std::string& entity, const std::string& name = "Text") {
        return propertiesIn(state, entity)[name];
    }

    TemporaryFolder folder;
};

TEST_F(HelloWorldsPauseMenu, EscapeOpensItAndHidesAHeldArrowUntilItCloses) {
    const Json open = play("KEY_ESCAPE", "0 down KEY_UP\n");
    EXPECT_EQ(open.at("paused"), true);
    EXPECT_EQ(property(open, "MenuPickupKeyName"), "N");
    EXPECT_EQ(property(open, "Jack", "IsMoving"), false);

    const Json closed = play("KEY_ESCAPE KEY_ESCAPE", "0 down KEY_UP\n");
    EXPECT_EQ(closed.at("paused"), false);
    EXPECT_EQ(property(closed, "MenuPickupKeyName"), nullptr);
    EXPECT_EQ(property(closed, "Jack", "IsMoving"), true);
}

TEST_F(HelloWorldsPauseMenu, ARebindChangesThePromptAndLastsUntilItIsReset) {
    EXPECT_EQ(property(play("KEY_ESCAPE KEY_RETURN KEY_P KEY_ESCAPE"), "PickupKeyName"), "P");
    play("KEY_N KEY_P");
    EXPECT_THAT(folder.read("trace"),
                ::testing::HasSubstr(R"({"step":14,"type":"action","name":"HELLOWORLD_ACTION_PICKUP")"));
    EXPECT_THAT(folder.read("trace"), ::testing::Not(::testing::HasSubstr(R"({"step":10,"type":"action")")));
    EXPECT_EQ(property(play("KEY_ESCAPE KEY_UP KEY_RIGHT KEY_RETURN"), "PickupKeyName"), "N");
}

TEST_F(HelloWorldsPauseMenu, AKeyThatIsTakenIsSwapped) {
    const Json state = play("KEY_ESCAPE KEY_RETURN KEY_M");
    EXPECT_EQ(property(state, "PickupKeyName"), "M");
    EXPECT_EQ(property(state, "DropKeyName"), "N");
}

TEST_F(HelloWorldsPauseMenu, AnArrowIsRefusedAndEscapeCancelsOnlyTheCapture) {
    EXPECT_EQ(property(play("KEY_ESCAPE KEY_RETURN KEY_UP"), "MenuStatus"), "↑ steers Jack. Try another.");
    const Json state = play("KEY_ESCAPE KEY_RETURN KEY_UP KEY_ESCAPE");
    EXPECT_EQ(state.at("paused"), true);
    EXPECT_EQ(property(state, "MenuPickupKeyName"), "N");
}

TEST_F(HelloWorldsPauseMenu, APadOrTheMouseAloneCanWorkIt) {
    EXPECT_EQ(property(play("GP_BUTTON_START GP_BUTTON_LDOWN GP_BUTTON_LRIGHT GP_BUTTON_RDOWN GP_BUTTON_R1"),
                       "MenuDropPadName"),
              "Pad R1");
    const Json quit = play("KEY_ESCAPE MOUSE_BUTTON_LEFT", "0 move 812 212\n");
    EXPECT_EQ(quit.at("step"), 15);
}

} // namespace weft::testing
