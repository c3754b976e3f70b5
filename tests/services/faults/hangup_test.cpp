// SIGHUP, and the terminal that goes with it.
#include "small_game.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace weft::testing {
namespace {

struct Hangup : SmallGame {
    Hangup() {
        home.write("game/assets/Hero.flat", "<model><mixin name='Placeable'/><behavior name='Hero'/></model>");
        home.write("game/assets/hero.py", "import weft\n"
                                          "class Hero(weft.Behavior):\n"
                                          "    def on_quit(self):\n"
                                          "        print('bye')\n"
                                          "        weft.store.write('save', 'kept')\n");
    }

    static inline const std::string kRun = "weft run --headless --user ../player --state ../state.json";
};

TEST_F(Hangup, EndsARunAsSigtermDoes) {
    for (const std::string more : {"", " --soak --set Soak.SwitchEvery=0"}) {
        Process game(shell("rm -rf ../player ../state.json; exec env --default-signal=HUP " + kRun + more));
        ASSERT_TRUE(says(game, "running"));
        game.signal(SIGHUP);
        EXPECT_EQ(game.wait().status, 0) << game.err();
        EXPECT_EQ(home.read("player/save"), "kept");
        EXPECT_THAT(home.read("state.json"), HasSubstr("Jack"));
    }
}

TEST_F(Hangup, EndsTheWatchingOfAssets) {
    Process watcher(shell("exec env --default-signal=HUP weft assets watch"));
    ASSERT_TRUE(says(watcher, "watching"));
    watcher.signal(SIGHUP);
    EXPECT_EQ(watcher.wait().status, 0);
}

TEST_F(Hangup, AScriptThatPrintsStillSavesWhenItsTerminalHasGone) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    std::array<char, 64> name{};
    ASSERT_TRUE(terminal >= 0 && unlockpt(terminal) == 0 && ptsname_r(terminal, name.data(), name.size()) == 0);
    Process game(shell("exec env --default-signal=HUP " + kRun + " > " + name.data()));
    ASSERT_TRUE(says(game, "running"));
    close(terminal);
    game.signal(SIGHUP);
    EXPECT_EQ(game.wait().status, 0) << game.err();
    EXPECT_EQ(home.read("player/save"), "kept");
}

TEST_F(Hangup, IsIgnoredUnderNohup) {
    home.write("game/assets/hero.py", "import os, signal, weft\n"
                                      "class Hero(weft.Behavior):\n"
                                      "    def on_create(self):\n"
                                      "        os.kill(os.getpid(), signal.SIGHUP)\n");
    EXPECT_THAT(sh("nohup weft run --headless --steps 50 --state -"), ::testing::StartsWith(R"({"step":50,)"));
    EXPECT_THAT(sh("env --default-signal=HUP weft run --headless --steps 50 --state -"),
                ::testing::ContainsRegex(R"(^\{"step":[01],)"));
}

} // namespace
} // namespace weft::testing
