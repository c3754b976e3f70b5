#include "game_folder.hpp"

namespace weft::testing {

using MimeTags = GameFolder;

TEST_F(MimeTags, AreBuiltInForGamebryosExtensions) {
    const AssetWeb web = scan();
    EXPECT_THAT(web.tagsFor("a.py"), ElementsAre("script", "python-behavior"));
    EXPECT_THAT(web.tagsFor("a.xblock"), ElementsAre("x-world", "emergent-world"));
    EXPECT_THAT(web.tagsFor("a.actionmap"), ElementsAre("application", "gamebryo-actionmap"));
    EXPECT_THAT(web.tagsFor("a.kf"), ElementsAre("application", "gamebryo-sequence-file"));
    EXPECT_THAT(web.tagsFor("a.bnk"), ElementsAre("audio", "wwise-sound-bank"));
    EXPECT_THAT(web.tagsFor("a.nif"), ElementsAre("model", "gamebryo-scenegraph"));
    EXPECT_THAT(web.tagsFor("a.kfm"), ElementsAre("model", "gamebryo-animation"));
    EXPECT_THAT(web.tagsFor("a.flat"), ElementsAre("application", "flat-model"));
    EXPECT_THAT(web.tagsFor("a.bmp"), ElementsAre("image", "bmp-image"));
    EXPECT_THAT(web.tagsFor("some.folder/A.PNG"), ElementsAre("image", "png"));
    EXPECT_THAT(web.tagsFor("png"), IsEmpty());
}

TEST_F(MimeTags, OfAGameAddToTheBuiltInOnesUnderAnySectionOrNone) {
    folder.write("asset-web-config/MimeTagger.ini", "sng=application/song\n[Whatever]\n*.LVL = X-World\\Level\n");
    add({"a.sng", "b.lvl", "c.png"});
    EXPECT_THAT(paths("urn:song"), ElementsAre("a.sng"));
    EXPECT_THAT(paths("urn:x-world:level"), ElementsAre("b.lvl"));
    EXPECT_THAT(paths("urn:image"), ElementsAre("c.png"));
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(MimeTags, InsideARootWinAndAreNoAssets) {
    folder.write("asset-web-config/MimeTagger.ini", "sng=application/song\nlvl=x-world/level\n");
    folder.write("media/Asset-Web-Config/mimetagger.ini", "\xEF\xBB\xBFsng=audio/tune\r\n");
    add({"a.sng", "b.lvl"});
    EXPECT_THAT(paths("urn:tune"), ElementsAre("a.sng"));
    EXPECT_THAT(paths("urn:song"), IsEmpty());
    EXPECT_THAT(paths("urn:level"), ElementsAre("b.lvl"));
    EXPECT_EQ(scan().assets().size(), 2);
}

TEST_F(MimeTags, ReportEachFaultyLineAndKeepTheRest) {
    folder.write("asset-web-config/MimeTagger.ini", "sng=song\nlvl=x-world/level\n=a/b\n");
    add({"b.lvl"});
    EXPECT_THAT(paths("urn:level"), ElementsAre("b.lvl"));
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("MimeTagger.ini:1: error"), HasSubstr("MimeTagger.ini:3: error")));
}

TEST_F(MimeTags, OfANewerVersionAreRefused) {
    folder.write("asset-web-config/MimeTagger.ini", "[MimeTagger]\nVersion = 2\nlvl=x-world/level\n");
    add({"b.lvl"});
    EXPECT_THAT(paths("urn:level"), IsEmpty());
    EXPECT_THAT(diagnostics.text(), HasSubstr("MimeTagger.ini:2: error: this file is of version \"2\""));
}

TEST_F(MimeTags, OfHelloWorldReadWithNoFault) {
    const AssetWeb web({{WEFT_SOURCE_FOLDER "/media", {}}}, WEFT_SOURCE_FOLDER, diagnostics);
    EXPECT_NE(web.resolveOne("urn:image:png:jack", {}, diagnostics), nullptr);
    EXPECT_EQ(diagnostics.text(), "");
}

} // namespace weft::testing
