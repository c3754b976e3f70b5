#include <weft/core/files.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

#include <future>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

GameOptions helloWorld(std::vector<std::string> settings = {}) {
    return {.folder = WEFT_SOURCE_FOLDER,
            .settings = std::move(settings),
            .hostFolder = WEFT_BINARY_FOLDER "/bin",
            .sink = nullptr};
}

/// Jack starts at -180, and walks 240 units a second.
float stepsWalked(const HeadlessGame& game) {
    return std::round((game.get<Vec3>("Jack", "Position").y + 180) / 4);
}

std::string stateAfterTheDemo() {
    HeadlessGame game(helloWorld());
    game.play(readFile(WEFT_SOURCE_FOLDER "/samples/hello_world/demo.input"));
    game.step(300);
    return game.host().stateJson() + '\n';
}

TEST(HeadlessGame, TakesItsOptionsInBraces) {
    const TemporaryFolder folder;
    HeadlessGame game({.folder = folder.path()});
    EXPECT_EQ(game.host().context().folder(), HeadlessGame(folder.path()).host().context().folder());
}

TEST(HeadlessGame, GamesOnSeveralThreadsEachEndAsTheCommandDoes) {
    auto other = std::async(std::launch::async, stateAfterTheDemo);
    const std::string state = stateAfterTheDemo();
    EXPECT_EQ(other.get(), state);
    EXPECT_EQ(state, runWeft(WEFT_SOURCE_FOLDER, {"run", "--headless", "--steps", "300", "--state", "-", "--input",
                                                  "samples/hello_world/demo.input"})
                         .out);
}

TEST(HeadlessGame, EachOfSeveralHasItsOwnInput) {
    HeadlessGame walking(helloWorld());
    HeadlessGame standing(helloWorld());
    walking.press("KEY_UP");
    for (int step = 0; step < 10; ++step) {
        walking.step();
        standing.step();
    }
    walking.release("KEY_UP");
    walking.step(5);
    EXPECT_EQ(stepsWalked(walking), 10);
    EXPECT_EQ(stepsWalked(standing), 0);
    EXPECT_EQ(walking.faults(), "");
}

TEST(HeadlessGame, AScriptCountsFromTheNextStep) {
    HeadlessGame game(helloWorld());
    game.step(20);
    game.play("2 down KEY_UP\n9 up KEY_UP");
    game.step(5);
    EXPECT_EQ(stepsWalked(game), 3);
    game.step(10);
    EXPECT_EQ(stepsWalked(game), 7);
}

TEST(HeadlessGame, SteppingEndsWhenTheGameQuits) {
    struct Quitter final : Service {
        explicit Quitter(Context& context) {
            context.addSystem(Phase::Think, [&context] { context.quit(3); });
        }
    };
    HeadlessGame game(helloWorld(), [](Registry& registry) { registry.addService<Quitter>("Quitter"); });
    EXPECT_EQ(game.step(100), 3);
    EXPECT_EQ(game.host().context().step(), 1);
}

TEST(HeadlessGame, AGameThatCannotStartThrowsItsCause) {
    const auto faultWith = [](const char* setting) {
        return errorOf([setting] { const HeadlessGame game(helloWorld({setting})); });
    };
    EXPECT_THAT(faultWith("Game.Plugins=hello_wrold"), HasSubstr("did you mean hello_world?"));
    EXPECT_THAT(faultWith("Game.InitialWorld=urn:emergent-world:HeloWorld"), HasSubstr("did you mean"));
}

TEST(HeadlessGame, AMistakeInATestIsNamed) {
    HeadlessGame game(helloWorld());
    EXPECT_THAT(errorOf([&] { game.press("KEY_UPP"); }), HasSubstr("KEY_UP?"));
    EXPECT_THAT(errorOf([&] { game.play("0 down KEY_UP\n1 dwon KEY_A"); }), HasSubstr("<script>:2: error"));
    EXPECT_THAT(errorOf([&] { return game.entity("Jakc"); }), HasSubstr("did you mean Jack?"));
    EXPECT_THAT(errorOf([&] { return game.get<bool>("Jack", "Position"); }), HasSubstr("Position is a Point3"));
    EXPECT_EQ(game.get<double>("Jack", "WalkSpeed"), 240);
    game.step(3);
    EXPECT_EQ(stepsWalked(game), 0);
}

} // namespace
} // namespace weft::testing
