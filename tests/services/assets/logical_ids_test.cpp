#include "game_folder.hpp"

#include <weft/core/names.hpp>
#include <weft/testing/errors.hpp>

#include <random>
#include <set>

namespace weft::testing {

using LogicalIds = GameFolder;

TEST_F(LogicalIds, ExistOnlyOnceRecordedAndTheWebSaysHowToGetOne) {
    add({"hero.png", "notes.txt"});
    EXPECT_EQ(idOf("hero.png"), "");
    EXPECT_THAT(faults(), HasSubstr("1 asset has no id yet: hero.png; run `weft assets scan`"));
    EXPECT_THAT(listFolder(folder.path("media")), ElementsAre("hero.png", "notes.txt"));

    EXPECT_THAT(record(), ElementsAre("added hero.png"));
    const Guid id = Guid::parse(idOf("hero.png")).value();
    EXPECT_EQ(one("urn:llid:" + id.dashed()), "hero.png");
    EXPECT_EQ(one("urn:image:LLID:{" + id.hex() + '}'), "hero.png");
    EXPECT_EQ(idOf("notes.txt"), "");
    EXPECT_EQ(diagnostics.text() + faults(), "");
}

TEST_F(LogicalIds, GoByDefaultToGamebryosTypesAndRegisteredOnes) {
    folder.write("asset-web-config/MimeTagger.ini", "a=x/gamebryo-terrain\nb=x/gamebryo-terrain-materialpkg\n"
                                                    "c=x/physx-terrain\nd=x/level\ne=x/other\n");
    add({"f.a", "f.b", "f.c", "f.d", "f.e", "f.nif", "f.kfm", "f.actionmap", "f.bnk", "f.bmp", "f.xblock", "f.flat"});
    WebSettings chosen = settings();
    chosen.typeTags = {"Level"};
    EXPECT_EQ(IdRecorder(chosen, diagnostics).update().size(), 11);
    EXPECT_THAT(folder.read("media/asset-ids.tsv"), Not(HasSubstr("f.e")));
    // With the type's plugin missing, its asset has no id but does not lose its line.
    EXPECT_THAT(record(), IsEmpty());
    EXPECT_EQ(idOf("f.d"), "");
}

TEST_F(LogicalIds, GoOnlyToTheTagsThatTheGameListsAndARootsListWins) {
    folder.write("asset-web-config/LogicalIdTagger.ini", "[LogicalIdTagger.Assets]\n=Plain\n");
    folder.write("mod/asset-web-config/LogicalIdTagger.ini", asUtf16("[logicalidtagger.assets]\n=wav\n"));
    add({"a.png", "b.txt"});
    folder.write("mod/c.txt", "c");
    folder.write("mod/d.wav", "d");
    roots = {"media", "mod"};
    EXPECT_THAT(record(), ElementsAre("added b.txt", "added d.wav"));
}

TEST_F(LogicalIds, AreMintedAlikeInTwoClonesWhateverTheirLineEnds) {
    folder.write("media/worlds/town.xblock", "<game>\n</game>\n");
    folder.write("clone/worlds/town.xblock", "<game>\r\n</game>\r\n");
    roots = {"media", "clone"};
    record();
    EXPECT_EQ(folder.read("media/asset-ids.tsv"), folder.read("clone/asset-ids.tsv"));
}

TEST_F(LogicalIds, SurviveEditsMovesAndRenamesBeforeAndAfterTheScan) {
    const Strings before{"edited.png", "moved.png", "renamed.png", "both.png"};
    const Strings after{"edited.png", "deep/er/moved.png", "x/new name.png", "y/Both.png"};
    add(before);
    record();
    Strings ids;
    for (std::size_t at = 0; at < before.size(); ++at) {
        ids.push_back(idOf(before[at]));
        move(before[at], after[at]);
    }
    folder.write("media/edited.png", "new");
    folder.write("media/y/Both.png", "newer");
    for (const bool isScanned : {false, true}) {
        for (std::size_t at = 0; at < before.size(); ++at) {
            EXPECT_EQ(one("urn:llid:" + ids[at]), after[at]) << isScanned;
        }
        if (!isScanned) {
            EXPECT_THAT(record(), ElementsAre("moved moved.png -> deep/er/moved.png", "edited edited.png",
                                              "moved renamed.png -> x/new name.png", "moved both.png -> y/Both.png"));
        }
    }
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(LogicalIds, OfACopyAreNewAndTheOriginalKeepsItsOwn) {
    add({"b.png"});
    record();
    const std::string id = idOf("b.png");
    folder.write("media/a/b.png", "b.png");
    folder.write("media/b.png", "edited since");
    EXPECT_EQ(idOf("a/b.png"), "");
    record();
    EXPECT_EQ(idOf("b.png"), id);
    EXPECT_THAT(idOf("a/b.png"), AllOf(Not(id), Not("")));
}

TEST_F(LogicalIds, OfANewFileAtAnOldPathDifferFromTheOneThatMovedAway) {
    add({"a.png"});
    record();
    move("a.png", "b.png");
    record();
    add({"a.png"});
    record();
    EXPECT_THAT(idOf("a.png"), AllOf(Not(idOf("b.png")), Not("")));
}

TEST_F(LogicalIds, OfIdenticalFilesFollowWhatIsLeftOfTheirPaths) {
    const Strings before{"old/knight/walk.png", "old/rogue/walk.png", "old/rogue/run.png"};
    Strings ids;
    std::ranges::for_each(before, [this](const std::string& path) { folder.write("media/" + path, "same"); });
    record();
    std::ranges::transform(before, std::back_inserter(ids), [this](const std::string& path) { return idOf(path); });
    move("old", "new");
    EXPECT_THAT(ids, ElementsAre(idOf("new/knight/walk.png"), idOf("new/rogue/walk.png"), idOf("new/rogue/run.png")));
}

TEST_F(LogicalIds, SurviveAnyRunOfMovesEditsCopiesAndDeletions) {
    std::mt19937 random(5);
    int serial = 0;
    const auto fresh = [&serial] { return std::to_string(++serial); };
    std::map<std::string, std::string> idByPath;
    std::set<std::string> everSeen;
    for (int round = 0; round < 12; ++round) {
        std::map<std::string, std::string> next{{fresh() + ".png", ""}, {fresh() + ".png", ""}};
        std::ranges::for_each(next, [&](const auto& file) { folder.write("media/" + file.first, fresh()); });
        for (const auto& [path, id] : idByPath) {
            const auto action = random() % 7;
            const Strings targets{fresh() + ".png", fresh() + '/' + fileNameOf(path), path};
            const std::string& target = targets[std::min<std::size_t>((action + 1) / 2, 2)];
            move(path, target);
            if (action == 2 || action == 3) {
                folder.write("media/" + target, fresh());
            } else if (action == 4) {
                const std::string copy = next.emplace(fresh() + ".png", "").first->first;
                folder.write("media/" + copy, folder.read("media/" + path));
                folder.write("media/" + path, fresh());
            } else if (action == 5) {
                remove(path);
                continue;
            }
            next[target] = id;
        }
        record();
        const AssetWeb web = scan();
        ASSERT_EQ(web.assets().size(), next.size());
        for (const AssetInfo& asset : web.assets()) {
            const std::string id = asset.id.dashed();
            ASSERT_TRUE(next[asset.path].empty() ? everSeen.insert(id).second : next[asset.path] == id) << asset.path;
            next[asset.path] = id;
        }
        idByPath = next;
    }
    EXPECT_EQ(diagnostics.text(), "");
}

class AmbiguousIds : public GameFolder {
protected:
    AmbiguousIds() {
        add({"hero.png"});
        record();
        id = idOf("hero.png");
        move("hero.png", "a b.png");
        folder.write("media/c.png", "hero.png");
    }

    std::string id;
};

TEST_F(AmbiguousIds, AreReportedWithTheCandidatesAndTheCommandAndNothingIsLost) {
    const auto isReport = AllOf(HasSubstr("what became of hero.png: the candidates are a b.png, c.png"),
                                HasSubstr("weft assets scan --assign '" + id + "=a b.png'"));
    EXPECT_THAT(faults(), AllOf(isReport, HasSubstr("asset-ids.tsv:3: error"), Not(HasSubstr("no id yet"))));
    EXPECT_EQ(one("urn:llid:" + id), "");
    EXPECT_THAT(std::exchange(diagnostics, Diagnostics()).text(), isReport);

    add({"other.png"});
    EXPECT_THAT(record(), ElementsAre("added other.png"));
    EXPECT_THAT(diagnostics.text(), isReport);
    EXPECT_THAT(folder.read("media/asset-ids.tsv"), HasSubstr(id));
}

TEST_F(AmbiguousIds, AreSettledByNamingTheFile) {
    EXPECT_THAT(record({IdDecision::assignment(id + "=c.png")}),
                ElementsAre("added a b.png", "moved hero.png -> c.png"));
    EXPECT_EQ(idOf("c.png"), id);
    EXPECT_EQ(diagnostics.text() + faults(), "");
}

TEST_F(AmbiguousIds, AreSettledByForgettingTheId) {
    EXPECT_THAT(record({IdDecision::removal(id)}), ElementsAre("added a b.png", "added c.png", "removed hero.png"));
    EXPECT_THAT(paths("urn:llid:" + id), IsEmpty());
}

TEST_F(AmbiguousIds, StayAsTheyAreAfterAWrongDecision) {
    const std::string before = folder.read("media/asset-ids.tsv");
    const auto errorFor = [this](const std::string& text) {
        return errorOf([&] { record({IdDecision::assignment(text)}); });
    };
    EXPECT_THAT(errorFor(id + "=d.png"), HasSubstr("d.png is no asset"));
    EXPECT_THAT(errorFor(std::string(32, '1') + "=c.png"), HasSubstr("no asset-ids.tsv has the id"));
    EXPECT_THAT(errorFor("c.png"), HasSubstr("is not ID=FILE"));
    EXPECT_THAT(errorFor("12=c.png"), HasSubstr("is not an id"));
    EXPECT_EQ(folder.read("media/asset-ids.tsv"), before);
}

TEST_F(LogicalIds, OfNamesakesThatWereAllMovedAndEditedAreAmbiguous) {
    add({"a/walk.png", "b/walk.png"});
    record();
    const std::string id = idOf("a/walk.png");
    remove("a");
    remove("b");
    add({"c/walk.png", "d/walk.png"});
    EXPECT_THAT(faults(), AllOf(HasSubstr("a/walk.png: the candidates are c/walk.png, d/walk.png"),
                                HasSubstr("b/walk.png: the candidates are c/walk.png, d/walk.png")));
    EXPECT_THAT(record({IdDecision::assignment(id + '=' + folder.path("media/d/walk.png"))}),
                ElementsAre("moved b/walk.png -> c/walk.png", "moved a/walk.png -> d/walk.png"));
}

using OldNames = GameFolder;

TEST_F(OldNames, AnswerWithAWarningThroughEveryRename) {
    add({"hero.png"});
    record();
    move("hero.png", "knight.png");
    EXPECT_EQ(one("urn:image:Hero"), "knight.png");
    EXPECT_EQ(diagnostics.text(), "town.xblock:14: warning: urn:image:Hero uses an old name of knight.png; write "
                                  "urn:image:knight, or run `weft check --fix`\n");
    record();
    move("knight.png", "sir:1.png");
    record();
    EXPECT_EQ(scan().replacementFor("urn:PNG:hero"), "urn:PNG:sir%3A1");
    EXPECT_EQ(scan().replacementFor("urn:knight"), "urn:sir%3A1");
    EXPECT_EQ(scan().replacementFor("urn:sir%3A1"), std::nullopt);
}

TEST_F(OldNames, YieldToAnythingElseThatMatches) {
    add({"hero.png", "hero.flat"});
    record();
    move("hero.png", "knight.png");
    record();
    EXPECT_EQ(one("urn:hero"), "hero.flat");
    EXPECT_EQ(scan().replacementFor("urn:hero", {"image"}), "urn:knight");
    folder.write("media/hero.png", "another");
    EXPECT_EQ(one("urn:image:hero"), "hero.png");
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(OldNames, AreReplacedByTheIdWhereTheNewNameIsShared) {
    add({"hero.png", "a/knight.png"});
    record();
    move("hero.png", "b/knight.png");
    EXPECT_EQ(scan().replacementFor("urn:image:hero"), "urn:llid:" + idOf("b/knight.png"));
}

} // namespace weft::testing
