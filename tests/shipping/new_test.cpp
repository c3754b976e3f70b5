#include "workshop.hpp"

namespace weft::testing {

using New = Workshop;

TEST_F(New, ItsPrintedCommandsBuildAGameWhoseTestPassesInAFolderOfAnyName) {
    const std::string name = "Zoë's 池, $HOME & (2)";
    // Through a link, as from ~/.local/bin.
    sh("mkdir links; ln -s \"$BUILD/bin/weft\" links/");
    weftFolder = home.path("links");
    const std::string advice = sh(R"(weft new "$1")", {name});
    ASSERT_THAT(advice, ::testing::EndsWith("  weft run\n"));
    const std::string commands = advice.substr(advice.find("  cd "), advice.rfind("  weft") - advice.find("  cd "));
    EXPECT_THAT(sh(commands + "ctest --test-dir build -V"), HasSubstr("passed: the duck swam to the bread"));

    EXPECT_THAT(home.read(name + "/build/compile_commands.json"),
                ::testing::AllOf(HasSubstr("-ffp-contract=off"), HasSubstr(" -O1 ")));
    EXPECT_EQ(sh(R"(weft -C "$1" check --strict --unused 2>&1)", {name}), "");
    EXPECT_THAT(sh(R"(cd "$1"; git init -q; git status --porcelain)", {name}), Not(HasSubstr("build")));
}

TEST_F(New, ItsTestFailsWhenTheGameIsBroken) {
    newBuiltGame();
    sh("pond/tests/play.sh; sed -i s/KEY_RIGHT/KEY_L/ pond/assets/input/Controls.actionmap");
    EXPECT_THAT(failureOf("pond/tests/play.sh >&2"), HasSubstr("the duck did not eat"));
}

TEST_F(New, TheFishScoreWhileTheDuckRestsAndRipplesGoAgain) {
    newBuiltGame();
    const Json state = Json::parse(sh("weft -C pond run --headless --steps 3600 --state -"));
    EXPECT_GE(propertiesIn(state, "FishScore").at("Score"), 8);
    EXPECT_LE(state.at("entities").size(), 14U);
    EXPECT_EQ(scoreOf("weft -C pond run"), 1);
}

TEST_F(New, TheFoldersNameBecomesTheGamesNameAsText) {
    const std::vector<std::pair<std::string, std::string>> names{{"say \"hi\" ; $(Game.Seed) # {}", ""},
                                                                 {"\"quoted\"", ""},
                                                                 {"-dash", ""},
                                                                 {"بركة", ""},
                                                                 {"two\nlines", "two lines"},
                                                                 {"caf\xE9", "caf\uFFFD"},
                                                                 {"  ", "Game"}};
    for (const auto& [folder, name] : names) {
        newBuiltGame(folder);
        sh(R"(mv -- "$1" renamed)", {folder});
        EXPECT_THAT(sh("weft -C renamed config Game.Name; rm -r renamed"),
                    ::testing::StartsWith("Game.Name = " + (name.empty() ? folder : name)));
    }
}

TEST_F(New, SaysWhereCMakeWillNotDoAsUsual) {
    EXPECT_THAT(sh("weft new 'a\"b'"), HasSubstr("cmake -G Ninja -B build"));
    EXPECT_THAT(sh("weft new 'a;b' 2>&1"), HasSubstr("warning: CMake cannot build"));
}

TEST_F(New, JoinsOtherFilesInAFolderThatExists) {
    sh("mkdir pond; echo mine > pond/notes.txt; cd pond; weft new .");
    EXPECT_EQ(home.read("pond/notes.txt"), "mine\n");
    EXPECT_THAT(home.read("pond/Config.ini"), HasSubstr("Name = pond\n"));
    sh("weft -C pond new inner; test -f pond/inner/Config.ini");
}

TEST_F(New, WritesNothingIfAnythingIsInItsWay) {
    for (const std::string obstacle :
         {"weft new pond", "touch pond", "mkdir pond; touch pond/game.cpp", "mkdir pond; touch pond/config.INI",
          "mkdir pond; touch pond/tests", "mkdir pond; ln -s ../elsewhere pond/README.md", "ln -s nowhere pond",
          "mkdir -p pond/assets; touch pond/assets/asset-ids.tsv"}) {
        sh("rm -rf pond; " + obstacle);
        const std::string before = contents();
        EXPECT_THAT(failureOf("weft new pond"), HasSubstr("nothing was written")) << obstacle;
        EXPECT_EQ(contents(), before) << obstacle;
    }
    EXPECT_EQ(run(shell("weft new ''")).status, 2);
}

TEST_F(New, TakesBackWhatItWroteWhenTheDiskIsFull) {
    const std::string before = contents();
    EXPECT_THAT(failureOf("trap '' XFSZ; ulimit -f 40; weft new deep/pond"), HasSubstr("cannot write"));
    EXPECT_EQ(contents(), before);
}

} // namespace weft::testing
