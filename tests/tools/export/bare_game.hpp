#pragma once

#include <weft/core/files.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// A folder that holds `game`, whose root is the default: its own folder.
struct BareGame : ::testing::Test {
    BareGame() {
        configure("");
        put("Yard.xblock", "<game/>");
    }

    void put(const std::string& path, const std::string& bytes = "words") const { home.write("game/" + path, bytes); }
    void paint(const std::string& path) const { put(path, bitmapOf({"w"}).png()); }
    void configure(const std::string& lines) const {
        put("Config.ini", "[Game]\nInitialWorld = urn:emergent-world:Yard\nViewSize = 8, 8\n" + lines);
    }

    /// Runs a script in the game's folder, with the `weft` that was built.
    [[nodiscard]] Outcome attempt(const std::string& script) const {
        Command command = weftCommand(home.path("game"), {});
        command.arguments = {"bash", "-o", "pipefail", "-ec", script};
        command.environment.push_back("PATH=" WEFT_BINARY_FOLDER "/bin:" + environmentVariable("PATH"));
        return run(command);
    }
    /// Runs one that must succeed, and gives all that it prints.
    std::string sh(const std::string& script) const { // NOLINT(modernize-use-nodiscard)
        const Outcome outcome = attempt(script);
        EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
        return outcome.out + outcome.err;
    }
    /// Expects a command to fail for a cause, and to leave every file, link and mode as it was.
    void expectRefusal(const std::string& script, const std::string& cause) const {
        const std::string listing = "find .. -printf '%p %m %l\\n' | sort; find .. -type f -exec cksum {} + | sort";
        const std::string before = sh(listing);
        const Outcome outcome = attempt(script);
        EXPECT_EQ(outcome.status, 1) << script;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << script;
        EXPECT_EQ(sh(listing), before) << script;
    }

    static bool hasPython() { return isFile(WEFT_BINARY_FOLDER "/bin/weft_script.so"); }

    TemporaryFolder home;
};

} // namespace weft::testing
