#pragma once

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/testing/process.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::HasSubstr;
using ::testing::Not;

/// A folder that holds `game`, its player's files in `player`, and its temporary files in `tmp`.
struct SmallGame : ::testing::Test {
    SmallGame() {
        home.write("game/Config.ini", "[AssetWeb]\nPath = assets\n[Game]\nName = Small\nInitialWorld = urn:Yard\n"
                                      "Threads = 1\nPlugins = " WEFT_SCRIBE "\n[Input]\nMaps = urn:Keys\n"
                                      "[Window]\nSize = 320, 200\n");
        home.write("game/assets/Keys.actionmap", "<ActionMap>\n"
                                                 "<Event EventName='JUMP'><Action Semantic='KEY_J'/></Event>\n"
                                                 "<Event EventName='DUCK'><Action Semantic='KEY_D'/></Event>\n"
                                                 "</ActionMap>\n");
        home.write("game/assets/Hero.flat", "<model><mixin name='Placeable'/></model>");
        home.write("game/assets/Yard.xblock", "<game><entity name='Jack' modelName='Hero'/></game>");
        home.write("tmp/keep", "");
    }

    /// A script of bash, in the game's folder, with the `weft` that was built. It stops at its first failed command.
    [[nodiscard]] Command shell(const std::string& line) const {
        return {{"bash", "-e", "-o", "pipefail", "-c", line},
                home.path("game"),
                {"DISPLAY", "WEFT_PLUGINS_PATH", "TMPDIR=" + home.path("tmp"), "XDG_DATA_HOME=" + home.path("player"),
                 "PATH=" WEFT_BINARY_FOLDER "/bin:" + environmentVariable("PATH"),
                 // The leak checker cannot run under strace, and a lost display's objects are left on purpose.
                 "LSAN_OPTIONS=detect_leaks=0"}};
    }
    /// Runs one that must succeed, and gives what it prints.
    std::string sh(const std::string& line) const { // NOLINT(modernize-use-nodiscard)
        const Outcome outcome = run(shell(line));
        EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
        return outcome.out;
    }
    /// The temporary files and folders that lie anywhere.
    [[nodiscard]] std::string leftovers() const { return sh("find .. -name '*.tmp' -prune -o -name '*.zip.*' -prune"); }
    /// Waits until a running program has said something.
    static ::testing::AssertionResult says(const Process& process, const std::string& text) {
        return ::testing::AssertionResult(eventually([&] { return process.err().find(text) != std::string::npos; }))
               << process.err();
    }

    TemporaryFolder home;
};

} // namespace weft::testing
