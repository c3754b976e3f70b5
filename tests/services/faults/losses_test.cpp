// What a command depends on goes away: the reader of its output, or a root.
#include "small_game.hpp"

#include <csignal>

namespace weft::testing {
namespace {

struct Losses : SmallGame {
    /// Runs a command whose stdout is a pipe that nobody reads any more.
    [[nodiscard]] Outcome intoClosedPipe(const std::string& command) const {
        return run(shell("rm -f ../pipe; mkfifo ../pipe; exec 3<>../pipe 4>../pipe 3<&-; " + command + " >&4"));
    }
};

TEST_F(Losses, EveryCommandReportsAClosedPipe) {
    sh("echo '0 down KEY_J' > keys; echo '<model/>' > assets/Spare.flat");
    sh("weft run --headless --steps 2 --input keys --record r.weftrec");
    for (const std::string command :
         {"--help", "--version", "config", "resolve urn:Hero", "show urn:Hero", "check --json", "assets watch",
          "assets scan --forget $(grep Hero assets/asset-ids.tsv | cut -f1)", "input list",
          "input bind Keys JUMP KEY_K", "pack ../a.zip", "new ../pond", "replay r.weftrec",
          "replay r.weftrec --trace -", "replay r.weftrec --to-input -", "run --headless --steps 1 --state -",
          "run --headless --profile -", "run --headless --trajectories -"}) {
        const Outcome outcome = intoClosedPipe("weft " + command);
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_THAT(outcome.err, ::testing::EndsWith("cannot be written: Broken pipe\n")) << command;
    }
}

TEST_F(Losses, AReplayStopsOnceNobodyReadsItsTrace) {
    sh("echo '5 down KEY_J' > keys; weft run --headless --steps 50 --input keys --record r.weftrec");
    EXPECT_THAT(intoClosedPipe("weft replay r.weftrec --trace -").err, HasSubstr("stopped after 6 of 50 steps"));
}

TEST_F(Losses, ATraceThatNobodyReadsEndsTheRunWithItsOtherFilesWhole) {
    sh("echo '5 down KEY_J' > keys");
    const Outcome outcome =
        intoClosedPipe("weft run --headless --input keys --trace - --state s.json --record r.weftrec");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("stdout: error: cannot be written: Broken pipe"));
    EXPECT_THAT(home.read("game/s.json"), ::testing::StartsWith(R"({"step":6,)"));
    EXPECT_EQ(sh("weft replay r.weftrec"), "6 steps match\n");
    EXPECT_EQ(leftovers(), "");
}

TEST_F(Losses, NoFileTakesThePlaceOfAClosedStream) {
    sh("weft run --headless --steps 3 --state s.json 2>&-");
    EXPECT_THAT(home.read("game/s.json"), ::testing::StartsWith(R"({"step":3,)"));
}

TEST_F(Losses, ARootThatIsMissingAtTheStartIsNamedAndNotMade) {
    sh("mv assets ../moved");
    for (const std::string command : {"run --headless --steps 1", "check", "assets scan", "pack a.zip",
                                      "export ../dist", "input bind Keys JUMP KEY_K"}) {
        const Outcome outcome = run(shell("weft " + command));
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_THAT(outcome.err, HasSubstr("Config.ini:2: error: the asset root")) << command;
    }
    EXPECT_EQ(sh("ls . .."), ".:\nConfig.ini\n\n..:\ngame\nmoved\ntmp\n");
}

TEST_F(Losses, TheWatcherOfIdsWaitsForAVanishedRoot) {
    Process watcher(shell("exec weft assets watch"));
    ASSERT_TRUE(says(watcher, "watching"));
    const std::string record = home.read("game/assets/asset-ids.tsv");
    sh("mv assets ../moved");
    ASSERT_TRUE(says(watcher, "is no folder and no zip"));
    EXPECT_EQ(home.read("moved/asset-ids.tsv"), record);
    sh("echo '<model/>' > ../moved/Late.flat; mv -T ../moved assets");
    EXPECT_TRUE(eventually([&] { return watcher.out().ends_with("added Late.flat\n"); }));
}

struct VanishedRoot : Losses, ::testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(VanishedRoot, TheGameGoesOnAndItsRecordingReplays) {
    sh("weft pack ../all.zip; cp -r . ../copy; cp ../all.zip ../copy.zip; echo 400 down KEY_J > ../keys");
    const std::string root = GetParam().first;
    // Slowed, so that there are few steps to replay.
    Process game(shell("exec strace -D -qq -o /dev/null -e trace=read -e inject=read:delay_exit=2000:when=200+ weft "
                       "run --headless --set AssetWeb.Watch=true --record ../r.weftrec --input ../keys --trace - "
                       "--user ../player --set "
                       "Scribe.Writes=farewell --set AssetWeb.Path=" +
                       root));
    // By then the scan that follows the start is over.
    ASSERT_TRUE(eventually([&] { return game.out().ends_with('\n'); }));
    sh(GetParam().second);
    ASSERT_TRUE(says(game, "nothing is reloaded until that root is back"));
    game.signal(SIGINT);
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(split(outcome.err, "\n").size(), 3U) << outcome.err;
    EXPECT_THAT(home.read("player/farewell.xblock"), HasSubstr("Jack"));
    home.write("game/Config.ini", home.read("copy/Config.ini"));
    EXPECT_THAT(sh("cp -r ../copy/. .; cp ../copy.zip ../all.zip; weft replay ../r.weftrec"), HasSubstr("steps match"));
}

INSTANTIATE_TEST_SUITE_P(Of, VanishedRoot,
                         ::testing::Values(std::pair("assets", "mv assets ../moved"),
                                           std::pair("assets", "mv ../game ../moved; rm -r ../moved"),
                                           std::pair("../all.zip", "rm ../all.zip"),
                                           std::pair("../all.zip", "truncate -s 100 ../all.zip")));

} // namespace
} // namespace weft::testing
