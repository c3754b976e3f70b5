// A whole game, with player's files that are damaged or out of date.
#include "small_game.hpp"

#include <weft/standard/headless_game.hpp>
#include <weft/testing/errors.hpp>

namespace weft::testing {
namespace {

struct PlayersFiles : SmallGame {
    [[nodiscard]] Outcome play(const std::string& more = "") const {
        return run(shell("weft run --headless --steps 2 --user ../player --state - --record ../r.weftrec " + more));
    }
};

TEST_F(PlayersFiles, ASettingThatNamesWhatHasGoneIsAWarningAndTheRunReplays) {
    const std::string usual = play().out;
    for (const std::string lines : {"[Game]\nInitialWorld = urn:Gone", "[Input]\nMaps = urn:Gone",
                                    "[AssetWeb]\nMods = gone", "[Volume]\nMusic = 0,5", "[Game]\nPlugins = gone"}) {
        home.write("player/Config.ini", lines);
        const Outcome outcome = play();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.out, usual);
        EXPECT_THAT(outcome.err,
                    ::testing::AllOf(HasSubstr("player/Config.ini:2: warning: "), Not(HasSubstr("error"))));
        EXPECT_EQ(sh("weft replay ../r.weftrec"), "2 steps match\n") << lines;
        EXPECT_EQ(home.read("player/Config.ini"), lines);
    }
}

TEST_F(PlayersFiles, BindingsThatCannotBeReadAreMovedAsideByTheNextSave) {
    sh("mkdir ../player; truncate -s 300M ../player/Bindings.xml ../player/Config.ini");
    EXPECT_EQ(play("--set Scribe.Writes=JUMP").status, 0);
    EXPECT_EQ(sh("weft replay ../r.weftrec"), "2 steps match\n");
    sh("rm ../player/Bindings.xml; mkdir ../player/Bindings.xml; echo kept > ../player/Bindings.xml/inner");
    EXPECT_EQ(play("--set Scribe.Writes=JUMP").status, 0);
    EXPECT_EQ(sh("stat -c %s ../player/Bindings.xml.old; cat ../player/Bindings.xml.old2/inner"), "314572800\nkept\n");
    EXPECT_THAT(home.read("player/Bindings.xml"), HasSubstr("KEY_Z"));
}

TEST_F(PlayersFiles, ASavedWorldThatDoesNotLoadIsKeptWhenTheGameSavesAgain) {
    for (const std::string bytes : {"<game><entity", "<game weftVersion='99'/>"}) {
        sh("rm -rf ../player");
        home.write("player/save.xblock", bytes);
        const HeadlessGame game(
            GameOptions{.folder = home.path("game"), .playerFolder = home.path("player"), .sink = nullptr});
        EXPECT_THAT(errorOf([&game] { game.world().restore("save.xblock"); }), HasSubstr("was not loaded"));
        EXPECT_THAT(game.faults(), Not(HasSubstr("error:")));
        game.world().save("save.xblock");
        EXPECT_EQ(home.read("player/save.xblock.old"), bytes);
        EXPECT_THAT(home.read("player/save.xblock"), HasSubstr("Jack"));
    }
}

} // namespace
} // namespace weft::testing
