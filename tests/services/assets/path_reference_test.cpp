#include "game_folder.hpp"

#include <weft/assets/path_reference.hpp>

namespace weft::testing {

class PathReferences : public GameFolder {
protected:
    /// The path of the asset that a path in `media/land.tsx` leads to; empty if it leads to none.
    std::string located(const AssetWeb& web, const std::string& path) {
        const AssetInfo* asset =
            locateReference({path, "image", {folder.path("media/land.tsx"), 1}}, web, diagnostics).asset;
        return asset != nullptr ? asset->path : "";
    }
};

TEST_F(PathReferences, LeadToFilesWhoseAssetsAreNamedOtherwise) {
    setPathTagger("[PathTagger.Variants]\n=Wii\n");
    add({"hero.png", "hero.Wii.png", "art/Lantern.png", "art/post.png", "notes.Wii.txt"});
    folder.write("media/asset-web-metadata/a.nt", "<a> <http://emergent.net/aweb/1.0/relpath> \"/art/Lantern.png\".\n"
                                                  "<a> <http://emergent.net/aweb/1.0/name> \"post\".\n");
    const AssetWeb web = scan();
    EXPECT_EQ(located(web, "hero.Wii.png"), "hero.Wii.png");
    EXPECT_EQ(located(web, "ART\\lantern.png"), "art/Lantern.png");
    EXPECT_EQ(diagnostics.text(), "");
    EXPECT_EQ(located(web, "notes.Wii.txt"), "");
    EXPECT_THAT(diagnostics.text(), HasSubstr("notes.Wii.txt exists, but is not the asset"));
}

TEST_F(PathReferences, ThatLeadNowhereGetHintsOnlyAtFirst) {
    add({"tile.png"});
    const AssetWeb web = scan();
    for (std::size_t number = 0; number <= Diagnostics::kMaxSearches; ++number) {
        EXPECT_EQ(located(web, std::to_string(number) + "/tale.png"), "");
    }
    ASSERT_EQ(diagnostics.all().size(), Diagnostics::kMaxSearches + 1);
    EXPECT_THAT(
        diagnostics.all().front().text(),
        HasSubstr("there is no file 0/tale.png, and no asset matches urn:image:tale; did you mean urn:image:tile?"));
    EXPECT_EQ(diagnostics.all().back().hint, "");
}

} // namespace weft::testing
