#include "farm_game.hpp"

namespace weft::testing {
namespace {

class FailedReload : public FarmGame {
protected:
    void SetUp() override { start(); }

    /// Reloads these bytes, and expects one message and then the old code at work, alone in memory.
    void expectFailure(std::string_view bytes, const std::string& cause) {
        SCOPED_TRACE(cause);
        folder.write("build/farm.so", bytes);
        EXPECT_FALSE(game->host().reloadPlugins({"farm"}));
        EXPECT_THAT(takeMessages(), ::testing::ElementsAre(::testing::AllOf(
                                        HasSubstr(cause), ::testing::EndsWith("the old code of farm stays"))));
        EXPECT_EQ(copiesInMemory(), 1);
        EXPECT_EQ(look(), allOf(1));
    }
};

TEST_F(FailedReload, ALibraryThatIsRefusedStopsNothing) {
    const std::string whole = bytesFor("2");
    expectFailure("", "no shared library");
    expectFailure(std::string(whole.size(), '\0'), "no shared library");
    for (const std::size_t length : {std::size_t{64}, whole.size() / 2, whole.size() - 1}) {
        expectFailure(whole.substr(0, length), "cut short");
    }
    expectFailure(std::string(whole).replace(whole.find("normal mode"), 6, "absurd"), "rebuild it against this Weft");
    expectFailure(std::string(whole).replace(whole.find("libweft_crowd"), 7, "libwarp"), "cannot be loaded");
    expectFailure(bytesFor("2 bad-entry"), "farm failed to register: blight");
    expectFailure(bytesFor("2 clash"), "the service World is already registered, by the plugin weft.world");
    expectFailure(bytesFor("2 mill"), "Mill needs Silo");
    expectFailure(bytesFor("2 other"), "Market needs Farm");
    expectFailure(bytesFor("2 bad-setting"), "Farm.Edition");
    EXPECT_EQ(marketStarts, 1);
    EXPECT_THAT(reloads, ::testing::IsEmpty());
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(look(), allOf(2));
}

TEST_F(FailedReload, ALibraryThatFailsToStartGivesWayToTheOld) {
    const Asset<Feed> feed = game->service<Assets>().load<Feed>("urn:text:grain");
    expectFailure(bytesFor("2 bad-loader"), "grain.txt: error: at step 3, in Assets: blight");
    expectFailure(bytesFor("2 bad-service"), "Farm cannot start: blight");
    expectFailure(bytesFor("2 bad-behavior"), "the behavior Hen of Henrietta cannot start: blight");
    expectFailure(bytesFor("2 bad-node"), "the node Peck cannot start: blight");
    expectFailure(bytesFor("2 bad-module"), "blight");
    EXPECT_EQ(reloads, std::vector<std::string>(5, "farm undone"));
    ASSERT_TRUE(feed);
    EXPECT_EQ(feed->edition, 1);
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(look(), allOf(2));
}

TEST_F(FailedReload, WhateverFailsToStartNamesTheStep) {
    for (const char* edition : {"2 bad-service", "2 bad-behavior", "2 bad-node", "2 bad-module"}) {
        expectFailure(bytesFor(edition), "error: at step " + std::to_string(game->host().context().step()) + ", ");
    }
}

TEST_F(FailedReload, WhatTheNewCodeDidToTheWorldIsUndone) {
    World& world = game->world();
    world.set(game->entity("Henrietta"), "Mark1", std::string("speckled"));
    world.set(game->entity("Chick"), "Breed", 77);
    const std::string before = world.capture(world.mainWorld()).xml();
    const std::vector<Entity> entities = world.entities();
    EXPECT_FALSE(reload("2 vandal bad-service"));
    EXPECT_EQ(world.capture(world.mainWorld()).xml(), before);
    EXPECT_EQ(world.entities(), entities);
    EXPECT_EQ(world.worlds().size(), 1);
}

TEST_F(FailedReload, TheOldAssetsReturnEvenIfTheirFilesNoLongerLoad) {
    removeFile(folder.path("assets/grain.txt"));
    expectFailure(bytesFor("2"), "grain.txt");
}

} // namespace
} // namespace weft::testing
