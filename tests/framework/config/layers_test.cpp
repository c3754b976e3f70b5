#include "settings.hpp"

#include <weft/testing/temporary_folder.hpp>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST_F(Settings, EachLayerBeatsThoseBelowAndSaysWhereItsValueCameFrom) {
    const auto shown = [this] { return config.get("A.k") + " from " + config.setting("A.k").where.text(); };
    config.declare({.name = "A.k", .fallback = "0"});
    EXPECT_EQ(shown(), "0 from (default)");
    add("[A]\nk = 1", "/game/ConfigCommon.ini");
    EXPECT_EQ(shown(), "1 from /game/ConfigCommon.ini:2");
    add("[A]\n\nk = 2");
    EXPECT_EQ(shown(), "2 from /game/Config.ini:3");
    config.addOverride(" A . k = 3 ");
    add("[A]\nk = 4", "/player/Config.ini");
    EXPECT_EQ(shown(), "3 from --set");
    config.set("A.k", "5");
    config.set("A.k", "6");
    EXPECT_THAT(texts("A.k"), ElementsAre("6"));
}

TEST_F(Settings, NamesIgnoreCaseAndKeepTheirDeclaredSpelling) {
    config.declare({.name = "Game.StepRate"});
    add("[GAME]\nsteprate = 30\n[my]\nOwn = Text");
    EXPECT_EQ(config.get("game.STEPRATE"), "30");
    EXPECT_EQ(config.get("MY.own"), "Text");
    EXPECT_THAT(config.names(), ElementsAre("Game.StepRate", "my.Own"));
}

TEST_F(Settings, ARepeatedKeyIsAListThatReplacesTheOneBelow) {
    add("[A]\nk = 1\nk = 2\n[B]\n[a]\nK = 3");
    EXPECT_THAT(texts("A.k"), ElementsAre("1", "2", "3"));
    add("[A]\nk = 4\nk = 5");
    EXPECT_THAT(texts("A.k"), ElementsAre("4", "5"));
    config.addOverride("A.k=6");
    config.addOverride("A.k=x=y");
    EXPECT_THAT(texts("A.k"), ElementsAre("6", "x=y"));
}

TEST_F(Settings, AnEmptyValueClearsAList) {
    add("[A]\nk = 1\nk = 2");
    add("[A]\nk =");
    EXPECT_THAT(texts("A.k"), IsEmpty());
    EXPECT_EQ(config.effective("A.k").at(0).where.line, 2);
    EXPECT_THAT(texts("A.unknown"), IsEmpty());
}

TEST_F(Settings, LinesThatAreOnlyAValueAreAListUnderTheSectionsName) {
    add("[Game.Plugins]\n=a\n=b\n[Filters]\n=all\n[Filters.Linux]\n=some");
    EXPECT_THAT(texts("Game.Plugins"), ElementsAre("a", "b"));
    EXPECT_THAT(texts("Filters"), ElementsAre("some"));
    config.addOverride("Filters.=none");
    EXPECT_THAT(texts("Filters"), ElementsAre("none"));
}

TEST_F(Settings, ThisPlatformsSectionWinsWithinItsLayerWhereverItStands) {
    add("[A.linux]\nk = here\n[A]\nk = any\nk = more\nrest = any\n[A.Win32]\nrest = there\n[A.MacOS]\nonly = there");
    EXPECT_THAT(texts("A.k"), ElementsAre("here"));
    EXPECT_EQ(config.get("A.rest"), "any");
    EXPECT_FALSE(config.has("A.only"));
    add("[A]\nk = later");
    EXPECT_EQ(config.get("A.k"), "later");
}

TEST_F(Settings, AConfigurationFromWindowsFindsItsRootWithANote) {
    const TemporaryFolder folder;
    folder.write("media/a.png", "");
    config.declare({.name = "AssetWeb.Path", .fallback = ".", .isList = true, .borrowsFromWindows = true});
    add("[AssetWeb.Win32]\r\nPath=$(SourceBaseDir)\\..\\Media\r\n", folder.path("bin/Config.ini"));
    EXPECT_EQ(config.list("AssetWeb.Path").at(0).path(), folder.path("media"));
    EXPECT_THAT(validated(), HasSubstr("Config.ini:2: note: AssetWeb.Path is set only for Windows"));
    EXPECT_EQ(diagnostics.errorCount(), 0U);
}

TEST_F(Settings, OneWindowsSectionIsBorrowedAndOnlyWhenNoOtherSetsTheKey) {
    config.declare({.name = "A.k", .isList = true, .borrowsFromWindows = true});
    config.declare({.name = "A.mine", .isList = true, .borrowsFromWindows = true});
    config.declare({.name = "A.plain", .fallback = "default"});
    add("[A]\nmine = below");
    add("[A.Win64]\nk = 64\nk = 65\n[A.Win32]\nk = 32\nmine = above\nplain = there");
    EXPECT_THAT(texts("A.k"), ElementsAre("64", "65"));
    EXPECT_THAT(texts("A.mine"), ElementsAre("below"));
    EXPECT_EQ(config.get("A.plain"), "default");
}

TEST_F(Settings, ARelativePathStartsAtTheFileThatHoldsIt) {
    add("[A]\nk = ../media\nwhole = /art", "/other/deep/Config.ini");
    config.addOverride("A.set=media");
    EXPECT_EQ(config.setting("A.k").path(), "/other/media");
    EXPECT_EQ(config.setting("A.whole").path(), "/art");
    EXPECT_EQ(config.setting("A.set").path(), "/game/media");
}

TEST_F(Settings, TypedReadsGiveTheValueOrTheFileLineAndCause) {
    add("[A]\nrate = 2.5\non = yes\nsize = 640, 480");
    EXPECT_EQ(config.get<double>("A.rate"), 2.5);
    EXPECT_TRUE(config.get<bool>("A.on"));
    EXPECT_EQ(config.get<Vec2>("A.size"), Vec2(640, 480));
    EXPECT_EQ(config.getOr("A.absent", 7), 7);
    EXPECT_EQ(errorOf([this] { return config.getOr("A.rate", false); }),
              "/game/Config.ini:2: error: A.rate must be True or False, not \"2.5\"");
    EXPECT_EQ(faultIn("A.rat"), "weft: error: there is no setting A.rat; did you mean A.rate?");
}

TEST_F(Settings, AnOverrideNeedsASectionAKeyAndAValue) {
    for (const char* text : {"", "A.k", "k=1", ".k=1", "k=a.b"}) {
        EXPECT_THAT(errorOf([&] { config.addOverride(text); }), HasSubstr("Section.Key=VALUE")) << text;
    }
}

TEST_F(Settings, TheRevisionMovesWithEachChangeAndNotWithARead) {
    std::set<std::uint64_t> revisions{config.revision()};
    config.declare({.name = "A.k"});
    revisions.insert(config.revision());
    config.set("A.k", "1");
    revisions.insert(config.revision());
    EXPECT_EQ(config.get("A.k"), "1");
    revisions.insert(config.revision());
    EXPECT_EQ(revisions.size(), 3U);
}

} // namespace
} // namespace weft::testing
