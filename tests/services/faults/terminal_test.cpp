// Names with escape sequences and line ends, in what each command prints.
#include "small_game.hpp"

#include <nlohmann/json.hpp>

namespace weft::testing {
namespace {

struct HostileNames : SmallGame {
    HostileNames() {
        home.write("game/assets/" + kName + ".txt", "");
        home.write("game/assets/" + kName + ".flat", "<model/>");
        home.write("game/assets/Yard.xblock",
                   "<game><entity name='a&#x9B;2J&#x202E;&#10;forged' modelName='AgentGroup'>"
                   "<property name='Count' value='1'/></entity></game>");
    }
    void expectPlainText(const std::string& command, const std::string& shown) const {
        const Outcome outcome = run(shell("weft " + command));
        const std::string text = outcome.out + outcome.err;
        EXPECT_THAT(text, HasSubstr(shown)) << command;
        for (const char* control : {"\x1B", "\x07", "\xC2\x9B", "\xE2\x80\xAE", "\nforged"}) {
            EXPECT_THAT(text, Not(HasSubstr(control))) << command;
        }
    }

    static inline const std::string kName = "a\x1B]0;title\x07\xC2\x9B\nforged";
};

TEST_F(HostileNames, AreWrittenOutInEveryResultAndMessage) {
    for (const char* command : {"resolve urn:text", "check --unused", "assets scan", "show assets/a*.flat",
                                "show assets/a*.txt", "config --set Game.Name=$'a\\e]0;title\\a\\nforged'",
                                "replay $'a\\e]0;title\\a\\nforged'", "$'a\\e]0;title\\a\\nforged'"}) {
        expectPlainText(command, "a\\u001B]0;title\\u0007");
    }
    for (const char* command : {"show urn:Yard", "show urn:Yard --json", "run --headless --steps 1 --state -"}) {
        expectPlainText(command, "a\\u009B2J\\u202E");
    }
    EXPECT_THAT(sh("weft run --headless --steps 1 --trajectories -"), HasSubstr("0,\"a\\u009B2J\\u202E\nforged\",0,"));
}

TEST_F(HostileNames, KeepTheirValuesInJson) {
    EXPECT_EQ(nlohmann::json::parse(sh("weft resolve urn:text --json")).at(0).at("name"), kName);
}

} // namespace
} // namespace weft::testing
