// No command replaces a file that is not its own kind of output.
#include "bare_game.hpp"

namespace weft::testing {

struct Replacing : BareGame {
    Replacing() {
        put("Box.flat", "<model><mixin name='Collider'/><property name='ColliderSize' value='1, 1'/></model>");
        // They touch, so that a trace has a record.
        put("Yard.xblock", "<game><entity modelName='Box'/><entity modelName='Box'/></game>");
        sh(kPlay + "--record ../given.weftrec");
    }

    inline static const std::string kPlay = "weft run --headless --steps 2 --set Window.Size=64,64 ";
    /// Each is followed by the file to write. Those of `run` come first, one of each kind.
    const std::vector<std::string> writers{kPlay + "--state ",
                                           kPlay + "--trace ",
                                           kPlay + "--record ",
                                           kPlay + "--profile ",
                                           kPlay + "--screenshot ",
                                           kPlay + "--trajectories ",
                                           "weft pack ",
                                           "weft replay ../given.weftrec --to-input ",
                                           "weft replay ../given.weftrec --state ",
                                           "weft replay ../given.weftrec --trace ",
                                           "weft replay ../given.weftrec --screenshot ",
                                           "weft run --soak --steps 2 --record "};
    static constexpr std::size_t kKinds = 8;
};

TEST_F(Replacing, NoOutputReplacesAFileOfTheGameEvenThroughALink) {
    paint("art.png");
    put("data.json", R"({"step":1,"name":"mine"})");
    put("keys.input", "# weft run, with my keys\n0 down KEY_A\n");
    sh("ln -s Config.ini out");
    for (const std::string& writer : writers) {
        for (const char* file : {"Config.ini", "art.png", "data.json", "keys.input", "out"}) {
            expectRefusal(writer + file, std::string(file) + ": error: this exists and is no ");
        }
    }
}

TEST_F(Replacing, EachOutputReplacesItsOwnKindOrAnEmptyFileAndNoOtherKind) {
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
        const std::string file = "../" + std::to_string(kind);
        sh("touch " + file + "; " + writers[kind] + file + "; test -s " + file);
        for (std::size_t other = 0; other < kKinds; ++other) {
            if (other != kind) {
                expectRefusal(writers[other] + file, "so it is not replaced");
            }
        }
        // The link stays, and leads to a new file.
        sh("ln -sf " + file + " ../game/.link; ln -f " + file + " ../earlier; " + writers[kind] +
           ".link; test -L .link; test ! ../earlier -ef " + file);
    }
}

TEST_F(Replacing, ATraceAndAStateShareAFileAgainAndStreamsTakeAnything) {
    for (const char* steps : {"0", "2", "2"}) {
        sh(std::string("weft run --headless --trace ../both --state ../both --steps ") + steps);
    }
    EXPECT_THAT(sh(kPlay + "--state >(cat) --trace /dev/null --record /dev/null --screenshot /dev/null; wait $!"),
                HasSubstr("\"hash\""));
    expectRefusal(kPlay + "--record - >> Yard.xblock", "is no recording");
}

TEST_F(Replacing, ARefusalComesBeforeTheRun) {
    const Outcome outcome = attempt(kPlay + "--trace - --state Config.ini");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
}

TEST_F(Replacing, AReadOnlyFileOrALinkToNothingStays) {
    for (const std::string& writer : writers) {
        sh("rm -f ../out; " + writer + "../out; chmod u-w ../out");
        expectRefusal(writer + "../out", "this is read-only");
        sh("ln -sf unmounted/file ../out");
        expectRefusal(writer + "../out", "this link leads nowhere");
    }
}

TEST_F(Replacing, NoEditChangesAReadOnlyFile) {
    sh("weft input bind Keys JUMP KEY_J; weft assets scan; chmod a-w Keys.actionmap asset-ids.tsv; mv Yard.xblock "
       "Park.xblock");
    expectRefusal("weft input bind Keys JUMP KEY_K", "Keys.actionmap: error: this is read-only");
    expectRefusal("weft input unbind Keys JUMP", "Keys.actionmap: error: this is read-only");
    expectRefusal("weft assets scan", "asset-ids.tsv: error: this is read-only");
    // The file that is not read-only comes first, and stays too.
    put("Door.flat", "<model><property name='To' type='AssetID' value='urn:emergent-world:Yard'/></model>");
    sh("chmod a-w Door.flat");
    expectRefusal("weft check --fix", "Door.flat: error: this is read-only");
}

TEST_F(Replacing, ABindingGoesOnlyIntoAnActionMap) {
    expectRefusal("weft input bind ./Yard.xblock JUMP KEY_J", "is no action map");
    expectRefusal("weft input bind ./Config.ini JUMP KEY_J", "is no action map");
    put("keys.xml", "<ActionMap/>");
    EXPECT_THAT(sh("weft input bind ./keys.xml JUMP KEY_J; cat keys.xml"), HasSubstr("Semantic=\"KEY_J\""));
}

TEST_F(Replacing, APackReplacesOneOfTheFirstReleaseInAnyTimeZone) {
    sh("cp " WEFT_SOURCE_FOLDER "/tests/formats/version_1/assets.zip ../old.zip; chmod u+w ../old.zip");
    sh("TZ=EAST-13 weft pack ../old.zip; TZ=WEST+11 weft pack ../old.zip; weft pack ../new.zip; cmp ../{old,new}.zip");
}

TEST_F(Replacing, AScreenshotIsAPictureThatLoads) {
    sh(kPlay + "--screenshot ../view.png");
    EXPECT_THAT(sh("weft show ../view.png --json"), HasSubstr(R"("width":64)"));
}

} // namespace weft::testing
