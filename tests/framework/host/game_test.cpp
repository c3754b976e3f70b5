#include "test_game.hpp"

namespace weft::testing {
namespace {

using Opening = TestGame;

TEST_F(Opening, TheGameIsTheNearestFolderAtOrAboveWithAConfigFile) {
    folder.write("inner/config.INI", "[Game]\nStepRate = 30");
    folder.write("inner/media/a.png", "");
    options.folder = folder.path("inner/media");
    EXPECT_EQ(game().folder(), realPath(folder.path("inner")));
    EXPECT_EQ(game().config().get("Game.StepRate"), "30");
}

TEST_F(Opening, WithNoConfigFileTheFolderItselfHasTheBuiltInSettings) {
    const TemporaryFolder plain;
    plain.write("cost $(5)/a.png", "");
    options.folder = plain.path("cost $(5)");
    EXPECT_EQ(game().folder(), realPath(options.folder));
    EXPECT_EQ(game().config().get("Game.StepRate"), "60");
    EXPECT_EQ(game().config().get("Game.Name"), "cost $(5)");
}

TEST_F(Opening, AMissingFolderIsNamed) {
    options.folder = folder.path("none");
    EXPECT_THAT(errorOf([this] { game(); }), HasSubstr("none: error: there is no such folder"));
}

TEST_F(Opening, LaterWinsFromCommonToConfigToThePlayersFileToSet) {
    folder.write("ConfigCommon.ini", "[L]\na = common\nb = common\nc = common\nd = common");
    folder.write("Config.ini", "[L]\nb = config\nc = config\nd = config");
    folder.write("user/Config.ini", "[L]\nc = player\nd = player");
    options.playerFolder = folder.path("user");
    options.settings = {"L.d=set", "L.all=$(a) $(b) $(c) $(d)"};
    EXPECT_EQ(game().config().get("L.all"), "common config player set");
}

TEST_F(Opening, FaultySettingsAreAllReportedAndNoServiceStarts) {
    folder.write("Config.ini", "[Config]\nVersion = 2\n[Game]\nStepRate = 0\nSeed = lucky\nThreds = 2");
    addService("A");
    EXPECT_THAT(startFault(), HasSubstr("cannot start until its settings"));
    EXPECT_THAT(report(), HasSubstr("Config.ini:2: error: Config.Version must be 1, not \"2\""));
    EXPECT_THAT(report(), HasSubstr("Config.ini:4: error: Game.StepRate must be from 1 to 10000"));
    EXPECT_THAT(report(), HasSubstr("Config.ini:5: error: Game.Seed must be a whole number"));
    EXPECT_THAT(report(), HasSubstr("did you mean Game.Threads?"));
    EXPECT_EQ(log, "");
}

TEST_F(Opening, TheKeysOfAPluginAddedLaterAreCheckedBeforeItStarts) {
    folder.write("Config.ini", "[Late]\nCount = many");
    host().start();
    game().diagnostics().error({}, "an earlier fault of the run");
    EXPECT_EQ(startFault(), "");
    game().addPlugin("late", [](Registry& registry) { registry.add(ConfigKey{"Late.Count", ValueType::UInt32, "1"}); });
    EXPECT_THAT(startFault(), HasSubstr("cannot start"));
    EXPECT_THAT(report(), HasSubstr("Config.ini:2: error: Late.Count must be"));
}

TEST_F(Opening, APluginThatRepeatsANameIsRefusedWholeAndBothAreNamed) {
    game().addPlugin("first", [](Registry& registry) { registry.add(ConfigKey{"A.k"}); });
    const auto second = [](Registry& registry) {
        registry.add(ConfigKey{"A.other"});
        registry.add(ConfigKey{"A.k"});
    };
    EXPECT_EQ(errorOf([&] { game().addPlugin("second", second); }),
              "weft: error: the plugin second failed to register: the configuration key A.k is already registered, by "
              "the plugin first");
    EXPECT_THAT(errorOf([&] { game().addPlugin("first", second); }), HasSubstr("already a plugin first"));
    EXPECT_THAT(game().registry().names<ConfigKey>(), ElementsAre("A.k"));
    EXPECT_THAT(game().plugins(), ElementsAre("first"));
}

} // namespace
} // namespace weft::testing
