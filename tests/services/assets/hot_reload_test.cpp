#include "library_folder.hpp"

#include <weft/assets/asset_watcher.hpp>
#include <weft/assets/write_pack.hpp>

#include <fstream>

namespace weft::testing {

/// A library and its watcher, on a clock that the test turns.
class HotReload : public LibraryFolder {
protected:
    HotReload() { add({"notes/a.txt"}); }

    void start(std::size_t maxWatches = 1000) {
        library.emplace(open());
        watcher.emplace(diagnostics, maxWatches);
        watcher->follow(library->watchList());
        note = library->load<Note>("urn:a", {"town.xblock", 14});
        settle();
    }

    /// Lets a second and a half pass, and gives the names of what was reloaded.
    Strings settle() {
        Strings names;
        rescans = webChanges = 0;
        for (int tick = 0; tick < 30; ++tick) {
            if (const std::optional<FileChanges> changes = watcher->poll(now += std::chrono::milliseconds(50))) {
                const AssetRefresh result = library->refresh(*changes);
                std::ranges::transform(result.reloaded, std::back_inserter(names), &AssetReloaded::name);
                webChanges += result.hasWebChanged ? 1 : 0;
                if (result.wasRescanned) {
                    ++rescans;
                    watcher->follow(library->watchList());
                }
            }
        }
        return names;
    }

    void overwrite(const std::string& path, const std::string& text) const { std::ofstream(folder.path(path)) << text; }

    std::optional<AssetLibrary> library;
    std::optional<AssetWatcher> watcher;
    AssetWatcher::Clock::time_point now;
    Asset<Note> note;
    int rescans = 0;
    int webChanges = 0;
};

TEST_F(HotReload, HappensOncePerSaveHoweverTheEditorSavesAndNeedsNoScan) {
    const std::vector<std::function<void(const std::string&)>> editors{
        [this](const std::string& text) { overwrite("media/notes/a.txt", text); },
        [this](const std::string& text) {
            overwrite("media/notes/sedAb12Cd", text);
            move("notes/sedAb12Cd", "notes/a.txt");
        },
        [this](const std::string& text) {
            move("notes/a.txt", "notes/a.txt~");
            EXPECT_FALSE(watcher->poll(now));
            overwrite("media/notes/a.txt", text);
            remove("notes/a.txt~");
        },
        [this](const std::string& text) {
            remove("notes/a.txt");
            overwrite("media/notes/a.txt", text);
        },
        [this](const std::string& text) {
            const auto time = std::filesystem::last_write_time(folder.path("media/notes/a.txt"));
            overwrite("media/notes/a.txt", text);
            std::filesystem::last_write_time(folder.path("media/notes/a.txt"), time);
            overwrite("media/notes/a.txt", text);
        }};
    start();
    for (const auto& save : editors) {
        const std::uint64_t revision = note.revision();
        const std::string text = "version " + std::to_string(revision);
        save(text);
        EXPECT_THAT(settle(), ElementsAre("a"));
        EXPECT_EQ(note->text, text);
        EXPECT_EQ(note.revision(), revision + 1);
        EXPECT_EQ(rescans, 0);
    }
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(HotReload, WaitsForAFileThatIsStillBeingWritten) {
    start();
    std::ofstream slow(folder.path("media/notes/a.txt"));
    slow << "broken" << std::flush;
    add({"b.txt"});
    EXPECT_THAT(settle(), IsEmpty());
    slow << " no longer";
    slow.close();
    EXPECT_THAT(settle(), ElementsAre("a"));
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(HotReload, GivesUpWaitingForAWriterThatNeverCloses) {
    start();
    std::ofstream open(folder.path("media/notes/a.txt"));
    open << "new" << std::flush;
    EXPECT_THAT(settle(), IsEmpty());
    now += AssetWatcher::kLongestPause;
    EXPECT_THAT(settle(), ElementsAre("a"));
}

TEST_F(HotReload, IsNotPutOffForEverByOtherChanges) {
    start();
    overwrite("media/notes/a.txt", "new");
    bool isTold = false;
    for (const auto end = now + 2 * AssetWatcher::kLongestWait; now < end; now += AssetWatcher::kQuiet / 2) {
        overwrite("media/busy.log", "");
        isTold = isTold || watcher->poll(now);
    }
    EXPECT_TRUE(isTold);
}

TEST_F(HotReload, ReachesEveryHandleOfAFileAndSkipsASaveThatChangesNothing) {
    start();
    const Asset<Note> byAsset = library->load<Note>(note.info());
    overwrite("media/notes/a.txt", "notes/a.txt");
    EXPECT_THAT(settle(), IsEmpty());
    overwrite("media/notes/a.txt", "new");
    const AssetRefresh result = library->refresh();
    ASSERT_EQ(result.reloaded.size(), 1);
    EXPECT_EQ(result.reloaded[0].kind, "note");
    EXPECT_EQ(result.reloaded[0].file, folder.path("media/notes/a.txt"));
    EXPECT_FALSE(result.hasWebChanged);
    EXPECT_EQ(byAsset.get(), note.get());
}

TEST_F(HotReload, OfABrokenSaveKeepsTheLastGoodVersionAndPrintsOneErrorEachTime) {
    start();
    for (const std::size_t round : {1U, 2U}) {
        const Note* good = note.get();
        overwrite("media/notes/a.txt", "fine\nbroken\nbroken");
        EXPECT_THAT(settle(), IsEmpty());
        library->refresh();
        EXPECT_EQ(note.get(), good);
        EXPECT_EQ(note.revision(), round);
        ASSERT_EQ(diagnostics.all().size(), round);
        EXPECT_THAT(diagnostics.all().back().text(), AllOf(HasSubstr("a.txt:2: error"), HasSubstr("last good")));
        overwrite("media/notes/a.txt", "mended");
        EXPECT_THAT(settle(), ElementsAre("a"));
    }
}

TEST_F(HotReload, FillsAHandleWhoseFileFailedAtFirst) {
    folder.write("media/notes/a.txt", "broken");
    start();
    EXPECT_FALSE(note);
    EXPECT_EQ(note.revision(), 0);
    overwrite("media/notes/a.txt", "mended");
    EXPECT_THAT(settle(), ElementsAre("a"));
    EXPECT_EQ(note->text, "mended");
    EXPECT_EQ(diagnostics.errorCount(), 1);
}

TEST_F(HotReload, FillsAHandleWhoseUrnHadNoMatchFromANewFolderWhichItThenWatches) {
    start();
    const Asset<Note> later = library->load<Note>("urn:later");
    library->forgetType("png");
    add({"new/deep/later.txt"});
    EXPECT_THAT(settle(), ElementsAre("later"));
    EXPECT_EQ(webChanges, 1);
    overwrite("media/new/deep/later.txt", "again");
    settle();
    EXPECT_EQ(later->text, "again");
}

TEST_F(HotReload, FollowsAMovedFolder) {
    start();
    const Asset<Note> byAsset = library->load<Note>(note.info());
    move("notes", "papers");
    settle();
    EXPECT_EQ(webChanges, 1);
    overwrite("media/papers/a.txt", "new");
    EXPECT_THAT(settle(), ElementsAre("a"));
    EXPECT_EQ(note.info().path, "papers/a.txt");
    EXPECT_EQ(byAsset->text, "new");
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(HotReload, FollowsARenameThatTheRecordExplains) {
    folder.write("asset-web-config/LogicalIdTagger.ini", "[LogicalIdTagger.Assets]\n=text\n");
    record();
    start();
    const Asset<Note> byAsset = library->load<Note>(note.info());
    move("notes/a.txt", "b.txt");
    settle();
    EXPECT_EQ(note.info().path, "b.txt");
    EXPECT_EQ(byAsset.info().path, "b.txt");
    EXPECT_THAT(diagnostics.text(), HasSubstr("town.xblock:14: warning: urn:a uses an old name"));
}

TEST_F(HotReload, OfADeletedFileKeepsItsDataAndPrintsOneError) {
    start();
    remove("notes/a.txt");
    settle();
    EXPECT_EQ(webChanges, 1);
    library->refresh();
    EXPECT_EQ(note->text, "notes/a.txt");
    EXPECT_EQ(diagnostics.errorCount(), 1);
    EXPECT_THAT(diagnostics.text(), HasSubstr("town.xblock:14: error: no asset matches urn:a"));
    add({"a.txt"});
    settle();
    EXPECT_EQ(note->text, "a.txt");
}

TEST_F(HotReload, DoesNotPassAHandleToANamesake) {
    add({"one/b.txt", "two/b.txt"});
    start();
    const Asset<Note> first = library->load<Note>(*library->web().resolve(Urn{{"b"}}).front());
    remove("one");
    settle();
    EXPECT_EQ(first->text, "one/b.txt");
}

TEST_F(HotReload, SeesThroughLinks) {
    folder.write("shared/b.txt", "b");
    folder.write("elsewhere/c.txt", "c");
    std::filesystem::create_symlink("../shared", folder.path("media/linked"));
    std::filesystem::create_symlink("../elsewhere/c.txt", folder.path("media/c.txt"));
    std::filesystem::create_symlink("../not/yet.txt", folder.path("media/d.txt"));
    start();
    const std::array held{library->load<Note>("urn:b"), library->load<Note>("urn:c"), library->load<Note>("urn:d")};
    for (const auto& [file, name] : {std::pair{"shared/b.txt", "b"}, {"elsewhere/c.txt", "c"}, {"not/yet.txt", "d"}}) {
        folder.write(file, "new");
        EXPECT_THAT(settle(), ElementsAre(name));
    }
    remove("linked");
    settle();
    EXPECT_EQ(library->web().find("urn:b"), nullptr);
}

TEST_F(HotReload, TakesAModThatAppearsAndAPackThatIsRewritten) {
    roots = {"media", "mods/extra.zip"};
    start();
    for (const std::string text : {"first", "second"}) {
        folder.write("source/a.txt", text);
        ASSERT_TRUE(writePack({{{folder.path("source"), {}}}, folder.path()}, folder.path(roots[1]), diagnostics));
        EXPECT_THAT(settle(), ElementsAre("a"));
        EXPECT_EQ(note->text, text);
    }
}

TEST_F(HotReload, TakesANewTaggerFile) {
    start();
    setPathTagger("FolderTags = true");
    settle();
    EXPECT_EQ(webChanges, 1);
    EXPECT_NE(library->web().find("urn:notes:a"), nullptr);
}

TEST_F(HotReload, MissesNothingBetweenTheScanAndTheWatch) {
    library.emplace(open());
    add({"b.txt"});
    watcher.emplace(diagnostics);
    watcher->follow(library->watchList());
    settle();
    EXPECT_NE(library->web().find("urn:b"), nullptr);
}

TEST_F(HotReload, ScansAfterTheQueueOverflows) {
    add({".x", ".y"});
    start();
    const int capacity = std::stoi(readFile("/proc/sys/fs/inotify/max_queued_events"));
    if (capacity > 100'000) {
        GTEST_SKIP() << "the queue holds too many events to fill";
    }
    // The system folds an event into the one before if they are the same.
    for (int count = 0; count <= capacity; ++count) {
        std::filesystem::permissions(folder.path(count % 2 == 0 ? "media/.x" : "media/.y"),
                                     std::filesystem::perms::all);
    }
    add({"b.txt"});
    settle();
    EXPECT_NE(library->web().find("urn:b"), nullptr);
}

TEST_F(HotReload, WarnsOnceAtTheLimitOnWatchesAndKeepsThoseItHas) {
    add({"top.txt"});
    start(1);
    const Asset<Note> top = library->load<Note>("urn:top");
    add({"b.txt"});
    overwrite("media/top.txt", "new");
    EXPECT_THAT(settle(), ElementsAre("top"));
    ASSERT_EQ(diagnostics.all().size(), 1);
    EXPECT_THAT(diagnostics.text(), HasSubstr("media/notes/: warning: the system's limit on watches is reached"));
}

TEST_F(HotReload, WatchesAFolderThatWasRemovedAndMadeAgain) {
    start();
    for (const std::string text : {"first", "second"}) {
        remove("notes");
        add({"notes/a.txt"});
        settle();
        overwrite("media/notes/a.txt", text);
        EXPECT_THAT(settle(), ElementsAre("a"));
        EXPECT_EQ(note->text, text);
    }
}

} // namespace weft::testing
