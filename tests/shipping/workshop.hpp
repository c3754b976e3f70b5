#pragma once

#include <weft/core/files.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::HasSubstr;
using ::testing::Not;

/// A user's shell in an empty folder outside the checkout, with one `weft` on its PATH.
class Workshop : public ::testing::Test {
protected:
    /// Runs a script, which stops at its first failure. Its arguments are `$1` and so on.
    [[nodiscard]] Command shell(const std::string& script, const std::vector<std::string>& arguments = {}) const {
        Command command = weftCommand(home.path(), {});
        command.arguments = {"bash", "-o", "pipefail", "-ec", script, "bash"};
        command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
        command.environment.insert(command.environment.end(),
                                   {"PATH=" + weftFolder + ':' + environmentVariable("PATH"), "LD_LIBRARY_PATH",
                                    "CMAKE_PREFIX_PATH", "CMAKE_GENERATOR", "ALSOFT_DRIVERS=null",
                                    std::string("SOURCE=") + WEFT_SOURCE_FOLDER,
                                    std::string("BUILD=") + WEFT_BINARY_FOLDER});
        return command;
    }

    /// Runs a script that must succeed, and gives what it printed.
    // NOLINTNEXTLINE(modernize-use-nodiscard): most scripts are run for what they do.
    std::string sh(const std::string& script, const std::vector<std::string>& arguments = {}) const {
        const Outcome outcome = run(shell(script, arguments));
        if (outcome.status != 0) {
            throw std::runtime_error(script + "\nfailed:\n" + outcome.out + outcome.err);
        }
        return outcome.out;
    }

    /// Runs a script that must end with status 1, and gives its diagnostics.
    [[nodiscard]] std::string failureOf(const std::string& script) const {
        const Outcome outcome = run(shell(script));
        EXPECT_EQ(outcome.status, 1) << script << '\n' << outcome.err;
        return outcome.err;
    }

    /// Makes a new game, and gives it the plugin that was built with the tests.
    void newBuiltGame(const std::string& folder = "pond") const {
        sh(R"(weft new -- "$1"; mkdir -- "$1/build"; cp -- "$2" "$1/build/game.so")", {folder, WEFT_NEW_GAME_PLUGIN});
    }

    /// The name and content of everything in the workshop.
    [[nodiscard]] std::string contents() const { return sh("find . | sort; find . -type f -exec cksum {} + | sort"); }

    /// The last state of a command such as `weft run`, in a second of which the duck swims to the right.
    [[nodiscard]] Json swim(const std::string& command) const {
        return Json::parse(sh("echo 0 down KEY_RIGHT | " + command + " --headless --steps 60 --input - --state -"));
    }

    /// What the duck of a new game has eaten by then. The first bread lies on its way.
    [[nodiscard]] int scoreOf(const std::string& command) const {
        return propertiesIn(swim(command), "DuckScore").at("Score");
    }

    TemporaryFolder home;
    std::string weftFolder = WEFT_BINARY_FOLDER "/bin";
};

/// Options with which a game builds soonest.
inline const std::string kQuickBuild = " -DCMAKE_BUILD_TYPE=None -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON";

} // namespace weft::testing
