#include "library_folder.hpp"

#include <weft/assets/write_pack.hpp>
#include <weft/testing/errors.hpp>
#include <weft/text/json_writer.hpp>

#include <sys/stat.h>
#include <zip.h>

namespace weft::testing {

class Packs : public LibraryFolder {
protected:
    std::optional<std::size_t> pack(const std::string& file = "game.zip") {
        return writePack(settings(), folder.path(file), diagnostics);
    }

    /// Makes a zip as another program might, and makes it the only root. An entry called `link` is one.
    void zip(const std::map<std::string, std::string>& entries) {
        zip_t* archive = zip_open(folder.path("game.zip").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, bytes] : entries) {
            const zip_int64_t index =
                zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
            if (name == "link") {
                zip_file_set_external_attributes(archive, static_cast<zip_uint64_t>(index), 0, ZIP_OPSYS_UNIX,
                                                 (S_IFLNK | 0777U) << 16U);
            }
        }
        ASSERT_EQ(zip_close(archive), 0);
        roots = {"game.zip"};
    }

    /// Overwrites a 32-bit field of the first entry, at its offset in the zip specification's central directory.
    void patchEntry(std::size_t offset, std::uint32_t value) const {
        std::string bytes = folder.read("game.zip");
        for (std::size_t at = bytes.find("PK\1\2") + offset, end = at + 4; at < end; ++at, value >>= 8U) {
            bytes[at] = static_cast<char>(value & 0xFFU);
        }
        folder.write("game.zip", bytes);
    }

    /// All that a game can learn of the assets, and what each of these URNs gives.
    static Strings summary(const AssetWeb& web, const Strings& urns) {
        Strings lines;
        for (const AssetInfo& asset : web.assets()) {
            lines.push_back(join({asset.path, asset.name, asset.id.hex(), join({asset.tags.begin(), asset.tags.end()}),
                                  asset.isAbsent() ? "absent" : asset.read()}));
        }
        for (const std::string& urn : urns) {
            const AssetInfo* asset = web.find(urn);
            EXPECT_NE(asset, nullptr) << urn;
            lines.push_back(asset != nullptr ? asset->path + web.replacementFor(urn).value_or("") : "");
        }
        return lines;
    }
};

TEST_F(Packs, ResolveExactlyAsTheirRootsDoEvenAwayFromTheGame) {
    setPathTagger("[PathTagger]\nFolderTags = true\n[PathTagger.Variants]\n=Wii\n[PathTagger.Ignore]\n=*.psd");
    folder.write("asset-web-config/LogicalIdTagger.ini", "[LogicalIdTagger.Assets]\n=image\n=plain\n");
    folder.write("media/asset-web-config/PathTagger.ini", asUtf16("Version=1\n[PathTagger.Tags]\nui/** = Precache\n"));
    folder.write("mod/asset-web-config/MimeTagger.ini", "sng = audio/song");
    folder.write("media/asset-web-metadata/a.nt", "<a> <http://emergent.net/aweb/1.0/relpath> \"/gone.png\".\n"
                                                  "<b> <http://emergent.net/aweb/1.0/relpath> \"/tune.sng\".\n"
                                                  "<b> <http://emergent.net/aweb/1.0/name> \"Theme\".\n");
    add({"ui/a b.png", "hero.png", "Wii/hero.png", "old.png", "森/act:1.txt", "tune.sng", "draft.psd", "tree.png"});
    folder.write("media/empty.txt", "");
    folder.write("mod/x/tree.png", "modded");
    roots = {"media"};
    record();
    const Strings urns{"urn:old", "urn:song:theme", "urn:hero:wii", "urn:precache", "urn:llid:" + idOf("tree.png")};
    roots = {"media", "mod"};
    record();
    move("old.png", "new.png");
    add({"unrecorded.png"});

    EXPECT_EQ(pack("out/game.zip"), 9);
    const AssetWeb packed({{folder.path("out/game.zip"), {}}}, folder.path("out"), diagnostics);
    EXPECT_EQ(summary(packed, urns), summary(scan(), urns));
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(Packs, HaveTheSameBytesWhateverTheTimesModesAndOrderOfTheFiles) {
    add({"a.png", "b/c.txt", "d.txt"});
    for (const char* path : {"d.txt", "b/c.txt", "a.png"}) {
        folder.write(std::string("clone/") + path, path);
    }
    std::filesystem::last_write_time(folder.path("clone/d.txt"), {});
    ::chmod(folder.path("clone/a.png").c_str(), 0700);
    pack("first.zip");
    roots = {"clone"};
    pack("second.zip");
    roots = {"second.zip"};
    pack("third.zip");
    EXPECT_EQ(folder.read("first.zip"), folder.read("second.zip"));
    EXPECT_EQ(folder.read("first.zip"), folder.read("third.zip"));
}

TEST_F(Packs, DoNotHoldThemselves) {
    add({"a.png"});
    EXPECT_EQ(pack("media/game.zip"), 1);
    const std::string first = folder.read("media/game.zip");
    EXPECT_EQ(pack("media/game.zip"), 1);
    EXPECT_EQ(folder.read("media/game.zip"), first);
}

TEST_F(Packs, ThatFailLeaveTheOldFileAndNoOther) {
    add({"a.txt"});
    pack("out/game.zip");
    const std::string first = folder.read("out/game.zip");
    WebSettings chosen = settings();
    chosen.progress = [this](const Progress& progress) {
        if (progress.task == "packing") {
            folder.write("media/a.txt", "longer than it was");
        }
    };
    EXPECT_EQ(writePack(chosen, folder.path("out/game.zip"), diagnostics), std::nullopt);
    EXPECT_THAT(diagnostics.text(), HasSubstr("a.txt: error: this file changed while it was being packed"));
    EXPECT_THAT(listFolder(folder.path("out")), ElementsAre("game.zip"));
    EXPECT_EQ(folder.read("out/game.zip"), first);
}

TEST_F(Packs, AreRefusedOverAFileThatIsNoZipOrForAssetsThatAZipCannotHold) {
    add({"a.png"});
    EXPECT_EQ(pack("media/a.png"), std::nullopt);
    EXPECT_EQ(folder.read("media/a.png"), "a.png");
    add({"b\\c.png", "huge.wav"});
    std::filesystem::resize_file(folder.path("media/huge.wav"), kMaxFileBytes + 1);
    EXPECT_EQ(pack(), std::nullopt);
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("is no zip"), HasSubstr("cannot hold this name"),
                                          HasSubstr("huge.wav: error: this file is larger than the limit")));
    EXPECT_FALSE(isFile(folder.path("game.zip")));
}

TEST_F(Packs, DoNotReplaceAZipThatAnotherProgramMadeOrChanged) {
    add({"a.png"});
    pack("changed.zip");
    zip_t* archive = zip_open(folder.path("changed.zip").c_str(), 0, nullptr);
    zip_file_add(archive, "mine.txt", zip_source_buffer(archive, "mine", 4, 0), 0);
    ASSERT_EQ(zip_close(archive), 0);
    zip({{"a.png", ""}, {"asset-ids.tsv", "weft-asset-ids\t1\n"}});
    roots = {"media"};
    for (const std::string file : {"changed.zip", "game.zip"}) {
        const std::string before = folder.read(file);
        EXPECT_EQ(pack(file), std::nullopt);
        EXPECT_THAT(diagnostics.text(), HasSubstr(file + ": error: this exists and is no zip as `weft pack` wrote it"));
        EXPECT_EQ(folder.read(file), before);
    }
}

TEST_F(Packs, OfOverAGigabyteThatShrinksWellStoreJustEnoughOfItToBeRead) {
    // Sparse files, which deflate a thousandfold. One is over a hundredth of them all.
    static constexpr std::size_t kFiles = 86;
    static constexpr std::size_t kBytes = std::size_t{12} << 20U;
    for (std::size_t number = 0; number < kFiles; ++number) {
        const std::string path = "media/" + std::to_string(number) + ".dat";
        folder.write(path, "");
        std::filesystem::resize_file(folder.path(path), kBytes);
    }
    ASSERT_EQ(pack(), kFiles);
    EXPECT_THAT(std::filesystem::file_size(folder.path("game.zip")),
                AllOf(::testing::Ge(kFiles * kBytes / 100), ::testing::Lt(2 * kBytes)));
    roots = {"game.zip"};
    const AssetWeb web = scan();
    ASSERT_EQ(web.assets().size(), kFiles) << diagnostics.text();
    EXPECT_EQ(web.assets().front().read().size(), kBytes);
    EXPECT_EQ(web.assets().back().read().size(), kBytes);
}

TEST_F(Packs, OfOtherProgramsLoadAndAreShown) {
    zip({{"notes\\a.txt", "hello"}, {"./notes/", ""}, {"__MACOSX/._a.txt", ""}, {".git/b.txt", ""}});
    EXPECT_THAT(allPaths(), ElementsAre("notes/a.txt"));
    AssetLibrary library = open();
    EXPECT_EQ(library.load<Note>("urn:a")->text, "hello");
    EXPECT_TRUE(isAssetFile(folder.path("game.zip/notes/a.txt")));
    EXPECT_FALSE(isAssetFile(folder.path("game.zip/notes")));
    EXPECT_EQ(readAssetFile(folder.path("game.zip/notes/a.txt")), "hello");
    const auto show = [&](StateVisitor& visitor) { library.describe(folder.path("game.zip/notes/a.txt"), visitor); };
    EXPECT_THAT(toJson(show), HasSubstr("letters"));
    EXPECT_EQ(diagnostics.text(), "");
    EXPECT_THAT(errorOf([&] { return readAssetFile(folder.path("game.zip/b.txt")); }), HasSubstr("no such file"));
}

TEST_F(Packs, MadeOfARootsFolderAndNotItsContentResolveAlike) {
    zip({{"media/art/a.sng", ""}, {"media/asset-web-config/MimeTagger.ini", "sng=audio/song"}});
    EXPECT_EQ(one("urn:song:a"), "art/a.sng");
}

TEST_F(Packs, HaveNoEntryThatReachesOutside) {
    zip({{"../a.txt", ""}, {"x/../../b.txt", ""}, {"/c.txt", ""}, {"C:\\d.txt", ""}, {"link", "../e"}, {"f.txt", ""}});
    EXPECT_THAT(allPaths(), ElementsAre("f.txt"));
    EXPECT_EQ(diagnostics.errorCount(), 5);
    EXPECT_THAT(diagnostics.text(), HasSubstr("game.zip: error: the entry ../a.txt lies outside the pack"));
}

TEST_F(Packs, UnpackNoEntryPastItsDeclaredSizeOrWithAWrongChecksum) {
    static constexpr std::size_t kChecksum = 16;
    static constexpr std::size_t kSize = 24;
    const auto errorAfter = [this](std::size_t field, std::uint32_t value) {
        zip({{"a.txt", std::string(100'000, 'a')}});
        patchEntry(field, value);
        return errorOf([this] { return scan().assets().at(0).read(); });
    };
    EXPECT_EQ(errorAfter(kSize, 100'000), "");
    EXPECT_THAT(errorAfter(kSize, 10), HasSubstr("game.zip/a.txt: error: this file does not unpack to the 10 bytes"));
    EXPECT_THAT(errorAfter(kSize, 100'001), HasSubstr("damaged"));
    EXPECT_THAT(errorAfter(kSize, 1U << 30U), HasSubstr("larger than the limit"));
    EXPECT_THAT(errorAfter(kChecksum, 1), HasSubstr("damaged"));
}

TEST_F(Packs, ThatAreCutShortAreAnErrorAndTheOtherRootsServe) {
    add({"a.png"});
    pack();
    folder.write("game.zip", folder.read("game.zip").substr(0, 60));
    roots = {"media", "game.zip"};
    EXPECT_THAT(allPaths(), ElementsAre("a.png"));
    EXPECT_THAT(diagnostics.text(), HasSubstr("game.zip: error: cannot open this file as a zip"));
}

} // namespace weft::testing
