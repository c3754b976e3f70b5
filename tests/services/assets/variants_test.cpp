#include "game_folder.hpp"

namespace weft::testing {

class Variants : public GameFolder {
protected:
    Variants() { setPathTagger("[PathTagger.Variants]\n=Wii\n=PS3\n=fr\n"); }
};

TEST_F(Variants, ShareTheNameAndIdOfThePlainFile) {
    add({"hero.png", "hero.Wii.png", "ps3/hero.png", "hero.old.png"});
    record();
    EXPECT_THAT(paths("urn:hero"), ElementsAre("hero.Wii.png", "hero.png", "ps3/hero.png"));
    const std::string id = idOf("hero.png");
    EXPECT_EQ(paths("urn:llid:" + id), paths("urn:hero"));
    EXPECT_EQ(one("urn:llid:" + id + ":Wii"), "hero.Wii.png");
    EXPECT_EQ(one("urn:llid:" + id), "hero.png");
    EXPECT_THAT(record(), IsEmpty());
    EXPECT_EQ(diagnostics.text() + faults(), "");
}

TEST_F(Variants, AreChosenByTheUrnThenByTheSettingInOrderThenPlain) {
    add({"a.png", "a.Wii.png", "a.PS3.png", "b.png", "b.Wii.png", "c.png", "c.fr.png"});
    EXPECT_EQ(one("urn:a"), "a.png");
    variants = {"PS3", "Wii"};
    EXPECT_EQ(one("urn:a:wii"), "a.Wii.png");
    EXPECT_EQ(one("urn:a"), "a.PS3.png");
    EXPECT_EQ(one("urn:b"), "b.Wii.png");
    EXPECT_EQ(one("urn:c"), "c.png");
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(Variants, OfSeveralTagsNeedAllToBeWanted) {
    add({"sign.png", "sign.fr.png", "Wii/sign.fr.png", "Wii/sign.png"});
    variants = {"fr"};
    EXPECT_EQ(one("urn:sign"), "sign.fr.png");
    EXPECT_EQ(one("urn:sign:Wii"), "Wii/sign.fr.png");
}

TEST_F(Variants, ThatAnAssetLacksGiveWayToTheNextBestWithANote) {
    add({"a.png", "b.PS3.png"});
    EXPECT_THAT(paths("urn:a:Wii"), IsEmpty());
    EXPECT_EQ(one("urn:a:Wii"), "a.png");
    EXPECT_THAT(diagnostics.text(), HasSubstr("note: there is no such variant as urn:a:Wii, so a.png is used"));
    EXPECT_EQ(one("urn:b:Wii"), "");
}

TEST_F(Variants, NeverSettleWhichOfTwoAssetsIsMeant) {
    add({"knight/walk.png", "knight/walk.Wii.png", "rogue/walk.png", "bell.Wii.wav", "bell.PS3.wav"});
    record();
    EXPECT_EQ(idOf("knight/walk.png"), idOf("knight/walk.Wii.png"));
    EXPECT_NE(idOf("knight/walk.png"), idOf("rogue/walk.png"));
    EXPECT_EQ(one("urn:bell"), "");
    EXPECT_THAT(diagnostics.text(), HasSubstr("variants with no plain file"));
    variants = {"Wii"};
    EXPECT_EQ(one("urn:walk"), "");
}

TEST_F(Variants, StayOneAssetWhenTheyMoveApart) {
    add({"hero.png", "hero.Wii.png"});
    record();
    const std::string id = idOf("hero.png");
    move("hero.png", "art/hero.png");
    move("hero.Wii.png", "Wii/hero.png");
    variants = {"Wii"};
    EXPECT_EQ(one("urn:hero"), "Wii/hero.png");
    record();
    EXPECT_THAT(paths("urn:llid:" + id), ElementsAre("Wii/hero.png", "art/hero.png"));
}

TEST_F(Variants, AddedLaterTakeTheIdAndOneThatLeavesGivesItUp) {
    add({"hero.png"});
    record();
    const std::string id = idOf("hero.png");
    add({"hero.Wii.png"});
    EXPECT_EQ(idOf("hero.Wii.png"), id);
    record();
    move("hero.Wii.png", "villain.png");
    record();
    EXPECT_THAT(paths("urn:llid:" + id), ElementsAre("hero.png"));
    EXPECT_NE(idOf("villain.png"), "");
}

TEST_F(Variants, GetTheGlobTagsOfThePlainFile) {
    setPathTagger("[PathTagger.Variants]\n=Wii\n[PathTagger.Tags]\nui/a.png = Precache\n");
    add({"ui/a.png", "Wii/ui/a.png", "Wii/ui/b.png", "ui/a.Wii.png"});
    EXPECT_THAT(paths("urn:precache"), ElementsAre("Wii/ui/a.png", "ui/a.Wii.png", "ui/a.png"));
}

TEST_F(Variants, ThatNoTaggerListsAreWarnedOfAtTheSetting) {
    variants = {"Wi"};
    EXPECT_THAT(allPaths(), IsEmpty());
    EXPECT_EQ(diagnostics.text(), "Config.ini:3: warning: Wi is no variant tag; did you mean wii?\n");
}

} // namespace weft::testing
