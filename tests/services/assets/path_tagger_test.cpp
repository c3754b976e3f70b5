#include "game_folder.hpp"

#include <fnmatch.h>

#include <random>

namespace weft::testing {

using PathTags = GameFolder;

TEST_F(PathTags, ComeFromGlobs) {
    setPathTagger("[PathTagger.Tags]\nui/** = Precache, Hud\n*.wav = Loud\n**/big/*.png = Big\nmaps/ = Map\n");
    add({"ui/a.png", "ui/deep/b.wav", "x/ui/c.png", "big/d.png", "x/y/big/e.png", "big/z/f.png", "x/maps/g.txt"});
    EXPECT_THAT(paths("urn:precache"), ElementsAre("ui/a.png", "ui/deep/b.wav"));
    EXPECT_THAT(paths("urn:image:Precache:HUD"), ElementsAre("ui/a.png"));
    EXPECT_THAT(paths("urn:loud"), ElementsAre("ui/deep/b.wav"));
    EXPECT_THAT(paths("urn:big"), ElementsAre("big/d.png", "x/y/big/e.png"));
    EXPECT_THAT(paths("urn:map"), ElementsAre("x/maps/g.txt"));
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(PathTags, OfWildcardsAgreeWithFnmatch) {
    std::mt19937 random(4);
    const auto word = [&random](std::string_view letters) {
        std::string text;
        for (auto count = 1 + random() % 6; count > 0; --count) {
            text += letters[random() % letters.size()];
        }
        return text;
    };
    Strings globs;
    std::string rules = "[PathTagger.Tags]\n";
    for (int count = 0; count < 150; ++count) {
        add({word("ab")});
        rules += globs.emplace_back(word("ab*?")) + " = t" + std::to_string(count) + '\n';
    }
    setPathTagger(rules);
    const AssetWeb web = scan();
    for (const AssetInfo& asset : web.assets()) {
        for (std::size_t at = 0; at < globs.size(); ++at) {
            ASSERT_EQ(std::ranges::count(asset.tags, 't' + std::to_string(at)) == 1,
                      ::fnmatch(globs[at].c_str(), asset.path.c_str(), 0) == 0)
                << globs[at] << ' ' << asset.path;
        }
    }
}

TEST_F(PathTags, ReadAsWindowsSavesThem) {
    setPathTagger(asUtf16("[pathtagger.tags]\n  UI\\Icons\\?.PNG=Precache ; first\n"));
    add({"ui/icons/é.png", "ui/icons/ab.png"});
    EXPECT_THAT(paths("urn:precache"), ElementsAre("ui/icons/é.png"));
}

TEST_F(PathTags, IgnoreHiddenFilesAndEditorsTemporariesByDefault) {
    add({"a.png", ".hidden.png", ".git/b.png", "a.png~", "#a.png#", "a.png.swp", "a.png.tmp", "4913", "x/Thumbs.db",
         "a.png___jb_tmp___", "x/asset-ids.tsv"});
    EXPECT_THAT(allPaths(), ElementsAre("a.png"));
}

TEST_F(PathTags, IgnoreWhatTheGameListsAndTakeBackADefault) {
    setPathTagger("[PathTagger.Ignore]\n=*.psd\n=/drafts\n=!.keep\n");
    add({"a.png", "x/a.PSD", "drafts/b.png", "x/drafts/c.png", ".keep"});
    EXPECT_THAT(allPaths(), ElementsAre(".keep", "a.png", "x/drafts/c.png"));
    EXPECT_EQ(one("urn:.keep"), ".keep");
}

TEST_F(PathTags, OfFoldersTellNamesakesApart) {
    setPathTagger("[PathTagger]\nFolderTags = true\n");
    add({"people/Knight/walk.png", "people/rogue/walk.png"});
    EXPECT_EQ(one("urn:image:knight:walk"), "people/Knight/walk.png");
    EXPECT_EQ(paths("urn:people").size(), 2);
}

TEST_F(PathTags, ReportEachFaultyLine) {
    setPathTagger("[PathTagger]\nFolderTag = true\nFolderTags = maybe\n[PathTagger.Tag]\na = b\n[PathTagger.Tags]\n=b\n"
                  "[PathTagger.Variants]\nWii = yes\n");
    EXPECT_THAT(allPaths(), IsEmpty());
    EXPECT_THAT(diagnostics.text(),
                AllOf(HasSubstr("PathTagger.ini:2: error"), HasSubstr("did you mean FolderTags?"),
                      HasSubstr("PathTagger.ini:3: error"), HasSubstr("did you mean PathTagger.Tags?"),
                      HasSubstr("PathTagger.ini:7: error"), HasSubstr("PathTagger.ini:9: error")));
}

} // namespace weft::testing
