#include "game_folder.hpp"

namespace weft::testing {

class Mods : public GameFolder {
protected:
    Mods() { roots = {"media", "mod"}; }

    void addToMod(const Strings& paths) const {
        for (const std::string& path : paths) {
            folder.write("mod/" + path, "modded " + path);
        }
    }

    [[nodiscard]] std::string content(const std::string& urn) {
        const AssetWeb web = scan();
        const AssetInfo* asset = web.resolveOne(urn, {}, diagnostics);
        return asset != nullptr ? asset->read() : "";
    }
};

TEST_F(Mods, OverrideAssetsOfTheSameNameAndType) {
    add({"art/hero.png", "hero.wav", "tree.png"});
    addToMod({"HERO.png"});
    EXPECT_THAT(allPaths(), ElementsAre("HERO.png", "hero.wav", "tree.png"));
    roots = {"mod", "media"};
    EXPECT_EQ(content("urn:image:hero"), "art/hero.png");
}

TEST_F(Mods, AnswerToTheIdsAndOldNamesOfWhatTheyOverride) {
    add({"knave.png"});
    addToMod({"hero.png"});
    record();
    const std::string base = idOf("knave.png");
    const std::string own = idOf("hero.png");
    move("knave.png", "hero.png");
    EXPECT_EQ(content("urn:llid:" + base), "modded hero.png");
    EXPECT_EQ(content("urn:llid:" + own), "modded hero.png");
    EXPECT_EQ(content("urn:knave"), "modded hero.png");
}

TEST_F(Mods, OverrideAssetsOfTheSameIdAndAnswerToTheirNames) {
    add({"hero.png"});
    addToMod({"knight.bmp"});
    record();
    folder.write("mod/asset-ids.tsv", "weft-asset-ids\t1\n" + idOf("hero.png") + "\t0000000000000000\tknight.bmp\n");
    EXPECT_THAT(allPaths(), ElementsAre("knight.bmp"));
    EXPECT_EQ(content("urn:image:hero"), "modded knight.bmp");
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(Mods, OverrideEachVariantOnItsOwn) {
    setPathTagger("[PathTagger.Variants]\n=Wii\n");
    add({"hero.png"});
    addToMod({"hero.Wii.png"});
    record();
    EXPECT_EQ(content("urn:hero"), "hero.png");
    EXPECT_EQ(content("urn:llid:" + idOf("hero.png") + ":Wii"), "modded hero.Wii.png");
}

TEST_F(Mods, OverrideOneOfManyNamesakesByItsPath) {
    setPathTagger("FolderTags = true\n");
    add({"knight/walk.png", "rogue/walk.png", "knight/run.png", "rogue/run.png"});
    addToMod({"rogue/walk.png", "wizard/run.png"});
    EXPECT_EQ(content("urn:knight:walk"), "knight/walk.png");
    EXPECT_EQ(content("urn:rogue:walk"), "modded rogue/walk.png");
    EXPECT_EQ(paths("urn:run").size(), 3);
}

TEST_F(Mods, ARootThatIsNamedTwiceCountsOnceAtItsLastPlace) {
    add({"hero.png"});
    addToMod({"hero.png"});
    roots = {"media", "mod", "mod/../media"};
    EXPECT_EQ(content("urn:hero"), "hero.png");
}

} // namespace weft::testing
