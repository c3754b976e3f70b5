// Code runs only from roots that the game names, whatever a recording or the player's settings say.
#include "small_game.hpp"

namespace weft::testing {
namespace {

struct TrustedCode : SmallGame {
    TrustedCode() {
        home.write("stranger/z.py", kScript);
        configure("[AssetWeb]\nPath = assets\n");
    }
    void configure(const std::string& lines) const {
        home.write("game/Config.ini", "[Game]\nInitialWorld = urn:Yard\n" + lines);
    }
    /// All that a command says.
    [[nodiscard]] std::string said(const std::string& arguments) const {
        const Outcome outcome = run(shell("weft " + arguments));
        return outcome.out + outcome.err;
    }
    [[nodiscard]] std::string recordWith(const std::string& options) const {
        return said("run --headless --steps 2 --record ../r.weftrec " + options);
    }

    static constexpr const char* kRan = "THE CODE RAN";
    static constexpr const char* kScript = "import weft\nprint('THE CODE ' + 'RAN')\nclass Z(weft.Behavior): pass\n";
};

TEST_F(TrustedCode, AModThatIsTakenOffTheListStaysOff) {
    home.write("game/mods/winter/z.py", kScript);
    configure("[AssetWeb]\nAllowModScripts = true\nMods = mods/winter\n");
    EXPECT_THAT(recordWith(""), HasSubstr(kRan));
    configure("[AssetWeb]\nAllowModScripts = true\n");
    EXPECT_THAT(said("replay ../r.weftrec"), Not(HasSubstr(kRan)));
    EXPECT_EQ(recordWith(""), "");

    sh("mv mods/winter winter");
    configure("[AssetWeb]\nAllowModScripts = true\nMods = winter\n");
    home.write("player/Config.ini", "[AssetWeb]\nMods =\n");
    EXPECT_EQ(recordWith("--user ../player") + recordWith("--set AssetWeb.Mods="), "");
}

TEST_F(TrustedCode, AModAmongTheGamesFilesIsRefusedAndThePlayersStopsNoGame) {
    home.write("game/winter/z.py", kScript);
    configure("[AssetWeb]\nAllowModScripts = true\n");
    const Outcome refused = run(shell("weft run --headless --steps 1 --set AssetWeb.Mods=winter"));
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.out + refused.err,
                ::testing::AllOf(HasSubstr("error: the mod winter is not used"), Not(HasSubstr(kRan))));
    home.write("player/Config.ini", "[AssetWeb]\nMods = ../game/winter\n");
    const Outcome played = run(shell("weft run --headless --steps 1 --user ../player"));
    EXPECT_EQ(played.status, 0);
    EXPECT_THAT(played.out + played.err,
                ::testing::AllOf(HasSubstr("Config.ini:2: warning: the mod winter is not used"), Not(HasSubstr(kRan))));
}

TEST_F(TrustedCode, AStartListsEachFolderOnceEvenIfItHoldsAScript) {
    const std::string count = "strace -qq -y -o ../calls -e trace=getdents64 weft run --headless --steps 1 >&2; "
                              "grep -c '/assets/deep>.*= 0' ../calls";
    configure("Threads = 1\n[AssetWeb]\nPath = assets\n");
    home.write("game/assets/deep/note.txt", "");
    EXPECT_EQ(sh(count), "1\n");
    home.write("game/assets/deep/z.py", kScript);
    EXPECT_EQ(sh(count), "1\n");
}

TEST_F(TrustedCode, AnImportUsesNeitherTheCurrentFolderNorPythonsVariables) {
    home.write("game/helper.py", kScript);
    home.write("game/assets/own.py", "import weft, helper\nclass Own(weft.Behavior): pass\n");
    const Outcome outcome = run(shell("PYTHONPATH=$PWD weft run --headless --steps 1"));
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("No module named 'helper'"));
}

TEST_F(TrustedCode, ThePlayerListsModsAndTheGameSaysWhetherTheirScriptsRun) {
    for (const char* lines :
         {"Path = ../game/assets\nPath = ../stranger", "Mods = ../stranger\nAllowModScripts = true"}) {
        home.write("player/Config.ini", std::string("[AssetWeb]\n") + lines);
        EXPECT_THAT(recordWith("--user ../player"),
                    ::testing::AllOf(HasSubstr("warning: the player's settings cannot set"), Not(HasSubstr(kRan))));
    }
    configure("[AssetWeb]\nPath = assets\nAllowModScripts = true\n");
    home.write("player/Config.ini", "[AssetWeb]\nMods = ../stranger\nAllowModScripts = false\n");
    EXPECT_THAT(recordWith("--user ../player"), Not(HasSubstr(kRan)));
    home.write("player/Config.ini", "[AssetWeb]\nMods = " + home.path("stranger"));
    EXPECT_THAT(recordWith("--user ../player"), HasSubstr(kRan));
    EXPECT_THAT(said("replay ../r.weftrec"),
                ::testing::AllOf(HasSubstr("the recording sets AssetWeb.Mods"), Not(HasSubstr(kRan))));
}

TEST_F(TrustedCode, NeitherARecordingNorItsInputScriptBringsInARoot) {
    configure("[AssetWeb]\nPath = assets\nPath = $(Content.More)\n[Content]\nMore = assets\n");
    for (const char* options :
         {"--set AssetWeb.Mods=../stranger --set AssetWeb.AllowModScripts=true",
          "--set assetweb.path=assets --set ASSETWEB.PATH=../stranger",
          "--set AssetWeb.Linux.Path=assets --set AssetWeb.Linux.Path=../stranger",
          "--set AssetWeb.Path.=assets --set AssetWeb.Path.=../stranger", "--set Content.More=../stranger"}) {
        SCOPED_TRACE(options);
        ASSERT_THAT(recordWith(options), HasSubstr(kRan));
        for (const char* more : {"", " ../r.weftrec"}) {
            EXPECT_THAT(said(std::string("replay ../r.weftrec") + more),
                        ::testing::AllOf(HasSubstr("if you trust that, add --set AssetWeb."), Not(HasSubstr(kRan))));
        }
        EXPECT_EQ(sh("weft replay ../r.weftrec --to-input -"),
                  "# weft run --headless --steps 2 --set Game.Seed=0 --input FILE\n");
    }
}

TEST_F(TrustedCode, ARecordingCannotAllowTheScriptsOfTheGamesOwnMods) {
    configure("[AssetWeb]\nPath = assets\nMods = ../stranger\n");
    ASSERT_THAT(recordWith("--set AssetWeb.AllowModScripts=yes"), HasSubstr(kRan));
    EXPECT_THAT(said("replay ../r.weftrec"), Not(HasSubstr(kRan)));
}

TEST_F(TrustedCode, ARecordingLoadsNoPluginUnlessTheUserSaysSo) {
    sh("mkdir plugins; cp " WEFT_SCRIBE " plugins/scribe.so");
    for (const std::string plugin : {"scribe", WEFT_SCRIBE}) {
        const std::string option = "--set " + quoteShell("Game.Plugins=" + plugin);
        ASSERT_THAT(recordWith(option), HasSubstr("note: running"));
        EXPECT_THAT(said("replay ../r.weftrec"),
                    ::testing::AllOf(HasSubstr("add " + option + '\n'), Not(HasSubstr("note: running"))));
        EXPECT_EQ(said("replay ../r.weftrec " + option), "2 steps match\nweft: note: running\n");
    }
}

TEST_F(TrustedCode, ARecordingThatOnlyLeavesOutReplaysAsItRan) {
    configure("Plugins = " WEFT_SCRIBE "\n[AssetWeb]\nPath = assets\nMods = ../stranger\nAllowModScripts = true\n");
    for (const std::string option : {"AssetWeb.Mods=", "AssetWeb.AllowModScripts=no", "Game.Plugins="}) {
        const std::string first = recordWith("--set " + option);
        std::string again = said("replay ../r.weftrec");
        ASSERT_THAT(again, HasSubstr("2 steps match\n"));
        EXPECT_EQ(again.erase(again.find("2 steps"), std::string_view("2 steps match\n").size()), first);
        EXPECT_THAT(said("replay ../r.weftrec --to-input -"), HasSubstr("--set " + option));
    }
}

TEST_F(TrustedCode, AScriptReadsTheGamesValueWhereThePlayersIsOfTheWrongType) {
    configure("[AssetWeb]\nPath = assets\n[Farm]\nPace = 2.5\n");
    home.write("player/Config.ini", "[Farm]\nPace = 0,5\nCows = many\n");
    home.write("player/best", "garbage");
    home.write("game/assets/own.py", "import weft\nclass Own(weft.Behavior): pass\n"
                                     "print(weft.config.get('Farm.Pace', 1.0), weft.config.get('Farm.Cows', 3))\n"
                                     "weft.store.mark_damaged('best')\nweft.store.write('best', '0')\n");
    EXPECT_EQ(sh("weft run --headless --steps 1 --user ../player"), "2.5 3\n");
    EXPECT_EQ(home.read("player/best.old"), "garbage");
}

} // namespace
} // namespace weft::testing
