#include "test_game.hpp"

namespace weft::testing {
namespace {

/// Each test runs on a store in memory and on one in a folder, which must behave alike.
class AnyStore : public ::testing::TestWithParam<bool> {
protected:
    TemporaryFolder folder;
    PlayerStore store{GetParam() ? folder.path("user") : ""};
};

INSTANTIATE_TEST_SUITE_P(PlayerStore, AnyStore, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "OnDisk" : "InMemory"; });

TEST_P(AnyStore, WritesReadsListsAndRemoves) {
    EXPECT_THAT(store.list(), IsEmpty());
    store.write("saves/1.xblock", "old");
    store.write("saves/1.xblock", "new");
    store.write("Config.ini", "");
    EXPECT_EQ(store.read("saves/1.xblock"), "new");
    EXPECT_THAT(store.list(), ElementsAre("Config.ini", "saves/1.xblock"));
    EXPECT_TRUE(store.remove("saves/1.xblock"));
    EXPECT_FALSE(store.remove("saves/1.xblock"));
    EXPECT_EQ(store.read("saves/1.xblock"), std::nullopt);
}

TEST_P(AnyStore, ANameIsAFileOrAFolderButNotBoth) {
    store.write("saves/1", "");
    EXPECT_THAT(errorOf([this] { store.write("saves", ""); }), HasSubstr("cannot write"));
    EXPECT_THAT(errorOf([this] { store.write("saves/1/a", ""); }), HasSubstr("cannot write"));
    EXPECT_FALSE(store.remove("saves"));
    EXPECT_EQ(store.read("saves"), std::nullopt);
    EXPECT_TRUE(store.remove("saves/1"));
    store.write("saves", "");
    EXPECT_THAT(store.list(), ElementsAre("saves"));
}

TEST_P(AnyStore, RefusesNamesThatCouldLeaveIt) {
    for (const std::string& name : std::vector<std::string>{"", "../a", "a/../../b", folder.path("a"), "a/", ".hidden",
                                                            "a\\b", std::string("a\0b", 3)}) {
        EXPECT_THAT(errorOf([&] { store.write(name, ""); }), HasSubstr("cannot name a file")) << name;
        EXPECT_THAT(errorOf([&] { return store.read(name); }), HasSubstr("cannot name a file")) << name;
        EXPECT_THAT(errorOf([&] { store.remove(name); }), HasSubstr("cannot name a file")) << name;
    }
    EXPECT_THAT(listFolder(folder.path()), IsEmpty());
}

TEST(PlayerFolder, FollowsTheXdgSpecification) {
    const ScopedVariable home("HOME", "/home/ann");
    const auto folderWith = [](const std::optional<std::string>& dataHome, std::string_view name) {
        const ScopedVariable data("XDG_DATA_HOME", dataHome);
        return PlayerStore::folderFor(name);
    };
    EXPECT_EQ(folderWith("/data", "Farm"), "/data/weft-games/Farm");
    EXPECT_EQ(folderWith(std::nullopt, "Farm"), "/home/ann/.local/share/weft-games/Farm");
    EXPECT_EQ(folderWith("relative", "Farm"), "/home/ann/.local/share/weft-games/Farm");
    EXPECT_EQ(folderWith("/data", "../a"), "/data/weft-games/%2E.%2Fa");
    const ScopedVariable homeless("HOME", std::nullopt);
    EXPECT_EQ(folderWith(std::nullopt, "Farm"), "");
}

class SavedSettings : public TestGame {
protected:
    SavedSettings() { folder.write("Config.ini", "[Game]\nName = Farm\n[Player]\nNick = none"); }

    ScopedVariable dataHome{"XDG_DATA_HOME", folder.path("data")};
};

TEST_F(SavedSettings, ApplyAtOnceAndInLaterRunsWhateverTheirText) {
    const std::string nick = " $(Ann) ; \"the\" best ";
    options.usesDefaultPlayerFolder = true;
    context().saveSetting("Player.Nick", "first");
    context().saveSetting("Player.Nick", nick);
    EXPECT_EQ(game().config().get("Player.Nick"), nick);
    close();
    EXPECT_EQ(game().config().get("Player.Nick"), nick);
    EXPECT_EQ(game().config().setting("Player.Nick").where.file, folder.path("data/weft-games/Farm/Config.ini"));
    EXPECT_EQ(startFault() + report(), "");
}

TEST_F(SavedSettings, AreNeitherReadNorKeptByARunWithNoPlayerFolder) {
    folder.write("data/Farm/Config.ini", "[Player]\nNick = Ann");
    EXPECT_EQ(game().config().get("Player.Nick"), "none");
    context().saveSetting("Player.Nick", "Bob");
    EXPECT_THAT(context().store().list(), ElementsAre("Config.ini"));
    EXPECT_EQ(folder.read("data/Farm/Config.ini"), "[Player]\nNick = Ann");
}

TEST_F(SavedSettings, AreRefusedWholeIfTheyDoNotSuit) {
    EXPECT_THAT(errorOf([this] { context().saveSetting("Game.StepRate", "0"); }), HasSubstr("must be from 1"));
    EXPECT_THAT(errorOf([this] { context().saveSetting("Player.Nick", "a\nb"); }), HasSubstr("one line"));
    EXPECT_THAT(errorOf([this] { context().saveSetting("Nick", "a"); }), HasSubstr("Section.Key"));
    EXPECT_THAT(context().store().list(), IsEmpty());
    EXPECT_EQ(game().config().get("Player.Nick"), "none");
}

} // namespace
} // namespace weft::testing
