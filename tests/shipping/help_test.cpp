#include "workshop.hpp"

#include <weft/core/version.hpp>

#include <set>

namespace weft::testing {

class Help : public Workshop {
protected:
    /// The indented lines under a heading of a command's help.
    [[nodiscard]] std::vector<std::string> linesUnder(const std::string& heading, const std::string& command) const {
        const std::string text = sh(command + " --help | sed -n '/^" + heading + ":/I,/^$/s/^  \\([^ ]\\)/\\1/p'");
        const std::vector<std::string_view> lines = split(text, "\n");
        return {lines.begin(), lines.end()};
    }

    void gatherExamples(const std::string& command, std::set<std::string>& all) const {
        const std::vector<std::string> examples = linesUnder("Examples", command);
        EXPECT_THAT(examples, Not(::testing::IsEmpty())) << command << " needs a line in tools/weft/examples.cpp";
        EXPECT_THAT(examples, ::testing::Each(::testing::StartsWith(command + ' ')));
        all.insert(examples.begin(), examples.end());
        for (const std::string& line : linesUnder("Subcommands", command)) {
            gatherExamples(command + ' ' + line.substr(0, line.find(' ')), all);
        }
    }
};

TEST_F(Help, EveryCommandHasExamplesThatWorkInANewGame) {
    std::set<std::string> examples;
    gatherExamples("weft", examples);
    EXPECT_GE(examples.size(), 20U);
    newBuiltGame();
    for (const std::string& example : examples) {
        if (example.starts_with("weft assets watch")) {
            continue;
        }
        // With no display and no recording, some get as far as missing those.
        const Outcome outcome = run(shell("cd pond; " + example));
        const bool lacksOnlyThat = outcome.status == 1 && (outcome.err.find("display") != std::string::npos ||
                                                           example.starts_with("weft replay"));
        EXPECT_TRUE(outcome.status == 0 || lacksOnlyThat) << example << '\n' << outcome.err;
        sh("rm -r pond");
        newBuiltGame();
    }
}

TEST_F(Help, VersionIsThatOfTheHeadersAndThePackage) {
    EXPECT_EQ(sh("weft --version"), WEFT_VERSION "\n");
    EXPECT_THAT(readFile(WEFT_BINARY_FOLDER "/lib/cmake/weft/weftConfigVersion.cmake"),
                HasSubstr("set(PACKAGE_VERSION \"" WEFT_VERSION "\")"));
}

} // namespace weft::testing
