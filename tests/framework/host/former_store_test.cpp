// Where the store lies, who may read it, and what it finds of the store that Weft 0.1 kept.
#include "test_game.hpp"

#include <weft/core/files.hpp>

#include <sys/stat.h>

#include <filesystem>

namespace weft::testing {
namespace {

class DefaultStore : public TestGame {
protected:
    /// The path, mode and bytes of all that is in a folder.
    [[nodiscard]] std::set<std::string> contentOf(const std::string& name) const {
        std::set<std::string> entries;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path(name))) {
            entries.insert(entry.path().string() + ' ' +
                           std::to_string(static_cast<int>(entry.status().permissions())) +
                           (entry.is_regular_file() ? readFile(entry.path()) : ""));
        }
        return entries;
    }

    ScopedVariable dataHome{"XDG_DATA_HOME", folder.path("data")};
    ScopedVariable systemData{"XDG_DATA_DIRS", folder.path("system")};
};

TEST_F(DefaultStore, IsPrivateWhateverTheUmask) {
    using std::filesystem::perms;
    for (const mode_t mask : {0U, 0777U}) {
        const mode_t usual = umask(mask);
        PlayerStore store = PlayerStore::of("Farm" + std::to_string(mask));
        const Registration turn = store.lock();
        store.write("saves/deep/1", "gold");
        umask(usual);
    }
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path("data"))) {
        files += entry.is_regular_file() ? 1 : 0;
        EXPECT_EQ(entry.status().permissions(),
                  entry.is_directory() ? perms::owner_all : perms::owner_read | perms::owner_write)
            << entry.path();
    }
    EXPECT_EQ(files, 2);
}

TEST_F(DefaultStore, AFileThatOthersCouldReadIsPrivateOnceItIsWritten) {
    using std::filesystem::perms;
    folder.write("mine/save", "old");
    std::filesystem::permissions(folder.path("mine/save"), perms::all);
    PlayerStore(folder.path("mine")).write("save", "new");
    EXPECT_EQ(std::filesystem::status(folder.path("mine/save")).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(DefaultStore, FindsWhatWeft01StoredAndLeavesThatFolderAsItWas) {
    for (const char* name : {"best", "saves/1", "saves/2"}) {
        folder.write(std::string("data/Farm/") + name, name);
    }
    const std::set<std::string> before = contentOf("data/Farm");
    PlayerStore store = PlayerStore::of("Farm");
    EXPECT_THAT(store.list(), ElementsAre("best", "saves/1", "saves/2"));
    EXPECT_EQ(store.read("best"), "best");
    EXPECT_EQ(folder.read("data/weft-games/Farm/best"), "best");
    store.write("saves/1", "new");
    EXPECT_TRUE(store.remove("saves/2"));

    PlayerStore later = PlayerStore::of("Farm");
    EXPECT_THAT(later.list(), ElementsAre("best", "saves/1"));
    EXPECT_EQ(later.read("saves/1"), "new");
    EXPECT_EQ(later.read("saves/2"), std::nullopt);
    EXPECT_FALSE(later.remove("saves/2"));
    // As a player would, to start again.
    removeFile(folder.path("data/weft-games/Farm/best"));
    EXPECT_EQ(later.read("best"), std::nullopt);
    EXPECT_EQ(contentOf("data/Farm"), before);
}

TEST_F(DefaultStore, NeitherSeesNorChangesTheFilesOfTheDesktopOrOfAnotherProgram) {
    folder.write("system/editor/help.txt", "");
    for (const std::string name : {"fonts", "editor"}) {
        folder.write("data/" + name + "/theirs", "bytes");
        folder.write("data/" + name + "/Config.ini", "[Their]\nKey = 1\n");
        const std::set<std::string> before = contentOf("data/" + name);
        PlayerStore store = PlayerStore::of(name);
        EXPECT_THAT(store.list(), IsEmpty());
        EXPECT_EQ(store.read("theirs"), std::nullopt);
        EXPECT_EQ(store.read("Config.ini"), std::nullopt);
        EXPECT_FALSE(store.remove("theirs"));
        store.write("theirs", "ours");
        EXPECT_EQ(contentOf("data/" + name), before);
    }
}

TEST_F(DefaultStore, TakesOnlyTheGamesFilesFromAFolderSharedWithAnotherProgram) {
    folder.write("data/fonts/Serif.ttf", "glyphs");
    folder.write("data/fonts/Config.ini", "[Config]\nVersion = 1\n\n[Volume]\nMusic = 0.25\n");
    folder.write("data/fonts/best", "7");
    PlayerStore store = PlayerStore::of("fonts");
    EXPECT_THAT(store.list(), ElementsAre("Config.ini"));
    EXPECT_THAT(store.read("Config.ini").value_or(""), HasSubstr("Music = 0.25"));
    EXPECT_EQ(store.read("best"), "7");
    EXPECT_THAT(store.list(), ElementsAre("Config.ini", "best"));
}

TEST_F(DefaultStore, APathInTheFormerSettingsStillLeadsToItsFolder) {
    folder.write("Config.ini", "[Game]\nName = Farm\n");
    folder.write("data/Farm/Config.ini", "[Farm]\nFields = fields/north\n");
    folder.write("data/Farm/fields/north/map", "");
    options.usesDefaultPlayerFolder = true;
    for (int run = 0; run < 2; ++run) {
        game().addPlugin(
            "farm", [](Registry& registry) { registry.add(ConfigKey{.name = "Farm.Fields", .setBy = SetBy::Player}); });
        EXPECT_EQ(game().config().setting("Farm.Fields").path(), folder.path("data/Farm/fields/north"));
        close();
    }
}

} // namespace
} // namespace weft::testing
