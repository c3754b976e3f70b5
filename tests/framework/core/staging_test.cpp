#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/registration.hpp>
#include <weft/core/staging.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <filesystem>
#include <thread>

namespace weft::testing {
namespace {

struct Staging : ::testing::Test {
    [[nodiscard]] std::string names() const { return ::testing::PrintToString(listFolder(folder.path())); }

    TemporaryFolder folder;
};

TEST_F(Staging, TheOldFileStaysUntilTheNewOneIsPutInPlace) {
    folder.write("a", "old");
    StagedFile(folder.path("a")).write("dropped");
    StagedFile file(folder.path("a"));
    file.write("new");
    EXPECT_EQ(folder.read("a"), "old");
    file.putInPlace();
    file.write(" and more");
    EXPECT_EQ(folder.read("a"), "new and more");
    EXPECT_EQ(names(), R"({ "a" })");
}

TEST_F(Staging, AWriteRemovesWhatKilledWritersLeftAndSparesLiveOnes) {
    StagedFile live(folder.path("a"));
    const StagingFolder liveFolder(folder.path("b"));
    writeFile(liveFolder.draft(), "b");
    folder.write(".weft-20.tmp", "half");
    folder.write(".weft-9.tmp/new/half", "half");
    writeFile(folder.path("c"), "");
    EXPECT_EQ(names(), R"({ ".weft-0.tmp", ".weft-1.tmp", "c" })");
    live.putInPlace();
    liveFolder.putInPlace();
    EXPECT_EQ(folder.read("b"), "b");
}

TEST_F(Staging, AFolderThatCannotBeOpenedEndsWithTheCause) {
    rlimit usual{};
    ASSERT_EQ(::getrlimit(RLIMIT_NOFILE, &usual), 0);
    // UndefinedBehaviorSanitizer opens a pipe the first time that it sees a type, so it sees a like failure first.
    folder.write("file", "");
    EXPECT_NE(errorOf([&] { return StagingFolder(folder.path("file/dist")).draft(); }), "");
    Registration restore([&usual] { ::setrlimit(RLIMIT_NOFILE, &usual); });
    const rlimit none{0, usual.rlim_max};
    ASSERT_EQ(::setrlimit(RLIMIT_NOFILE, &none), 0);
    const std::string message = errorOf([&] { return StagingFolder(folder.path("dist")).draft(); });
    restore.reset();
    EXPECT_THAT(message, ::testing::HasSubstr(std::make_error_code(std::errc::too_many_files_open).message()));
    EXPECT_LE(listFolder(folder.path()).size(), 2U);
}

TEST_F(Staging, AFolderIsReplacedWhole) {
    folder.write("dist/old", "");
    {
        const StagingFolder staging(folder.path("dist"));
        writeFile(staging.draft() + "/new", "");
        staging.putInPlace();
    }
    EXPECT_THAT(listFolder(folder.path("dist")), ::testing::ElementsAre("new"));
    EXPECT_EQ(names(), R"({ "dist" })");
}

TEST_F(Staging, AWriterWhoseFolderWasReplacedDoesNotTakeAnothersFile) {
    StagedFile first(folder.path("in/a"));
    std::filesystem::remove_all(folder.path("in"));
    StagedFile second(folder.path("in/b"));
    EXPECT_THAT(errorOf([&] { first.putInPlace(); }), ::testing::HasSubstr("a: error: cannot write"));
    second.putInPlace();
    EXPECT_THAT(listFolder(folder.path("in")), ::testing::ElementsAre("b"));
}

TEST_F(Staging, WritersThatLockTheFolderLoseNoChangeWhileOthersWriteBesideThem) {
    folder.write("count", "0");
    const auto work = [this](const std::string& own) {
        for (int round = 0; round < 20; ++round) {
            writeFile(folder.path(own), "");
            const FolderLock turn(folder.path());
            folder.write("count", std::to_string(std::stoi(folder.read("count")) + 1));
        }
    };
    {
        const std::array threads{std::jthread(work, "a"), std::jthread(work, "b"), std::jthread(work, "c")};
    }
    EXPECT_EQ(folder.read("count"), "60");
    EXPECT_EQ(names(), R"({ "a", "b", "c", "count" })");
}

TEST_F(Staging, ALockThatIsNeverFreedEndsInAMessage) {
    const FolderLock held(folder.path());
    EXPECT_THAT(errorOf([&] { return FolderLock(folder.path(), std::chrono::milliseconds(5)).isInPlace(); }),
                ::testing::HasSubstr("another program is changing the files in this folder"));
}

TEST_F(Staging, ALockKnowsWhenItsFolderHasGone) {
    folder.write("root/a", "");
    const FolderLock lock(folder.path("root"));
    EXPECT_TRUE(lock.isInPlace());
    std::filesystem::rename(folder.path("root"), folder.path("moved"));
    folder.write("root/a", "");
    EXPECT_FALSE(lock.isInPlace());
    EXPECT_FALSE(FolderLock(folder.path("none")).isInPlace());
}

} // namespace
} // namespace weft::testing
