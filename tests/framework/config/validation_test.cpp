#include "settings.hpp"

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

class DeclaredSettings : public Settings {
protected:
    DeclaredSettings() {
        config.declare({.name = "Game.StepRate", .type = ValueType::Float64, .fallback = "60", .min = 1, .max = 100});
        config.declare({.name = "Game.Sizes", .type = ValueType::Point2, .isList = true, .min = 1});
    }
};

TEST_F(DeclaredSettings, GoodSettingsAndAGamesOwnSectionsPassInSilence) {
    add("[Game]\nStepRate = $(base)\nbase = 100\nSizes = 1, 2\nSizes = 3, 4\n[Farm]\nCows = 3");
    EXPECT_EQ(validated(), "");
}

TEST_F(DeclaredSettings, AMisspeltOrMisplacedKeyGetsASuggestion) {
    add("StepRate = 1\n[Game]\nStpRate = 1\n[Gmae]\nStepRate = 1\n[Game.Linx]\nStepRate = 1");
    const std::string report = validated();
    for (const char* place :
         {"1: warning: nothing declares the setting StepRate", "3: warning: nothing declares the setting Game.StpRate",
          "5: warning: nothing declares the setting Gmae.StepRate",
          "7: warning: nothing declares the setting Game.Linx.StepRate"}) {
        EXPECT_THAT(report, HasSubstr(std::string(place) + "; did you mean Game.StepRate?\n"));
    }
}

TEST_F(DeclaredSettings, AnOverrideOfAnUndeclaredKeyIsPointedOut) {
    config.addOverride("Farm.Cows=3");
    EXPECT_EQ(validated(), "--set: warning: nothing declares the setting Farm.Cows\n");
}

TEST_F(DeclaredSettings, AnOverrideOfAGamesOwnKeyPassesInSilence) {
    add("[Farm]\nCows = 2");
    config.addOverride("farm.cows=3");
    EXPECT_EQ(validated(), "");
}

TEST_F(DeclaredSettings, OnePassReportsEveryValueThatDoesNotSuitItsKey) {
    add("[Game]\nStepRate = 101\nSizes = big\nSizes = 1, 0\noops");
    const std::string report = validated();
    EXPECT_THAT(report, HasSubstr(":2: error: Game.StepRate must be from 1 to 100, not \"101\""));
    EXPECT_THAT(report, HasSubstr(":3: error: Game.Sizes must be two numbers"));
    EXPECT_THAT(report, HasSubstr(":4: error: Game.Sizes must be at least 1 in each part, not \"1, 0\""));
    EXPECT_THAT(report, HasSubstr(":5: error: cannot read \"oops\""));
}

TEST_F(DeclaredSettings, AKeyMayBringItsOwnCheck) {
    const auto check = [](std::string_view text) -> std::string { return text == "easy" ? "" : "easy"; };
    config.declare({.name = "Game.Mode", .fallback = "easy", .check = check});
    EXPECT_EQ(validated(), "");
    add("[Game]\nMode = hard");
    EXPECT_EQ(validated(), "/game/Config.ini:2: error: Game.Mode must be easy, not \"hard\"\n");
}

TEST_F(DeclaredSettings, ARepeatedSingleKeyWarnsAndTheLastIsUsed) {
    add("[Game]\nStepRate = 30\nStepRate = 50");
    EXPECT_THAT(validated(), HasSubstr(":3: warning: Game.StepRate takes one value, and line 2 set it already"));
    ASSERT_EQ(config.effective("Game.StepRate").size(), 1U);
    EXPECT_EQ(config.get<double>("Game.StepRate"), 50);
}

TEST_F(DeclaredSettings, ARefusedChangeKeepsTheOldValue) {
    EXPECT_THAT(errorOf([this] { config.set("game.steprate", "0"); }), HasSubstr("must be from 1 to 100"));
    EXPECT_EQ(config.get<double>("Game.StepRate"), 60);
    config.undeclare("GAME.StepRate");
    EXPECT_FALSE(config.has("Game.StepRate"));
}

} // namespace
} // namespace weft::testing
