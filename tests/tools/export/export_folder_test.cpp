#include "bare_game.hpp"

namespace weft::testing {

struct Exporting : BareGame {
    /// An export as version 0.1.0 wrote it, with its manifest last.
    void writeUnhashedExport() const {
        home.write("dist/play", "old");
        home.write("dist/share/manifest.txt", "weft-export 1\nplay\n");
        sh("touch -d 2020-01-01 ../dist/play; touch -d 2020-01-02 ../dist/share/manifest.txt");
    }
};

TEST_F(Exporting, AnEarlierExportIsReplacedOnlyAsItWasWritten) {
    sh("weft export ../dist; cp -p ../dist/Config.ini ../kept");
    EXPECT_THAT(home.read("dist/share/manifest.txt"), ::testing::StartsWith("weft-export 2\n"));
    // An edit that keeps the size and the time.
    sh("sed -i s/Yard/Park/ ../dist/Config.ini; touch -r ../kept ../dist/Config.ini");
    expectRefusal("weft export ../dist", "Config.ini: error: this has changed since it was exported");
    sh("ln -sf ../kept ../dist/Config.ini");
    expectRefusal("weft export ../dist", "Config.ini: error: no export wrote this");
    sh("rm ../dist/Config.ini; chmod a-w ../dist/play");
    expectRefusal("weft export ../dist", "play: error: this is read-only");
    sh("chmod u+w ../dist/play; touch ../dist/play; weft export ../dist; ../dist/play --headless --steps 1");
    EXPECT_EQ(sh("ls -A .."), "dist\ngame\nkept\n");
}

TEST_F(Exporting, OneWithNoHashesIsKeptBesideTheNewOrRefusedIfItShowsAnEdit) {
    writeUnhashedExport();
    home.write("dist/play", "edited");
    expectRefusal("weft export ../dist", "play: error: this has changed");
    writeUnhashedExport();
    home.write("dist.old", "mine");
    EXPECT_THAT(sh("weft export ../dist"), HasSubstr("dist.old2: note: the earlier export is kept here"));
    EXPECT_EQ(home.read("dist.old2/play") + home.read("dist.old"), "oldmine");
    sh("../dist/play --headless --steps 1");
}

TEST_F(Exporting, OneOfALaterVersionOrALinkToNothingStays) {
    home.write("dist/share/manifest.txt", "weft-export 3\n");
    expectRefusal("weft export ../dist", "this export is of version 3");
    sh("ln -s unmounted/dist ../link");
    expectRefusal("weft export ../link", "this link leads nowhere");
}

TEST_F(Exporting, WhatIsLeftOutStopsNothingAndBringsNoPython) {
    put("tsconfig.json", "{ // no JSON\n}");
    put("tools/upload.py", "import a_package_of_the_authors\nprint 'old'");
    put("tools/resize.py", "import numpy");
    if (!hasPython()) {
        sh("rm -r tools");
    }
    EXPECT_EQ(attempt("weft check").status, 1);
    EXPECT_THAT(sh("weft export ../dist"), AllOf(HasSubstr("tsconfig.json"), Not(HasSubstr("error"))));
    EXPECT_THAT(sh("ls ../dist/lib/weft"), Not(::testing::ContainsRegex("python|weft_script")));
    put("Broken.flat", "<model>");
    expectRefusal("weft export ../dist", "Broken.flat:1: error");
}

TEST_F(Exporting, SettingsGoWithoutCredentialsDeadLinesOrTheNamesOfWhatIsLeftOut) {
    put("boss.txt");
    put("ConfigCommon.ini", "[Shop]\nTitle = overridden\nOwner = Ann\n[Shop.Win32]\nFolder = C:\\Users\\ann\n");
    configure("[Steam]\nPassword = hunter2\nAPI_KEY = abc123\nLogin = ann:$(Password)\n"
              "[Shop]\nTitle = Open ; a comment\nSecrets = 3\nTokenName = gold\nPassword = fish\nHint = $(Password)\n"
              "[Door]\nPassword = sesame\n[Deploy]\nHost = build-server\nUrl = $(Host)/x\n"
              "[Export]\nExclude = boss.txt\nIncludeSettings = Door.Password\nExcludeSettings = Deploy\n");
    EXPECT_THAT(sh("weft export ../dist"),
                HasSubstr("Config.ini:5: note: left out as a key or a credential: Steam.Password; to carry it, write "
                          "IncludeSettings = Steam.Password under [Export]"));
    EXPECT_EQ(home.read("dist/ConfigCommon.ini"), "[Shop]\nOwner = Ann\n");
    EXPECT_EQ(home.read("dist/Config.ini"),
              "[AssetWeb]\nWatch = false\nPath = assets.zip\n\n[Door]\nPassword = sesame\n\n"
              "[Game]\nInitialWorld = urn:emergent-world:Yard\nViewSize = 8, 8\nName = game\nPlugins = \n\n"
              "[Shop]\nTitle = Open\nSecrets = 3\nTokenName = gold\nPassword = fish\nHint = $(Password)\n");
}

TEST_F(Exporting, NamesThatAScriptComputesWorkForPlayers) {
    if (!hasPython()) {
        GTEST_SKIP() << "this build has no Python";
    }
    paint("card7.png");
    put("page7.txt", "seven");
    put("stage7.py", "WORD = 'stage'");
    configure("[Door]\nPassword = sesame\n");
    put("main.py", R"(import importlib, weft
class Main(weft.Behavior): pass
n = 7
print(weft.assets.find(f"urn:image:card{n}").name, weft.assets.read_text(f"urn:text:page{n}"),
      importlib.import_module(f"stage{n}").WORD, weft.config.get("Door.Password"), flush=True)
)");
    sh("weft export ../dist");
    EXPECT_EQ(sh("rm ./*; ../dist/play --headless --steps 1"), "card7 seven stage sesame\n");
}

} // namespace weft::testing
