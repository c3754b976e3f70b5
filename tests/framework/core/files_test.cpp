#include <weft/core/files.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <gmock/gmock.h>

#include <filesystem>

namespace weft {
namespace {

using ::testing::ElementsAre;
using testing::errorOf;
using ::testing::HasSubstr;
using testing::TemporaryFolder;

TEST(Files, WritingMakesFoldersKeepsEveryByteAndLeavesNoTemporary) {
    const TemporaryFolder folder;
    const std::string bytes = std::string(40000, '\0') + "\r\n\xFF";
    writeFile(folder.path("a/b/c.bin"), "old");
    writeFile(folder.path("a/b/c.bin"), bytes);
    EXPECT_EQ(readFile(folder.path("a/b/c.bin")), bytes);
    EXPECT_THAT(listFolder(folder.path("a/b")), ElementsAre("c.bin"));
}

TEST(Files, WritingKeepsALinkAndThePermissionsOfItsTarget) {
    const TemporaryFolder folder;
    folder.write("real", "old");
    std::filesystem::permissions(folder.path("real"), std::filesystem::perms::owner_all);
    std::filesystem::create_symlink("real", folder.path("link"));
    writeFile(folder.path("link"), "new");
    EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link")));
    EXPECT_EQ(folder.read("real"), "new");
    EXPECT_EQ(std::filesystem::status(folder.path("real")).permissions(), std::filesystem::perms::owner_all);
}

TEST(Files, AFailureNamesTheFileAndTheCause) {
    const TemporaryFolder folder;
    folder.write("a/file", "12345");
    EXPECT_THAT(errorOf([&] { return readFile(folder.path("none")); }),
                HasSubstr("none: error: cannot read this file: No such file"));
    EXPECT_THAT(errorOf([&] { return readFile(folder.path("a")); }), HasSubstr("Is a directory"));
    EXPECT_THAT(errorOf([&] { writeFile(folder.path("a/file/x"), ""); }), HasSubstr("x: error: cannot write"));
    EXPECT_THAT(errorOf([&] { writeFile(folder.path("a"), ""); }), HasSubstr("a: error: cannot write"));
    EXPECT_THAT(listFolder(folder.path()), ElementsAre("a"));
}

TEST(Files, AFilePastTheLimitIsRefused) {
    const TemporaryFolder folder;
    folder.write("a", "12345");
    EXPECT_EQ(readFile(folder.path("a"), 5), "12345");
    EXPECT_THAT(errorOf([&] { return readFile(folder.path("a"), 4); }), HasSubstr("the limit of 4 bytes"));
}

TEST(Files, RemovingSaysWhetherThereWasAFileAndEmptyFoldersGoUpToTheTop) {
    const TemporaryFolder folder;
    folder.write("top/a/b/file", "");
    EXPECT_FALSE(removeFile(folder.path("top/a/b/file/below")));
    EXPECT_TRUE(removeFile(folder.path("top/a/b/file")));
    EXPECT_FALSE(removeFile(folder.path("top/a/b/file")));
    removeEmptyFolders(folder.path("top/a/b"), folder.path("top"));
    EXPECT_FALSE(isFolder(folder.path("top/a")));
    EXPECT_TRUE(isFolder(folder.path("top")));
}

TEST(Paths, AbsolutePathFoldsDotsAndSlashes) {
    EXPECT_EQ(absolutePath("../c/./d/", "/a/b"), "/a/c/d");
    EXPECT_EQ(absolutePath("/x//y", "/a"), "/x/y");
    EXPECT_EQ(absolutePath("../../..", "/a"), "/");
    EXPECT_EQ(absolutePath("//media/a"), "/media/a");
    EXPECT_EQ(absolutePath("a", "b"), std::filesystem::current_path().string() + "/b/a");
}

TEST(Paths, RealPathFollowsLinksAsFarAsThePathExists) {
    const TemporaryFolder folder;
    folder.write("real/deep/file", "");
    std::filesystem::create_directory_symlink("real/deep", folder.path("link"));
    const std::string base = std::filesystem::canonical(folder.path()).string();
    EXPECT_EQ(realPath(folder.path("link/new/file")), base + "/real/deep/new/file");
    EXPECT_EQ(realPath(folder.path("link/..")), base + "/real");
    EXPECT_EQ(realPath("/no such folder/a"), "/no such folder/a");
}

TEST(Paths, AWindowsPathIsMendedToMatchTheDisk) {
    const TemporaryFolder folder;
    folder.write("media/Images/a.png", "");
    EXPECT_EQ(locatePath(R"(..\Media\IMAGES\a.PNG)", folder.path("bin")), folder.path("media/Images/a.png"));
    EXPECT_EQ(locatePath(R"(MEDIA\New)", folder.path()), folder.path("media/New"));
}

TEST(Paths, LetterCaseIsNeverGuessedBetweenTwoSpellings) {
    const TemporaryFolder folder;
    folder.write("media/a", "");
    folder.write("Media/a", "");
    EXPECT_EQ(locatePath("Media", folder.path()), folder.path("Media"));
    EXPECT_EQ(locatePath("MEDIA", folder.path()), folder.path("MEDIA"));
}

TEST(Paths, SplitAtTheLastSlashAndTheLastDot) {
    EXPECT_EQ(folderOf("/a.b/c.tar.gz"), "/a.b");
    EXPECT_EQ(fileNameOf("/a.b/c.tar.gz"), "c.tar.gz");
    EXPECT_EQ(stemOf("/a.b/c.tar.gz"), "c.tar");
    EXPECT_EQ(extensionOf("/a.b/c.tar.gz"), "gz");
    EXPECT_EQ(extensionOf("/a.b/c"), "");
    EXPECT_EQ(folderOf("/a"), "/");
    EXPECT_TRUE(isFile(programFolder() + "/test_core"));
}

} // namespace
} // namespace weft
