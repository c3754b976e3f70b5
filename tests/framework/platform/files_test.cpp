#include <weft/core/files.hpp>
#include <weft/platform/files.hpp>
#include <weft/platform/shared_library.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <gmock/gmock.h>

#include <array>
#include <filesystem>
#include <map>

namespace weft::platform {
namespace {

using testing::TemporaryFolder;

TEST(PlatformPaths, AFolderHoldsItselfAndWhatIsBelowButNoLongerName) {
    EXPECT_TRUE(isWithin("/a/b", "/a"));
    EXPECT_TRUE(isWithin("/a", "/a"));
    EXPECT_TRUE(isWithin("/a", "/"));
    EXPECT_FALSE(isWithin("/ab", "/a"));
    EXPECT_FALSE(isWithin("/", "/a"));
    EXPECT_EQ(relativePath("/a/b/c", "/a/d"), "../b/c");
}

TEST(PlatformFiles, AnEntrysStatusIsThatOfItsPath) {
    const TemporaryFolder folder;
    folder.write("file", "12345");
    folder.write("inner/other", "");
    std::filesystem::create_symlink("file", folder.path("link"));
    for (const std::string& listed : {folder.path(), folder.path() + '/'}) {
        std::map<std::string, FileKind> kinds;
        EXPECT_FALSE(forEachEntry(listed, [&](const FolderEntry& entry) {
            const std::string name(entry.name());
            EXPECT_EQ(entry.linkStatus(), linkStatusOf(folder.path(name))) << name;
            kinds[name] = entry.linkStatus().kind;
        }));
        EXPECT_EQ(kinds, (decltype(kinds){
                             {"file", FileKind::Regular}, {"inner", FileKind::Folder}, {"link", FileKind::Link}}));
    }
    EXPECT_EQ(statusOf(folder.path("link")).size, 5);
    EXPECT_EQ(statusOf(folder.path("none")).error, std::errc::no_such_file_or_directory);
}

TEST(PlatformFiles, ALockKeepsOutAnotherFileOfTheSameProcessUntilItCloses) {
    const TemporaryFolder folder;
    File first(folder.path(), File::Mode::Folder);
    File second(folder.path(), File::Mode::Folder);
    EXPECT_EQ(first.tryLock(), File::Lock::Taken);
    EXPECT_EQ(second.tryLock(), File::Lock::Busy);
    first = {};
    EXPECT_EQ(second.tryLock(), File::Lock::Taken);
}

TEST(PlatformFiles, AWriterIsSeenUntilItCloses) {
    const TemporaryFolder folder;
    File file(folder.path("a"), File::Mode::Create);
    EXPECT_FALSE(file.write("abc"));
    EXPECT_TRUE(isBeingWritten(folder.path("a")));
    file = File(folder.path("a"), File::Mode::Read);
    EXPECT_FALSE(isBeingWritten(folder.path("a")));
    std::array<char, 2> buffer{};
    EXPECT_EQ(file.read(buffer), "ab");
    EXPECT_EQ(file.read(buffer), "c");
    EXPECT_EQ(File(folder.path("a"), File::Mode::Create).error(), std::errc::file_exists);
}

TEST(PlatformLibraries, ALibraryThatIsCutAnywhereIsKnownByItsBytes) {
    const std::string whole = readFile(libraryAt(reinterpret_cast<const void*>(&faultOfLibrary)));
    ASSERT_EQ(faultOfLibrary(whole), LibraryFault::None);
    for (std::size_t cut = 1; cut < whole.size() - 4; cut += cut / 8 + 1) {
        EXPECT_EQ(faultOfLibrary(whole.substr(0, whole.size() - cut)), LibraryFault::CutShort) << cut;
    }
    // A count of program headers that is larger than the file.
    EXPECT_EQ(faultOfLibrary(whole.substr(0, 4096).replace(56, 2, "\xFE\xFF")), LibraryFault::CutShort);
}

TEST(PlatformLibraries, AFailureGivesTheLoadersCause) {
    const SharedLibrary missing("libweft-has-no-such.so");
    EXPECT_FALSE(missing);
    EXPECT_THAT(missing.error(), ::testing::HasSubstr("libweft-has-no-such.so: cannot open"));
}

} // namespace
} // namespace weft::platform
