#include "library_folder.hpp"

#include <weft/testing/process.hpp>

#include <atomic>
#include <thread>

namespace weft::testing {

class Preloading : public LibraryFolder {
protected:
    Preloading() {
        setPathTagger("[PathTagger.Tags]\nui/** = Precache\n[PathTagger.Variants]\n=Wii\n=fr\n");
        add({"ui/a.txt", "ui/b.txt", "ui/c.txt", "ui/d.txt", "ui/e.txt", "ui/untyped.png", "other.txt"});
        noteType.load = [this, load = noteType.load, own = std::this_thread::get_id()](const Source& source,
                                                                                       Diagnostics& faults) {
            std::this_thread::sleep_for(delay);
            ++(std::this_thread::get_id() == own ? loadsHere : loadsElsewhere);
            return load(source, faults);
        };
    }

    static std::vector<std::size_t> finish(AssetLibrary& library, const Preload& preload) {
        std::vector<std::size_t> progress{preload.done()};
        while (!preload.isDone()) {
            library.advancePreloads();
            progress.push_back(preload.done());
        }
        return progress;
    }

    std::chrono::milliseconds delay{};
    std::atomic<int> loadsHere = 0;
    std::atomic<int> loadsElsewhere = 0;
};

TEST_F(Preloading, LoadsAWholeQueryOnWorkerThreads) {
    AssetLibrary library = open();
    const Preload preload = library.preload("urn:Precache");
    EXPECT_EQ(preload.total(), 5);
    EXPECT_EQ(preload.fraction(), 0);
    finish(library, preload);
    EXPECT_EQ(preload.fraction(), 1);
    EXPECT_EQ(library.load<Note>("urn:e")->text, "ui/e.txt");
    EXPECT_EQ(loadsElsewhere, 5);
    EXPECT_EQ(loadsHere, 0);
}

TEST_F(Preloading, ProgressesAlikeWhetherTheWorkersAreAheadBehindOrIdle) {
    AssetLibrary ahead = open();
    const Preload early = ahead.preload("urn:Precache", {}, 2);
    ASSERT_TRUE(eventually([this] { return loadsElsewhere == 5; }));
    EXPECT_THAT(finish(ahead, early), ElementsAre(0, 2, 4, 5));
    EXPECT_THAT(finish(ahead, ahead.preload("urn:Precache", {}, 2)), ElementsAre(0, 2, 4, 5));
    EXPECT_EQ(loadsElsewhere, 5);

    delay = std::chrono::milliseconds(5);
    AssetLibrary behind = open();
    EXPECT_THAT(finish(behind, behind.preload("urn:Precache", {}, 2)), ElementsAre(0, 2, 4, 5));
}

TEST_F(Preloading, ReportsAFaultWhenItsAssetAppears) {
    folder.write("media/ui/b.txt", "broken");
    AssetLibrary library = open();
    const Preload preload = library.preload("urn:Precache", {}, 1);
    library.advancePreloads();
    EXPECT_EQ(diagnostics.text(), "");
    library.advancePreloads();
    EXPECT_THAT(diagnostics.text(), HasSubstr("b.txt:1: error"));
    finish(library, preload);
    EXPECT_EQ(preload.failed(), 1);
}

TEST_F(Preloading, TakesOnlyTheVariantsThatWouldBeUsed) {
    add({"ui/a.Wii.txt", "ui/b.fr.txt", "ui/f.fr.txt"});
    variants = {"Wii"};
    AssetLibrary library = open();
    const Preload preload = library.preload("urn:text:Precache");
    finish(library, preload);
    EXPECT_EQ(preload.total(), 5);
    EXPECT_EQ(library.load<Note>("urn:a")->text, "ui/a.Wii.txt");
    EXPECT_EQ(loadsHere, 0);
}

TEST_F(Preloading, HoldsItsAssetsUntilItIsDropped) {
    AssetLibrary library = open();
    Preload preload = library.preload("urn:Precache");
    const Asset<Note> meanwhile = library.load<Note>("urn:c");
    finish(library, preload);
    EXPECT_EQ(library.load<Note>(meanwhile.info()).get(), meanwhile.get());
    EXPECT_EQ(library.releaseUnused(), 0);
    preload = {};
    EXPECT_EQ(library.releaseUnused(), 4);
}

TEST_F(Preloading, NeverShowsWhatARefreshHasOvertaken) {
    AssetLibrary library = open();
    const Preload preload = library.preload("urn:Precache");
    ASSERT_TRUE(eventually([this] { return loadsElsewhere == 5; }));
    folder.write("media/ui/a.txt", "newer");
    remove("ui/b.txt");
    library.refresh();
    finish(library, preload);
    EXPECT_EQ(library.load<Note>("urn:a")->text, "newer");
    EXPECT_EQ(preload.failed(), 1);
}

TEST_F(Preloading, FinishesAfterATypeIsForgottenAndMayOutliveItsLibrary) {
    Preload outliving;
    {
        AssetLibrary library = open();
        const Preload preload = library.preload("urn:Precache");
        library.forgetType("png");
        EXPECT_THAT(finish(library, preload), ElementsAre(0, 4, 5));
        EXPECT_EQ(preload.failed(), 0);
        outliving = library.preload("urn:other");
    }
    EXPECT_EQ(outliving.total(), 1);
}

TEST_F(Preloading, OfNothingIsAnErrorAndIsDone) {
    EXPECT_TRUE(open().preload("urn:Precahce", {"menu.cpp", 7}).isDone());
    EXPECT_THAT(diagnostics.text(), HasSubstr("menu.cpp:7: error: no asset matches urn:Precahce; did you mean"));
}

} // namespace weft::testing
