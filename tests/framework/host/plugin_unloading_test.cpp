#include "plugins/courier.hpp"
#include "test_game.hpp"

#include <fstream>

namespace weft::testing {
namespace {

class Unloading : public PluginGame {
protected:
    void SetUp() override {
        install("courier", "plugins/courier.so");
        game().loadPlugin("courier");
        host().start();
        ASSERT_EQ(testimony(), "opened ");
        listener = context().bus().subscribe<Telegram>([this](const Telegram& each) { log += each.text + ' '; });
    }

    Subscription listener;
};

TEST_F(Unloading, AllThatAPluginRegisteredOrQueuedIsGoneBeforeItsLibraryCloses) {
    host().unloadPlugin("courier");
    EXPECT_EQ(testimony(), "service system subscription queued delayed descriptor closed ");
    EXPECT_EQ(report(), "");
    EXPECT_EQ(game().registry().find<Route>("North"), nullptr);
    EXPECT_FALSE(game().config().has("Courier.Greeting"));
    EXPECT_THAT(game().plugins(), IsEmpty());
}

TEST_F(Unloading, OthersMessagesOfTheSameTypeStay) {
    host().step();
    context().bus().post(Telegram{"mine"});
    context().bus().postAfter(1, Telegram{"later"});
    host().unloadPlugin("courier");
    host().run(3);
    EXPECT_EQ(log, "hello mine later ");
}

TEST_F(Unloading, ClosingTheGameAlsoClosesTheLibraryLast) {
    close();
    const std::string words = testimony();
    EXPECT_THAT(words, ::testing::EndsWith("descriptor closed "));
    for (const char* word : {"service", "system", "subscription", "queued", "delayed"}) {
        EXPECT_THAT(words, HasSubstr(word));
    }
}

TEST_F(Unloading, APluginLoadsAfreshAndItsDependantsStartAgain) {
    addService("Client", {"Courier"});
    host().start();
    host().run(2);
    host().unloadPlugin("courier");
    EXPECT_THAT(startFault(), HasSubstr("Client needs Courier"));
    game().loadPlugin("courier");
    host().start();
    host().step();
    EXPECT_EQ(log, "+Client hello hello -Client +Client hello ");
    EXPECT_THAT(host().stateJson(), HasSubstr(R"("Courier":{"steps":1})"));
}

TEST_F(Unloading, OverwritingTheFileDoesNotDisturbTheRunningPlugin) {
    std::ofstream(folder.path("plugins/courier.so")) << "half built";
    host().step();
    EXPECT_EQ(log, "hello ");
}

TEST_F(Unloading, TwoGamesEachHaveTheirOwnCopyOfAPlugin) {
    Game otherGame(options);
    otherGame.loadPlugin("courier");
    Host other(otherGame);
    other.start();
    host().run(5);
    host().unloadPlugin("courier");
    other.run(2);
    EXPECT_THAT(other.stateJson(), HasSubstr(R"("Courier":{"steps":2})"));
    EXPECT_EQ(report(), "");
}

TEST_F(Unloading, WarnsIfTheSystemKeepsTheLibrary) {
    install("pinned", "plugins/pinned.so");
    game().loadPlugin("pinned");
    host().unloadPlugin("pinned");
    EXPECT_THAT(report(), HasSubstr("pinned.so: warning: the system keeps this plugin's code in memory"));
}

TEST_F(Unloading, IsRefusedForAnUnknownNameAndWhileAnotherHostRunsTheSameGame) {
    EXPECT_THAT(errorOf([this] { host().unloadPlugin("curier"); }), HasSubstr("did you mean courier?"));
    const Host other(game());
    EXPECT_THAT(errorOf([this] { host().unloadPlugin("courier"); }), HasSubstr("another host"));
    EXPECT_EQ(testimony(), "");
}

TEST_F(Unloading, RestoresADeclarationThatThePluginHadReplaced) {
    game().addPlugin("slow", [](Registry& registry) {
        registry.add(ConfigKey{.name = "Game.StepRate", .fallback = "5"});
        registry.add(ConfigKey{.name = "courier.greeting", .fallback = "yawn"});
    });
    EXPECT_EQ(game().config().get("Game.StepRate"), "5");
    host().unloadPlugin("slow");
    EXPECT_EQ(game().config().get("Game.StepRate"), "60");
    EXPECT_EQ(game().config().get("Courier.Greeting"), "hello");
}

} // namespace
} // namespace weft::testing
