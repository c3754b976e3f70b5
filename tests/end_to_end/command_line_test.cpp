#include <weft/testing/corpus.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

#include <csignal>

namespace weft::testing {

struct CommandLine : ::testing::Test {
    CommandLine() {
        game.write("Config.ini", "[AssetWeb]\nPath = media\n[Game]\nInitialWorld = urn:Town\n");
        game.write("media/Town.xblock",
                   "<game><entity modelName='Mover' name='Ant'>\n<property name='Speed' value='6'/></entity></game>");
    }
    [[nodiscard]] Outcome tool(std::vector<std::string> arguments) const {
        return runWeft(game.path(), std::move(arguments));
    }
    static auto has(const std::string& text) { return ::testing::HasSubstr(text); }

    TemporaryFolder game;
};

TEST_F(CommandLine, WrongUsageIsStatusTwo) {
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{},
                                               {"rnu"},
                                               {"run", "--fast"},
                                               {"run", "--steps", "-1"},
                                               {"run", "--seed", "x"},
                                               {"resolve"},
                                               {"config", "--set", "Game.Name"}}) {
        const Outcome outcome = tool(arguments);
        EXPECT_EQ(outcome.status, 2) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, has("error: "));
    }
    EXPECT_THAT(tool({"rnu"}).err, has("did you mean run?"));
    EXPECT_THAT(tool({"run", "--help"}).out, has("--headless"));
}

TEST_F(CommandLine, ARunWritesItsStateAndNothingElse) {
    const TemporaryFolder elsewhere;
    const Outcome outcome =
        runWeft(elsewhere.path(), {"-C", game.path("media"), "run", "--headless", "--steps", "010", "--set",
                                   "Game.StepRate=20", "--state", "out/state.json", "--screenshot", "view.png"});
    EXPECT_EQ(outcome.out + outcome.err, "");
    const Json state = Json::parse(elsewhere.read("out/state.json"));
    EXPECT_EQ(state.at("step"), 10);
    EXPECT_NEAR(propertiesIn(state, "Ant").at("Position").at(1), 3, 1e-5);
    EXPECT_EQ(Json::parse(runWeft(elsewhere.path(), {"show", "view.png", "--json"}).out).at("counts"),
              Json::parse(R"({"width": 1280, "height": 720})"));
    EXPECT_THAT(listFolder(game.path()), ::testing::ElementsAre("Config.ini", "media"));
    EXPECT_THAT(listFolder(game.path("media")), ::testing::ElementsAre("Town.xblock"));
}

TEST_F(CommandLine, AFaultInTheDataIsStatusOneWithItsPlaceAndKeepsOldOutput) {
    const std::string old = R"({"step":7,"hash":"0123456789abcdef"})";
    game.write("state.json", old);
    game.write("bad.input", "0 down KEY_UP\n1 down KEY_UPP\n");
    game.write("media/Ruin.xblock", "<game>\n<entity modelName='Movr'/></game>");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"--headless", "--world", "urn:Ruin"},
         "media/Ruin.xblock:2: error: there is no model Movr; did you mean Mover?"},
        {{"--headless", "--world", "urn:Twon"}, "did you mean urn:Town?"},
        {{"--headless", "--input", "bad.input"}, "bad.input:2: error: "},
        {{"--headless", "--input", "none.input"}, "none.input: error: "},
        {{"--headless", "--set", "Game.Plugins=absent"}, "there is no plugin absent"},
        {{"--headless", "--trace", "media"}, "Is a directory"},
        {{}, "there is no display; use --headless"}};
    for (auto [arguments, message] : cases) {
        arguments.insert(arguments.begin(), {"run", "--steps", "1", "--state", "state.json"});
        const Outcome outcome = tool(arguments);
        EXPECT_EQ(outcome.status, 1) << message;
        EXPECT_THAT(outcome.err, has(message));
    }
    EXPECT_EQ(game.read("state.json"), old);
    EXPECT_THAT(listFolder(game.path()), ::testing::ElementsAre("Config.ini", "bad.input", "media", "state.json"));
}

TEST_F(CommandLine, CtrlCEndsARunCleanly) {
    game.write("media/Pile.xblock", "<game><entity modelName='Box'/><entity modelName='Box'/></game>");
    game.write("media/Box.flat", "<model><mixin name='Collider'/><property name='ColliderSize' value='1, 1'/></model>");
    Process process(
        weftCommand(game.path(), {"run", "--headless", "--world", "urn:Pile", "--trace", "-", "--state", "-"}));
    ASSERT_TRUE(eventually([&] { return !process.out().empty(); }));
    process.signal(SIGINT);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(jsonLines(outcome.out).back().at("entities").size(), 2);
}

TEST_F(CommandLine, ResolveListsSortedPathsOrSuggests) {
    game.write("media/b/Ant.png", "");
    game.write("media/a/zebra.PNG", "");
    EXPECT_EQ(tool({"resolve", "URN:Image"}).out, "a/zebra.PNG\nb/Ant.png\n");
    EXPECT_EQ(Json::parse(tool({"resolve", "urn:png:ant", "--json"}).out),
              Json::parse(R"([{"path": "b/Ant.png", "name": "Ant", "tags": ["image", "png"], "llid": null}])"));
    const Outcome none = tool({"resolve", "urn:image:zebar"});
    EXPECT_EQ(none.status, 1);
    EXPECT_THAT(none.err, has("did you mean urn:image:zebra?"));
}

TEST_F(CommandLine, ConfigShowsEachValueWithItsOriginAndCatchesMisspellings) {
    game.write("ConfigCommon.ini", "[Game]\nStepRate = 30\n[Window]\nTitel = x\n");
    const Outcome one = tool({"config", "game.steprate"});
    EXPECT_EQ(one.out, "Game.StepRate = 30    ; ConfigCommon.ini:2\n");
    EXPECT_THAT(one.err, ::testing::AllOf(has("ConfigCommon.ini:4: warning"), has("Window.Title")));
    EXPECT_THAT(tool({"config", "--set", "Game.StepRate=5"}).out,
                ::testing::AllOf(has("Game.StepRate = 5 "), has("Game.InitialWorld = urn:Town    ; Config.ini:4")));
    EXPECT_EQ(tool({"config", "Game.StepRat"}).status, 1);
}

TEST_F(CommandLine, AConfigurationFromWindowsWorksWithANote) {
    game.write("Bin/Config.ini", "[AssetWeb.Win32]\r\nPath=$(SourceBaseDir)\\..\\Media\r\n");
    const Outcome outcome = tool({"-C", "Bin", "resolve", "urn:Town"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "Town.xblock\n");
    EXPECT_THAT(outcome.err, has("Config.ini:2: note: "));
}

TEST_F(CommandLine, ShowCountsRealWorldsWhoseModelsAreAbsent) {
    WEFT_REQUIRE_CORPUS();
    int worlds = 0;
    for (const auto& [file, facts] : corpusFacts()) {
        if (file.ends_with(".xblock")) {
            ++worlds;
            const Outcome outcome = tool({"show", corpusFolder() + '/' + file, "--json"});
            EXPECT_EQ(outcome.err, "");
            for (const char* fact : {"entities", "properties", "distinct_urns"}) {
                EXPECT_EQ(Json::parse(outcome.out).at("counts").at(fact).dump(), facts.at(fact)) << file;
            }
        }
    }
    EXPECT_GT(worlds, 0);
}

TEST_F(CommandLine, CheckFailsOnErrorsAndIfStrictOnWarningsAndSpeaksJson) {
    EXPECT_EQ(tool({"check"}).status, 0);
    EXPECT_THAT(tool({"check", "--strict"}).err, has("weft assets scan"));
    EXPECT_EQ(tool({"check", "--strict"}).status, 1);
    game.write("media/Spare.flat", "<model>\n<mixin name='Movr'/></model>");
    EXPECT_EQ(tool({"assets", "scan"}).status, 0);
    const Outcome outcome = tool({"check", "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(Json::parse(outcome.out),
              Json::parse(R"({"diagnostics": [{"severity": "error", "file": "media/Spare.flat", "line": 2,
        "message": "there is no model Movr", "hint": "did you mean Mover?"}], "unused": ["Spare.flat"], "fixed": []})"));
}

TEST_F(CommandLine, CheckFixRewritesReferencesToARenamedAsset) {
    EXPECT_EQ(tool({"assets", "scan"}).status, 0);
    game.write("media/City.xblock", game.read("media/Town.xblock"));
    removeFile(game.path("media/Town.xblock"));
    EXPECT_THAT(tool({"check"}).err, has("Config.ini:4: warning: "));
    const Outcome fixed = tool({"check", "--fix"});
    EXPECT_EQ(fixed.status, 0);
    EXPECT_EQ(fixed.out, "Config.ini:4: urn:Town is now urn:City\n");
    EXPECT_EQ(game.read("Config.ini"), "[AssetWeb]\nPath = media\n[Game]\nInitialWorld = urn:City\n");
}

} // namespace weft::testing
