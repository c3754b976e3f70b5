// Runs the programs that docs/embedding.md shows.
#include <weft/core/files.hpp>
#include <weft/testing/virtual_display.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

std::string outputOf(const std::string& example, const std::string& folder, const std::string& variable = "DISPLAY") {
    const Outcome outcome = run({{WEFT_EXAMPLES "/" + example}, folder, {"WEFT_PLUGINS_PATH", variable}});
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
}

TEST(Examples, ThePageShowsEachWhole) {
    const std::string folder = WEFT_SOURCE_FOLDER "/docs/embedding";
    const std::string page = readFile(folder + ".md");
    ASSERT_EQ(listFolder(folder).size(), 6);
    for (const std::string& name : listFolder(folder)) {
        const std::string source = readFile(absolutePath(name, folder));
        EXPECT_THAT(page, HasSubstr("```cpp\n" + source + "```")) << name;
        EXPECT_LE(std::ranges::count(source, '\n'), 20) << name;
    }
}

TEST(Examples, AGoogleTestDrivesHelloWorld) {
    const TemporaryFolder plugins;
    plugins.write("hello_world.so", readFile(WEFT_BINARY_FOLDER "/bin/hello_world.so"));
    EXPECT_THAT(outputOf("game_test", WEFT_SOURCE_FOLDER, "WEFT_PLUGINS_PATH=" + plugins.path()),
                HasSubstr("[  PASSED  ] 1 test"));
}

TEST(Examples, AProgramAddsAServiceAndStepsIt) {
    const TemporaryFolder empty;
    EXPECT_EQ(outputOf("own_main", empty.path()), "60 drops\n");
}

TEST(Examples, AProgramOpensAWindowAndEndsWhenItCloses) {
    const TemporaryFolder game;
    game.write("Config.ini", "[Window]\nTitle = Mine\nSize = 160, 90\n");
    const VirtualDisplay display;
    Process program(display.on(
        {{WEFT_EXAMPLES "/own_window"}, game.path(), {"WEFT_PLUGINS_PATH", "XDG_DATA_HOME=" + game.path(".player")}}));
    display.focus("Mine");
    display.run({"wmctrl", "-c", "Mine"});
    const Outcome outcome = program.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST(Examples, TheAssetWebResolvesNames) {
    EXPECT_EQ(outputOf("asset_web", WEFT_SOURCE_FOLDER),
              "models/Brain.flat\nsheets/brain.sheet\nimages/brain.png\ncrate is a PNG\n");
}

TEST(Examples, TheInputLogicTurnsKeysIntoActions) {
    EXPECT_EQ(outputOf("input_logic", ""), "jumping\nstanding\n");
}

TEST(Examples, TheSteeringKernelsBringAnAgentToItsTarget) {
    EXPECT_EQ(outputOf("steering_kernels", ""), "30, 40\n");
}

TEST(Examples, TheThreeLibrariesLoadNoHost) {
    const auto librariesOf = [](const char* example) { return outputOf(example, "", "LD_TRACE_LOADED_OBJECTS=1"); };
    ASSERT_THAT(librariesOf("own_main"), HasSubstr("libweft_host"));
    for (const char* example : {"asset_web", "input_logic", "steering_kernels"}) {
        EXPECT_THAT(librariesOf(example), ::testing::Not(HasSubstr("libweft_host"))) << example;
    }
}

} // namespace
} // namespace weft::testing
