#include "farm_game.hpp"

#include <chrono>

namespace weft::testing {
namespace {

class WatchingPlugins : public FarmGame {
protected:
    /// Steps until there is a diagnostic, and gives all that came with it.
    std::string nextMessage() {
        EXPECT_TRUE(eventually([this] {
            game->step();
            return !messages.empty();
        }));
        return join(takeMessages(), "\n");
    }

    /// Steps through five of the watcher's intervals, and expects no news.
    void expectQuiet() {
        const std::size_t before = reloads.size();
        for (int look = 0; look < 5; ++look) {
            const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(55);
            ASSERT_TRUE(eventually([end] { return std::chrono::steady_clock::now() > end; }));
            game->step();
        }
        EXPECT_EQ(join(takeMessages()), "");
        EXPECT_EQ(reloads.size(), before);
    }
};

TEST_F(WatchingPlugins, IsOffInAHeadlessRun) {
    start();
    build("2");
    expectQuiet();
    EXPECT_EQ(look(), allOf(1));
}

TEST_F(WatchingPlugins, ARebuildIsReloadedOnceAndTheSameBytesAreNot) {
    start({"AssetWeb.Watch=true"});
    build("2");
    EXPECT_THAT(nextMessage(), ::testing::MatchesRegex("weft: note: reloaded farm before step [0-9]+"));
    EXPECT_EQ(look(), allOf(2));
    build("2");
    expectQuiet();
}

TEST_F(WatchingPlugins, ItWaitsWhileTheFileIsMissingOrALinkerHasItOpen) {
    start({"AssetWeb.Watch=true"});
    removeFile(folder.path("build/farm.so"));
    removeEmptyFolders(folder.path("build"), folder.path());
    expectQuiet();

    // A linker that maps its output gives it its full length, and perhaps its headers, before its code.
    const std::string whole = bytesFor("2");
    folder.write("build/other.txt", "");
    std::ofstream linker(folder.path("build/farm.so"));
    linker << std::string(whole).replace(4096, whole.size() / 2, whole.size() / 2, '\0') << std::flush;
    expectQuiet();
    linker.seekp(0) << whole;
    linker.close();
    EXPECT_THAT(nextMessage(), HasSubstr("reloaded farm"));
    EXPECT_EQ(look(), allOf(2));
}

TEST_F(WatchingPlugins, AFailureIsToldOnceForEachBuild) {
    start({"AssetWeb.Watch=true"});
    for (const char* recipe : {"2 bad-service", "3 bad-service"}) {
        build(recipe);
        EXPECT_THAT(nextMessage(),
                    ::testing::MatchesRegex(".*/build/farm\\.so: error: at step [0-9]+, Farm cannot start: "
                                            "blight; the old code of farm stays"));
        expectQuiet();
    }
    EXPECT_EQ(look(), allOf(1));
}

TEST_F(WatchingPlugins, OneThatNeedsAnothersRebuildIsReloadedWithIt) {
    build("1 other", "windmill");
    start({"AssetWeb.Watch=true", "Game.Plugins=farm", "Game.Plugins=windmill"});
    build("2 other mill", "windmill");
    EXPECT_THAT(nextMessage(), HasSubstr("Mill needs Silo"));
    build("2 silo");
    EXPECT_THAT(nextMessage(), HasSubstr("reloaded farm, windmill"));
    EXPECT_THAT(reloads, ::testing::ElementsAre("farm+windmill"));
    EXPECT_TRUE(game->host().context().isRunning("Mill"));
}

} // namespace
} // namespace weft::testing
