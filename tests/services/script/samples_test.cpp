// The samples that have scripts. What is expected comes from their rules.
#include "script_game.hpp"

#include <weft/core/files.hpp>

namespace weft::testing {
namespace {

const std::string kAsteroids = WEFT_SOURCE_FOLDER "/samples/asteroids";

struct Belt {
    [[nodiscard]] std::vector<Entity> all(const std::string& model) const {
        return game.world().query().where(game.world().ofModel(model)).entities();
    }
    [[nodiscard]] std::uint32_t count(const std::string& property) const {
        return game.get<std::uint32_t>("Game", property);
    }
    /// Leaves one rock, at rest, in the line of fire or on the ship.
    Entity keepOneRock(Vec3 position, std::uint32_t tier) {
        const std::vector<Entity> rocks = all("Rock");
        std::ranges::for_each(rocks, [this](Entity rock) { game.world().destroy(rock); });
        return game.world().spawn("Rock", {{"Position", position}, {"Tier", tier}});
    }
    void fire() {
        game.play("0 down KEY_SPACE\n1 up KEY_SPACE");
        game.step(20);
    }

    HeadlessGame game{kAsteroids};
};

} // namespace

TEST(Asteroids, IsPythonAndDataAloneInUnder200Lines) {
    EXPECT_EQ(listFolder(kAsteroids + "/assets/scripts"), std::vector<std::string>{"asteroids.py"});
    EXPECT_LT(countOf("\n", readFile(kAsteroids + "/assets/scripts/asteroids.py")), 200);
    EXPECT_THAT(readFile(kAsteroids + "/Config.ini"), Not(HasSubstr("Plugins")));
}

TEST(Asteroids, AShotSplitsARockAndScoresAndTheLastOneBringsTheNextWave) {
    Belt belt;
    belt.game.step();
    EXPECT_EQ(belt.all("Rock").size(), 4);
    belt.keepOneRock({0, 200, 0}, 3);
    belt.fire();
    EXPECT_EQ(belt.all("Rock").size(), 2);
    EXPECT_EQ(belt.all("Bolt").size(), 0);
    EXPECT_EQ(belt.game.get<std::string>("Score", "Text"), "00020");
    belt.keepOneRock({0, 200, 0}, 1);
    belt.fire();
    EXPECT_EQ(belt.count("Score"), 120);
    EXPECT_EQ(belt.all("Rock").size(), 0);
    belt.game.step(180);
    EXPECT_EQ(belt.count("Wave"), 2);
    EXPECT_EQ(belt.all("Rock").size(), 5);
    EXPECT_EQ(belt.game.faults(), "");
}

TEST(Asteroids, ThreeWrecksEndTheGameAndReturnStartsItAgainWithTheBestScore) {
    Belt belt;
    belt.game.step();
    belt.keepOneRock({0, 200, 0}, 2);
    belt.fire();
    belt.keepOneRock({0, 0, 0}, 3);
    belt.game.play("0 down KEY_RETURN\n1 up KEY_RETURN");
    belt.game.step(150);
    EXPECT_EQ(belt.count("Lives"), 3) << "the shield lasts for three seconds";
    belt.game.step(30);
    EXPECT_EQ(belt.count("Lives"), 2);
    belt.game.step(700);
    EXPECT_EQ(belt.count("Lives"), 0);
    EXPECT_EQ(belt.game.get<std::string>("Ending", "Text"), "GAME OVER");
    EXPECT_EQ(belt.all("Ship").size(), 0);

    belt.game.press("KEY_RETURN");
    belt.game.step(2);
    EXPECT_EQ(belt.count("Lives"), 3);
    EXPECT_EQ(belt.game.get<std::string>("Score", "Text"), "00000");
    EXPECT_EQ(belt.game.get<std::string>("Best", "Text"), "BEST 00050");
    EXPECT_EQ(belt.all("Ship").size(), 1);
    EXPECT_EQ(belt.all("Rock").size(), 4);
    EXPECT_EQ(belt.game.faults(), "");
}

TEST(Asteroids, TheShipTurnsFliesAndWrapsRoundTheView) {
    Belt belt;
    belt.game.step();
    belt.keepOneRock({0, 300, 0}, 1);
    belt.game.world().set(belt.game.entity("Ship"), "TurnSpeed", 180);
    belt.game.play("0 down KEY_RIGHT\n30 up KEY_RIGHT\n30 down KEY_UP");
    belt.game.step(120);
    EXPECT_NEAR(belt.game.get<Vec3>("Ship", "Rotation").z, -90, 0.01);
    EXPECT_GT(belt.game.get<Vec3>("Ship", "Position").x, 200);
    belt.game.step(90);
    EXPECT_LT(belt.game.get<Vec3>("Ship", "Position").x, -200);
}

TEST(Asteroids, ItsDemoScoresAndRepeatsBitForBit) {
    const auto play = [](const std::string& threads) {
        return runWeft(kAsteroids, {"run", "--headless", "--steps", "900", "--input", "demo.input", "--state", "-",
                                    "--threads", threads});
    };
    const Outcome outcome = play("1");
    EXPECT_EQ(outcome.err, "");
    EXPECT_GT(propertiesIn(jsonLines(outcome.out).at(0), "Game").at("Score"), 200);
    EXPECT_EQ(play("2").out, outcome.out);
}

TEST(JackScript, IsWhatPicksUpWhenTheCppServiceSendsTheEvent) {
    const auto printed = [](const std::string& moreRoots) {
        const Outcome outcome = runWeft(
            WEFT_SOURCE_FOLDER, {"run", "--headless", "--steps", "900", "--input", "samples/hello_world/demo.input",
                                 "--set", "AssetWeb.Path=media", "--set", "AssetWeb.Path=" + moreRoots});
        return outcome.out + outcome.err;
    };
    const TemporaryFolder root;
    EXPECT_EQ(printed(root.path()), "");
    root.write("Jack.py", "import weft\nclass Jack(weft.Behavior):\n"
                          "    def on_event(self, event): print(event.name, event.sender, self.entity.Carried)");
    EXPECT_THAT(printed(root.path()), ::testing::StartsWith("PickupEntity None None\nDropEntity None None\n"));
}

} // namespace weft::testing
