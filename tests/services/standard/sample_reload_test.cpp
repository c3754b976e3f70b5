// The samples are what games are copied from, so they have to survive a reload of their code.
#include <weft/core/files.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/testing/virtual_display.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

#include <csignal>

namespace weft::testing {
namespace {

GameOptions sampleNamed(const std::string& name) {
    return {.folder = WEFT_SOURCE_FOLDER "/samples/" + name, .hostFolder = WEFT_BINARY_FOLDER "/bin"};
}

TEST(SampleReload, AReloadChangesNothingInTheWorld) {
    for (const std::string name : {"chase", "dog", "hello_world", "swarm"}) {
        SCOPED_TRACE(name);
        HeadlessGame game(sampleNamed(name));
        game.play(readFile(WEFT_SOURCE_FOLDER "/samples/" + name + "/demo.input"));
        for (int round = 0; round < 4; ++round) {
            game.step(name == "swarm" ? 2 : 70);
            // A reload halts a tree that uses the plugin's nodes, and a halted node may write. So that is done first.
            const auto tree = game.world().property<AssetId>("Tree");
            std::vector<std::pair<Entity, AssetId>> thinkers;
            game.world().query(tree).each(
                [&](Entity entity, AssetId& urn) { thinkers.emplace_back(entity, std::exchange(urn, {})); });
            game.step();
            const std::string before = game.world().capture(game.world().mainWorld()).xml();
            ASSERT_TRUE(game.host().reloadPlugins({name}));
            EXPECT_EQ(game.world().capture(game.world().mainWorld()).xml(), before);
            for (const auto& [entity, urn] : thinkers) {
                tree.set(entity, urn);
            }
        }
        game.step();
        EXPECT_EQ(game.faults(), "");
    }
}

TEST(SampleReload, AKeyThatIsHeldThroughAReloadGoesOnActing) {
    HeadlessGame reloaded(sampleNamed("chase"));
    HeadlessGame undisturbed(sampleNamed("chase"));
    for (HeadlessGame* game : {&reloaded, &undisturbed}) {
        game->press("KEY_UP");
        game->step(20);
    }
    ASSERT_TRUE(reloaded.host().reloadPlugins({"chase"}));
    reloaded.step(20);
    undisturbed.step(20);
    ASSERT_NE(undisturbed.get<Vec2>("Hero", "Stick"), Vec2(0));
    EXPECT_EQ(reloaded.get<Vec3>("Hero", "Position"), undisturbed.get<Vec3>("Hero", "Position"));
}

TEST(SampleReload, HelloWorldsMenuClosesAndLeavesNoPause) {
    HeadlessGame game(sampleNamed("hello_world"));
    game.press("KEY_ESCAPE");
    game.step(2);
    ASSERT_TRUE(game.host().context().isPaused());
    ASSERT_TRUE(game.host().reloadPlugins({"hello_world"}));
    game.step(2);
    EXPECT_FALSE(game.host().context().isPaused());
    EXPECT_EQ(game.world().worlds().size(), 1);
}

TEST(SampleReload, ARunInAWindowWatchesItsPlugins) {
    const VirtualDisplay display;
    const TemporaryFolder build;
    const std::string library = readFile(WEFT_BINARY_FOLDER "/bin/hello_world.so");
    build.write("hello_world.so", library);
    Process weft(display.on(weftCommand(build.path(), {"-C", WEFT_SOURCE_FOLDER, "run", "--set", "Window.Size=320,180",
                                                       "--set", "Game.Plugins=" + build.path("hello_world.so")})));
    display.focus("Hello, World!");
    const auto says = [&weft](const char* text) {
        return eventually([&] { return weft.err().find(text) != std::string::npos; });
    };
    build.write("hello_world.so", library.substr(0, library.size() / 2));
    EXPECT_TRUE(says("cut short; let its build finish; the old code of hello_world stays")) << weft.err();
    build.write("hello_world.so", library + "rebuilt");
    EXPECT_TRUE(says("note: reloaded hello_world before step")) << weft.err();
    weft.signal(SIGINT);
    EXPECT_EQ(weft.wait().status, 1) << "as after any error in a run";
}

} // namespace
} // namespace weft::testing
