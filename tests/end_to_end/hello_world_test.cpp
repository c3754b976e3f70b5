#include <weft/core/files.hpp>
#include <weft/testing/virtual_display.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>

namespace weft::testing {

/// A copy of HelloWorld's folder, to play and to change.
struct HelloWorld : ::testing::Test {
    HelloWorld() {
        for (const char* name : {"Config.ini", "media", "asset-web-config"}) {
            std::filesystem::copy(WEFT_SOURCE_FOLDER "/" + std::string(name), game.path(name),
                                  std::filesystem::copy_options::recursive);
        }
        game.write("demo.input", readFile(WEFT_SOURCE_FOLDER "/samples/hello_world/demo.input"));
    }

    /// The trace, and then the state.
    [[nodiscard]] std::vector<Json> play(int steps, const std::vector<std::string>& more = {}) const {
        std::vector<std::string> arguments{
            "run",     "--headless", "--input", "demo.input", "--steps", std::to_string(steps),
            "--trace", "-",          "--state", "-"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        const Outcome outcome = runWeft(game.path(), arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
        return jsonLines(outcome.out);
    }
    [[nodiscard]] Json jackAfter(int steps) const { return propertiesIn(play(steps).back(), "Jack"); }

    /// What a trace says of Jack: his events, and the begins of his contacts.
    static std::vector<std::string> storyOf(const std::vector<Json>& lines) {
        std::vector<std::string> story;
        for (const Json& line : lines) {
            if (line.value("type", "") == "event") {
                story.push_back(line.at("name"));
            } else if (line.value("type", "") == "contact" && line.at("phase") == "begin" && line.at("b") == "Jack") {
                story.push_back(line.at("a"));
            }
        }
        return story;
    }

    void replaceIn(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = game.read(file);
        game.write(file, text.replace(text.find(from), from.size(), to));
    }

    TemporaryFolder game;
};

TEST_F(HelloWorld, TheDemoPicksUpCarriesDropsAndMeetsTheBrain) {
    const std::vector<Json> lines = play(900);
    std::vector<std::string> story = storyOf(lines);
    story.resize(3);
    EXPECT_THAT(story, ::testing::ElementsAre("PickupEntity", "DropEntity", "Brain"));
    EXPECT_EQ(
        lines.front(),
        Json::parse(
            R"({"step": 90, "type": "action", "name": "HELLOWORLD_ACTION_PICKUP", "phase": "activate", "value": [1, 0]})"));
    EXPECT_EQ(lines.back().at("step"), 900);
    EXPECT_EQ(propertiesIn(lines.back(), "Jack").at("Carried"), nullptr);
    EXPECT_EQ(propertiesIn(lines.back(), "Score").at("Text"), "Crates on deck: 1 of 3");
    EXPECT_EQ(jackAfter(90).at("Carried"), nullptr);
    EXPECT_EQ(jackAfter(91).at("Carried"), "Crate1");
}

TEST_F(HelloWorld, TheArrowsSetJacksPropertiesInTheirOwnStep) {
    game.write("demo.input", "0 down KEY_UP\n30 down KEY_LEFT\n30 up KEY_UP\n60 up KEY_LEFT\n60 down KEY_RIGHT\n");
    const Json walking = jackAfter(30);
    EXPECT_EQ(walking.at("IsMoving"), true);
    EXPECT_NEAR(walking.at("Position").at(1), -180 + 240 * 0.5, 0.01);
    const Json turning = jackAfter(60);
    EXPECT_EQ(turning.at("IsMoving"), false);
    EXPECT_EQ(turning.at("IsTurningLeft"), true);
    EXPECT_NEAR(turning.at("Rotation").at(2), 90, 0.01);
    EXPECT_EQ(jackAfter(61).at("IsTurningRight"), true);
}

TEST_F(HelloWorld, APadWorksOnlyWhatIsNearIsTakenAndTheBrainDropsTheCrate) {
    game.write("demo.input", "0 down GP_BUTTON_RRIGHT\n1 up GP_BUTTON_RRIGHT\n1 down KEY_UP\n61 up KEY_UP\n62 down "
                             "GP_BUTTON_RRIGHT pad=2\n");
    EXPECT_EQ(jackAfter(62).at("Carried"), nullptr);
    EXPECT_EQ(jackAfter(63).at("Carried"), "Crate1");
    const std::vector<Json> lines = play(900);
    std::vector<std::string> story = storyOf(lines);
    story.resize(4);
    EXPECT_THAT(story, ::testing::ElementsAre("PickupEntity", "PickupEntity", "Brain", "DropEntity"));
    EXPECT_EQ(propertiesIn(lines.back(), "Crate1").at("Parent"), nullptr);
}

TEST_F(HelloWorld, EditingTheActionMapRebindsTheKeyAndItsPrompt) {
    replaceIn("media/input/HelloWorldActionMap.actionmap", "KEY_N", "KEY_P");
    EXPECT_EQ(jackAfter(100).at("Carried"), nullptr);
    replaceIn("demo.input", "KEY_N", "KEY_P");
    const Json state = play(100).back();
    EXPECT_EQ(propertiesIn(state, "Jack").at("Carried"), "Crate1");
    EXPECT_EQ(propertiesIn(state, "PickupKeyName").at("Text"), "P");
}

TEST_F(HelloWorld, MovingEveryFileOrChangingTheThreadsLeavesTheRunTheSame) {
    const std::vector<Json> before = play(900);
    const std::vector<std::filesystem::path> files(std::filesystem::recursive_directory_iterator(game.path("media")),
                                                   {});
    int count = 0;
    for (const std::filesystem::path& file : files) {
        if (std::filesystem::is_regular_file(file)) {
            game.write("media/z y/" + std::to_string(99 - count++) + '/' + file.filename().string(), readFile(file));
            removeFile(file);
        }
    }
    ASSERT_GT(count, 15);
    EXPECT_EQ(play(900, {"--threads", "1"}), before);
    EXPECT_NE(play(899).back().at("hash"), before.back().at("hash"));
}

TEST_F(HelloWorld, AWindowedRunHasTheStateOfAHeadlessOne) {
    const VirtualDisplay display;
    const Outcome windowed =
        run(display.on(weftCommand(game.path(), {"run", "--input", "demo.input", "--steps", "120", "--trace", "-",
                                                 "--state", "-", "--set", "Window.Size=320, 180"})));
    EXPECT_EQ(windowed.err, "");
    EXPECT_EQ(jsonLines(windowed.out), play(120));
}

TEST_F(HelloWorld, RealKeysPlayItAndClosingTheWindowEndsItCleanly) {
    // Jack starts beside a crate and the Brain stands still, so that nothing depends on the test's timing.
    replaceIn("media/worlds/HelloWorld.xblock", "-400, -180, 0", "-400, 60, 0");
    replaceIn("media/models/Brain.flat", "\"105\"", "\"0\"");
    const VirtualDisplay display;
    Process process(display.on(
        weftCommand(game.path(), {"run", "--trace", "-", "--state", "state.json", "--set", "Window.Size=320, 180"})));
    display.focus("Hello, World!");
    const auto shows = [&process](const char* text) {
        return eventually([&] { return process.out().find(text) != std::string::npos; });
    };
    display.run({"xdotool", "key", "n"});
    ASSERT_TRUE(shows("PickupEntity")) << process.err();
    display.run({"xdotool", "keydown", "Up"});
    ASSERT_TRUE(shows("NorthFence"));
    display.run({"xdotool", "keyup", "Up", "key", "m"});
    ASSERT_TRUE(shows("DropEntity"));
    display.run({"wmctrl", "-c", "Hello, World!"});
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    const Json state = Json::parse(game.read("state.json"));
    EXPECT_EQ(propertiesIn(state, "Jack").at("IsMoving"), false);
    EXPECT_GT(propertiesIn(state, "Crate1").at("Position").at(1), 300);
}

} // namespace weft::testing
