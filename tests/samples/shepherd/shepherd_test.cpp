#include "autopilot.hpp"

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

class Session : public HeadlessGame {
public:
    explicit Session(const std::string& map, const std::string& playerFolder = {})
        : HeadlessGame([&] {
              GameOptions options = shepherdOn(map);
              options.playerFolder = playerFolder;
              options.sink = {};
              return options;
          }()) {
        step(3);
    }

    void tap(std::string_view control, int times = 1) {
        for (; times > 0; --times) {
            press(control);
            step(2);
            release(control);
            step(2);
        }
    }
    /// Steps until a condition holds, for so many seconds at most.
    [[nodiscard]] bool waitFor(int seconds, const std::function<bool()>& condition) {
        for (int left = seconds * 60; left > 0 && !condition(); --left) {
            step();
        }
        return condition();
    }
    void set(std::string_view name, std::string_view property, const Value& value) const {
        world().set(entity(name), property, value);
    }
    void place(std::string_view name, Vec2 at) const { world().teleport(entity(name), {at, 0}); }

    [[nodiscard]] Json screens() { return Json::parse(host().stateJson()).at("services").at("Screens"); }
    [[nodiscard]] std::string screen() { return screens().at("screen"); }
    [[nodiscard]] std::string outcome() const { return get<std::string>("Level", "Outcome"); }
    [[nodiscard]] Vec2 at(std::string_view name) const { return get<Vec3>(name, "Position"); }
    [[nodiscard]] const Agents& sheep() const { return service<Crowd>().group(entity("Flock")).agents(); }
};

class EachLevel : public ::testing::TestWithParam<std::string> {};

TEST_P(EachLevel, IsWonByItsRecording) {
    const Outcome outcome =
        runWeft(WEFT_SOURCE_FOLDER "/samples/shepherd",
                {"replay", WEFT_SOURCE_FOLDER "/tests/golden/shepherd-" + GetParam() + ".weftrec", "--state", "-"});
    ASSERT_EQ(outcome.status, 0) << outcome.err << "If the run was meant to change, renew it with ./dev golden";
    ASSERT_EQ(outcome.err, "") << "Its hashes must be compared, so a new release renews it with ./dev golden";
    const Json level = propertiesIn(Json::parse(split(outcome.out, "\n").front()), "Level");
    EXPECT_EQ(level.at("Outcome"), "won");
    EXPECT_GE(level.at("Penned"), level.at("Goal"));
    EXPECT_GE(level.at("Goal"), 150);
}

TEST_P(EachLevel, IsLostToTheWolvesByADogThatDoesNothing) {
    Session game(GetParam());
    game.place("Dog", game.at("Pen"));
    const std::size_t flock = game.sheep().size();
    ASSERT_TRUE(game.waitFor(300, [&] { return !game.outcome().empty(); }));
    EXPECT_EQ(game.outcome(), "raided");
    EXPECT_LE(game.sheep().size(), flock - 3);
    for (std::size_t index = 0; index < game.sheep().size(); ++index) {
        EXPECT_TRUE(game.service<Collision>().at(game.sheep().positions()[index], {.onlySolids = true}).empty());
    }
    game.step(120);
    EXPECT_EQ(game.screen(), "result");
    game.tap("KEY_RETURN");
    EXPECT_EQ(game.outcome(), "");
    EXPECT_EQ(game.sheep().size(), flock);
    EXPECT_EQ(game.faults(), "");
}

INSTANTIATE_TEST_SUITE_P(Levels, EachLevel, ::testing::Values("meadow", "ford", "crag"),
                         [](const auto& map) { return map.param; });

TEST(Shepherd, TimeRunsOutButNotInAPause) {
    Session game("meadow");
    game.set("Level", "Seconds", 1);
    game.tap("GP_BUTTON_START");
    const Vec3 first = game.sheep().positions()[game.sheep().byId()[0]];
    game.step(120);
    EXPECT_EQ(game.screen(), "paused");
    EXPECT_EQ(game.outcome(), "");
    EXPECT_EQ(game.sheep().positions()[game.sheep().byId()[0]], first);
    game.tap("GP_BUTTON_START");
    game.step(60);
    EXPECT_EQ(game.outcome(), "late");
    EXPECT_EQ(game.screens().at("stars"), Json({0, 0, 0}));
}

TEST(Shepherd, AFlockThatIsLeftAloneGrazesWhereItIs) {
    Session game("meadow");
    game.world().destroy(game.entity("Wolf"));
    game.place("Dog", game.at("Pen"));
    const auto middle = [&game] {
        Vec2 sum(0);
        for (std::size_t index = 0; index < game.sheep().size(); ++index) {
            sum += Vec2(game.sheep().positions()[index]);
        }
        return sum / static_cast<float>(game.sheep().size());
    };
    const Vec2 start = middle();
    game.step(900);
    EXPECT_LT(glm::distance(middle(), start), 64);
}

TEST(Shepherd, AWolfStalksRoundTheWallBeforeItsDen) {
    Session game("meadow");
    game.place("Dog", game.at("Pen"));
    const Vec2 den = game.at("Wolf");
    const auto isWalled = [&game](Vec2 from, Vec2 to) {
        return game.service<Collision>().raycast(from, to, {.onlySolids = true}).has_value();
    };
    Vec2 last = den;
    ASSERT_TRUE(game.waitFor(30, [&] {
        EXPECT_FALSE(isWalled(last, game.at("Wolf")));
        last = game.at("Wolf");
        return game.get<std::string>("Wolf", "Mood") == "crouching";
    }));
    EXPECT_TRUE(isWalled(den, game.get<Vec2>("Wolf", "PreyAt")));
    EXPECT_LT(glm::distance(last, game.get<Vec2>("Wolf", "PreyAt")), 220);
}

TEST(Shepherd, ABarkMakesAWolfDropItsSheep) {
    Session game("meadow");
    game.place("Dog", game.at("Pen"));
    const std::size_t flock = game.sheep().size();
    ASSERT_TRUE(game.waitFor(60, [&] { return game.get<std::string>("Wolf", "Mood") == "carrying"; }));
    game.step(30);
    EXPECT_EQ(game.sheep().size(), flock - 1);
    game.place("Dog", game.at("Wolf") + Vec2(0, 200));
    game.tap("KEY_SPACE");
    game.step(30);
    EXPECT_EQ(game.get<std::string>("Wolf", "Mood"), "fleeing");
    EXPECT_EQ(game.sheep().size(), flock);
    EXPECT_TRUE(game.waitFor(20, [&] { return game.get<std::string>("Wolf", "Mood") == "hiding"; }));
    EXPECT_EQ(game.get<std::uint32_t>("Level", "Taken"), 0);
}

TEST(Shepherd, AGateStopsTheDogUntilItBarksAndALeapClearsInnerWalls) {
    Session game("meadow");
    const Vec2 gate = game.at("Gate");
    game.place("Dog", gate - Vec2(100, 0));
    game.press("KEY_D");
    game.step(60);
    EXPECT_LT(game.at("Dog").x, gate.x);
    game.tap("KEY_SPACE");
    game.step(40);
    EXPECT_GT(game.at("Dog").x, gate.x + 100);

    game.place("Dog", gate + Vec2(-100, -340));
    game.tap("KEY_LSHIFT");
    game.step(40);
    EXPECT_GT(game.at("Dog").x, gate.x + 100);
    game.press("KEY_LSHIFT");
    game.step(400);
    EXPECT_TRUE(shepherd::boxOf(Actor::named(game.world(), "Level")).contains(game.at("Dog")));
}

TEST(Shepherd, AWinOpensTheNextLevelInALaterRunAndADamagedSaveIsKept) {
    const TemporaryFolder user;
    user.write("Progress.ini", "[meadow]\nStars = many\n");
    {
        Session game("title", user.path());
        EXPECT_THAT(game.faults(), HasSubstr("Progress.ini:2: warning"));
        game.tap("KEY_DOWN");
        EXPECT_EQ(game.screens().at("selected"), 3) << "the locked levels are skipped";
        game.tap("KEY_UP");
        game.tap("KEY_RETURN");
        game.set("Level", "Goal", 0);
        game.set("Level", "Taken", 1);
        game.step(3);
    }
    EXPECT_THAT(user.read("Progress.ini.old"), HasSubstr("many"));
    Session game("title", user.path());
    EXPECT_EQ(game.screens().at("stars"), Json({2, 0, 0}));
    game.tap("GP_BUTTON_RDOWN");
    EXPECT_EQ(game.get<std::string>("Level", "Title"), "Miller's Ford");
    EXPECT_EQ(game.faults(), "");
}

TEST(Shepherd, OptionsRebindBySwappingAndAreSaved) {
    const TemporaryFolder user;
    {
        Session game("meadow", user.path());
        game.tap("KEY_ESCAPE");
        game.tap("KEY_DOWN", 2);
        game.tap("KEY_RETURN");
        game.tap("KEY_LEFT", 2);
        game.tap("KEY_DOWN", 7);
        game.tap("KEY_RETURN");
        game.tap("KEY_W");
        game.tap("KEY_ESCAPE", 2);
        EXPECT_EQ(game.screen(), "playing");
    }
    Session game("meadow", user.path());
    EXPECT_EQ(game.host().context().config().get("Volume.Music"), "0.5");
    const Vec2 start = game.at("Dog");
    game.tap("KEY_W");
    EXPECT_GT(game.get<float>("Dog", "BarkWait"), 0);
    EXPECT_EQ(game.at("Dog"), start);
    game.tap("KEY_SPACE");
    EXPECT_GT(game.at("Dog").y, start.y);
}

TEST(Shepherd, TheMouseWorksAMenuAndLosingThePadOrTheFocusPauses) {
    Session game("title");
    game.play("0 move 640 380");
    game.tap("MOUSE_BUTTON_LEFT");
    for (const char* loss : {"0 unplug", "0 blur"}) {
        EXPECT_EQ(game.screen(), "playing");
        game.play("0 plug");
        game.play(loss);
        game.step(2);
        EXPECT_EQ(game.screen(), "paused") << loss;
        game.tap("KEY_ESCAPE");
    }
}

} // namespace
} // namespace weft::testing
