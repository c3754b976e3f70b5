// The samples that have scripts. What is expected comes from their rules.
#include "script_game.hpp"

#include <weft/core/files.hpp>
#include <weft/crowd/crowd.hpp>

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

TEST(Asteroids, ANewWaveKeepsClearOfTheShipAndTenThousandPointsBringALife) {
    Belt belt;
    belt.game.step();
    belt.game.world().set(belt.game.entity("Game"), "Score", 9950U);
    belt.game.world().teleport(belt.game.entity("Ship"), {320, -50, 0});
    belt.keepOneRock({320, 150, 0}, 1);
    belt.fire();
    EXPECT_EQ(belt.count("Lives"), 4);
    EXPECT_EQ(belt.all("Life").size(), 4);
    for (int step = 0; step < 300 && belt.count("Wave") < 2; ++step) {
        belt.game.step();
    }
    ASSERT_EQ(belt.all("Rock").size(), 5);
    for (const Entity rock : belt.all("Rock")) {
        EXPECT_GT(glm::distance(belt.game.world().placement(rock).position, Vec3(320, -50, 0)), 280);
    }
}

TEST(Asteroids, APauseHoldsTheRocksAndTheBestScoreOutlastsAClosedWindow) {
    Belt belt;
    belt.game.play("5 down KEY_P\n6 up KEY_P\n30 down KEY_P");
    belt.game.step(10);
    const auto place = [&belt] { return belt.game.world().placement(belt.all("Rock").at(0)).position; };
    const Vec3 held = place();
    belt.game.step(20);
    EXPECT_EQ(place(), held);
    EXPECT_TRUE(belt.game.get<bool>("Pause", "IsVisible"));
    belt.game.step(2);
    EXPECT_NE(place(), held);

    const TemporaryFolder player;
    const Outcome outcome = runWeft(kAsteroids, {"run", "--headless", "--steps", "200", "--input", "demo.input",
                                                 "--state", "-", "--user", player.path()});
    const int score = propertiesIn(jsonLines(outcome.out).at(0), "Game").at("Score");
    EXPECT_GT(score, 0);
    EXPECT_EQ(player.read("best.txt"), std::to_string(score));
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

TEST(ScriptManual, ItsExamplesRun) {
    const std::string page = readFile(WEFT_SOURCE_FOLDER "/docs/scripts.md");
    const auto blocksOf = [&page](const std::string& language) {
        const std::string opening = "```" + language + '\n';
        std::string text;
        for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
            at += opening.size();
            text += page.substr(at, page.find("```", at) - at);
        }
        return text;
    };
    ScriptGame rig;
    rig.folder.write("manual.py", blocksOf("python"));
    rig.folder.write("Mine.flat", blocksOf("xml"));
    rig.behavior("Dog", "def on_event(self, event): note(weft.step(), event.name, event.values)");
    rig.folder.write("Mind.btree",
                     "<root BTCPP_format='4'><BehaviorTree ID='Main'><Bark at='Dog'/></BehaviorTree></root>");
    rig.folder.write("Sky.steering", "<Steering><Module Type='Wind' Strength='40'/></Steering>");
    rig.model("Walker", "<mixin name='Dog'/><mixin name='Collider'/><property name='ColliderSize' value='9, 9'/>"
                        "<mixin name='Thinker'/><property name='Tree' value='urn:Mind'/>");
    rig.level("Main", "<entity modelName='Mine'/><entity modelName='Walker' name='Dog'/>"
                      "<entity modelName='AgentGroup' name='Flock'><property name='Count' value='1'/>"
                      "<property name='Steering' value='urn:Sky'/></entity>");
    HeadlessGame& game = rig.start();
    game.step(36);
    EXPECT_EQ(rig.faults(), "");
    EXPECT_EQ(rig.notes(), "0 Startle {'word': 'Woof'};20 Startle {'word': 'Woof'};30 Hurt {'amount': 3};");
    EXPECT_NEAR(game.service<Crowd>().group(game.entity("Flock")).get(0).velocity.x, 40 * 0.6, 0.01);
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
