#include "game_folder.hpp"

#include <weft/core/names.hpp>
#include <weft/testing/process.hpp>

#include <sys/stat.h>

#include <atomic>
#include <random>
#include <thread>

namespace weft::testing {

class IdRecord : public GameFolder {
protected:
    static constexpr const char* kFile = "media/asset-ids.tsv";
    const std::string id = "01234567-89ab-cdef-0123-456789abcdef";
    const std::string head = "weft-asset-ids\t1\n\n";
    const std::string line = id + "\t0000000000000000\tart/hero.png\n";

    [[nodiscard]] ino_t inode() const {
        struct stat status{};
        EXPECT_EQ(::stat(folder.path(kFile).c_str(), &status), 0);
        return status.st_ino;
    }
};

TEST_F(IdRecord, HasAVersionAndThenALineAnAssetSortedByIdWithBlankLinesBetween) {
    add({"a.png", "b.png"});
    record();
    const std::string hash = "\t[0-9a-f]{16}\t";
    Strings lines{idOf("a.png") + hash + "a.png\n\n", idOf("b.png") + hash + "b.png\n\n"};
    std::ranges::sort(lines);
    EXPECT_THAT(folder.read(kFile), ::testing::MatchesRegex(head + lines[0] + lines[1]));
}

TEST_F(IdRecord, AsksGitForUnionMergesAndKeepsOtherAttributes) {
    folder.write("media/.gitattributes", "*.png binary");
    add({"a.png"});
    record();
    EXPECT_EQ(folder.read("media/.gitattributes"), "*.png binary\nasset-ids.tsv merge=union\n");
}

TEST_F(IdRecord, IsNotWrittenWhenNothingChanged) {
    record();
    EXPECT_THAT(listFolder(folder.path("media")), IsEmpty());
    add({"a.png"});
    record();
    folder.write(kFile, asUtf16("# ours\n" + folder.read(kFile)));
    const ino_t before = inode();
    add({"a.png", "b.txt"});
    EXPECT_THAT(record(), IsEmpty());
    EXPECT_EQ(inode(), before);
}

TEST_F(IdRecord, HoldsAnyFileName) {
    const Strings names{" a\tb\n.png", "50%41 \"c\".png", "d\\e.png", "\xFF.png", "森/#f.png"};
    add(names);
    record();
    Strings ids;
    for (const std::string& name : names) {
        ids.push_back(idOf(name));
        folder.write("media/" + name, "edited");
    }
    EXPECT_THAT(record(), ::testing::Each(::testing::StartsWith("edited")));
    for (std::size_t at = 0; at < names.size(); ++at) {
        EXPECT_EQ(one("urn:llid:" + ids[at]), names[at]);
    }
}

TEST_F(IdRecord, ReadsAsEditorsAndSpreadsheetsSaveIt) {
    add({"art/hero.png", "other/hero.png"});
    for (const std::string& text :
         {asUtf16(head + line), "\xEF\xBB\xBF" + head + line, head + line.substr(0, line.size() - 1),
          "\"weft-asset-ids\"\t1\t\t\r\n\t\t\t\r\n" + id + "\t0000000000000000 \t\"art\\hero.png\"\t\r\n"}) {
        folder.write(kFile, text);
        EXPECT_EQ(idOf("art/hero.png"), id);
    }
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(IdRecord, ThatIsDamagedIsAnErrorWithItsLineAndIsNeverOverwritten) {
    add({"art/hero.png", "new.png"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {head + line + "nonsense\n", ":4: error: the record of ids is damaged"},
        {head + "<<<<<<< HEAD\n" + line, ":3: error: the record of ids is damaged: a merge left"},
        {head + id + "\t12\ta.png\n", ":3: error"},
        {head + id + "\t0000000000000000\n", ":3: error"},
        {head + id + "\t0000000000000000\ta.png\tb\tc\n", ":3: error"},
        {head + line + std::string(3, '\0'), ":4: error"},
        {"weft-asset-ids\t2\n" + line, ":1: error: this record is of version \"2\""},
        {line, ":1: error"},
        {"", ":1: error"}};
    for (const auto& [text, message] : cases) {
        diagnostics = Diagnostics();
        folder.write(kFile, text);
        EXPECT_THAT(record(), IsEmpty());
        EXPECT_THAT(diagnostics.text(), HasSubstr("asset-ids.tsv" + message));
        EXPECT_EQ(folder.read(kFile), text);
    }
}

TEST_F(IdRecord, IsLeftAloneWhileATaggerIsFaulty) {
    add({"a.png"});
    setPathTagger("[PathTagger.Ignor]\n=*.png\n");
    EXPECT_THAT(record(), IsEmpty());
    EXPECT_FALSE(isFile(folder.path(kFile)));
}

TEST_F(IdRecord, SettlesARepeatedIdByWhatIsOnDisk) {
    add({"art/hero.png"});
    folder.write(kFile, head + id + "\t0000000000000000\tpaladin.png\n" + line);
    EXPECT_EQ(idOf("art/hero.png"), id);
    EXPECT_EQ(one("urn:paladin"), "art/hero.png");
    EXPECT_THAT(faults(), HasSubstr("asset-ids.tsv:3: warning: the id of paladin.png stands on another line too"));
    EXPECT_THAT(record(), ElementsAre("edited art/hero.png", "merged paladin.png"));
    EXPECT_EQ(faults(), "");
}

TEST_F(IdRecord, ThatGivesOneIdToTwoFilesIsAmbiguous) {
    add({"art/hero.png", "b.png"});
    folder.write(kFile, head + line + id + "\t0000000000000000\tb.png\n");
    EXPECT_THAT(faults(), HasSubstr("the candidates are art/hero.png, b.png"));
    record({IdDecision::assignment(id + "=b.png")});
    EXPECT_THAT(paths("urn:llid:" + id), ElementsAre("b.png"));
    EXPECT_EQ(faults(), "");
}

TEST_F(IdRecord, IsKeptUpToDateByAWatchThatRemembersFilesWhichComeBack) {
    add({"a.png"});
    std::atomic<bool> isOver = false;
    Diagnostics ofWatch;
    IdRecorder recorder(settings(), ofWatch);
    std::jthread watch([&] { recorder.watch([](const auto&) {}, [&isOver] { return isOver.load(); }); });
    const auto lists = [this](const char* path) {
        return isFile(folder.path(kFile)) && folder.read(kFile).find(path) != std::string::npos;
    };
    EXPECT_TRUE(eventually([&] { return lists("a.png"); }));
    const std::string first = idOf("a.png");
    move("a.png", "../away.png");
    EXPECT_TRUE(eventually([&] { return !lists("a.png"); }));
    move("../away.png", "new/folder/b.png");
    EXPECT_TRUE(eventually([&] { return lists("new/folder/b.png"); }));
    isOver = true;
    watch.join();
    EXPECT_EQ(idOf("new/folder/b.png"), first);
    EXPECT_EQ(ofWatch.text(), "");
}

class GitMerges : public GameFolder {
protected:
    void git(const Strings& arguments) const {
        Command command{
            {"git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"},
            folder.path(),
            {"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"}};
        command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
        const Outcome outcome = run(command);
        ASSERT_EQ(outcome.status, 0) << join(arguments, " ") << '\n' << outcome.out << outcome.err;
    }

    void commit() {
        record();
        git({"add", "-A"});
        git({"commit", "-q", "--allow-empty", "-m", "Change the assets"});
    }

    [[nodiscard]] std::map<std::string, std::string> idsByPath() {
        const AssetWeb web = scan();
        std::map<std::string, std::string> ids;
        for (const AssetInfo& asset : web.assets()) {
            ids[asset.path] = asset.id.dashed();
        }
        return ids;
    }

    /// Adds an asset, and moves, renames, edits, deletes or leaves each of `own`.
    void changeAssets(const Strings& own) {
        add({std::to_string(++serial) + ".png"});
        for (const std::string& path : own) {
            const std::string fresh = std::to_string(++serial);
            switch (random() % 6) {
            case 0:
                move(path, "moved/" + fresh + ".png");
                break;
            case 1:
                move(path, fresh + '/' + fileNameOf(path));
                break;
            case 2:
                folder.write("media/" + path, fresh);
                break;
            case 3:
                remove(path);
                break;
            default:
                break;
            }
        }
    }

    std::mt19937 random{6};
    int serial = 0;
};

TEST_F(GitMerges, OfBranchesThatChangeDifferentAssetsAreCleanAndKeepEveryId) {
    git({"init", "-q", "-b", "main"});
    add({"a.png", "b.png", "c.png", "d.png", "e.png", "f.png", "g.png", "h.png", "i.png", "j.png"});
    commit();
    for (int round = 0; round < 8; ++round) {
        std::array<Strings, 2> owned;
        for (const std::string& path : allPaths()) {
            owned.at(random() % 2).push_back(path);
        }
        std::map<std::string, std::string> expected;
        git({"branch", "-f", "side"});
        for (const std::size_t side : {0U, 1U}) {
            git({"checkout", "-q", side == 0 ? "side" : "main"});
            changeAssets(owned.at(side));
            commit();
            std::map<std::string, std::string> ids = idsByPath();
            std::ranges::for_each(owned.at(1 - side), [&ids](const std::string& path) { ids.erase(path); });
            expected.merge(ids);
        }
        ASSERT_NO_FATAL_FAILURE(git({"-c", "merge.directoryRenames=false", "merge", "-q", "--no-edit", "side"}));
        ASSERT_EQ(idsByPath(), expected) << "before the scan of round " << round;
        commit();
        ASSERT_EQ(idsByPath(), expected);
        ASSERT_EQ(diagnostics.text() + faults(), "");
    }
}

TEST_F(GitMerges, OfTwoFirstRecordsKeepBoth) {
    git({"init", "-q", "-b", "main"});
    commit();
    git({"checkout", "-q", "-b", "side"});
    add({"a.png", "both.png"});
    commit();
    std::map<std::string, std::string> expected = idsByPath();
    git({"checkout", "-q", "main"});
    add({"b.png", "both.png"});
    commit();
    expected.merge(idsByPath());
    git({"merge", "-q", "--no-edit", "side"});
    EXPECT_EQ(idsByPath(), expected);
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(GitMerges, OfAMoveAndAnEditOfOneAssetKeepItsId) {
    git({"init", "-q", "-b", "main"});
    const std::string text = "one\ntwo\nthree\nfour\nfive\n";
    folder.write("media/town.xblock", text);
    commit();
    const std::string id = idOf("town.xblock");
    git({"checkout", "-q", "-b", "side"});
    move("town.xblock", "worlds/city.xblock");
    commit();
    git({"checkout", "-q", "main"});
    folder.write("media/town.xblock", text + "six\n");
    commit();
    git({"merge", "-q", "--no-edit", "side"});
    EXPECT_EQ(idOf("worlds/city.xblock"), id);
}

} // namespace weft::testing
