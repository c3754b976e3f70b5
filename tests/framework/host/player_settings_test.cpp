// Nothing in the player's files stops a game from starting, and nothing in them is lost.
#include "test_game.hpp"

#include <weft/core/files.hpp>

#include <sys/stat.h>

#include <filesystem>

namespace weft::testing {
namespace {

class DamagedStore : public TestGame {
protected:
    DamagedStore() {
        folder.write("Config.ini", "[Game]\nStepRate = 30\n[Farm]\nCows = 3\n");
        options.playerFolder = folder.path("player");
    }
    void expectStartWithAWarningAt(const std::string& place) {
        EXPECT_EQ(startFault(), "");
        EXPECT_EQ(game().diagnostics().errorCount(), 0U) << report();
        EXPECT_THAT(report(), HasSubstr("player/" + place + ": warning: "));
    }
    /// Saves a setting, and gives what the next run then says.
    std::string reportAfterASave() {
        context().saveSetting("Player.Nick", "Ann");
        close();
        EXPECT_EQ(game().config().getOr<std::string>("Player.Nick", ""), "Ann");
        return startFault() + report();
    }
};

TEST_F(DamagedStore, AFaultyLineIsLeftOutAndTheOthersCount) {
    for (const std::string line : {"StepRate = 0,5", "StepRate = 0", "StepRate = $(Nothing)", "StepRate = $(StepRate)",
                                   "StepRate", "Seed = -1"}) {
        SCOPED_TRACE(line);
        std::filesystem::remove_all(folder.path("player"));
        const std::string bytes = "; mine\n[Game]\n" + line + "\nThreads = 1\n";
        folder.write("player/Config.ini", bytes);
        expectStartWithAWarningAt("Config.ini:3");
        EXPECT_EQ(game().config().get<int>("Game.StepRate"), 30);
        EXPECT_EQ(game().config().get<int>("Game.Threads"), 1);
        EXPECT_EQ(folder.read("player/Config.ini"), bytes);
        EXPECT_EQ(reportAfterASave(), "");
        EXPECT_EQ(folder.read("player/Config.ini.old"), bytes);
        EXPECT_EQ(folder.read("player/Config.ini"), "; mine\n[Game]\nThreads = 1\n\n[Player]\nNick = Ann\n");
        close();
    }
}

TEST_F(DamagedStore, AFileThatIsNoTextOrIsNewerIsNotUsedAndEachOneIsKept) {
    const std::vector<std::array<std::string, 3>> files{
        {std::string(64, '\0'), "Config.ini", "Config.ini.old"},
        {"[Config]\nVersion = 2\n[Game]\nStepRate = 9\n", "Config.ini:2", "Config.ini.old2"}};
    for (const auto& [bytes, place, copy] : files) {
        folder.write("player/Config.ini", bytes);
        EXPECT_EQ(startFault(), "");
        EXPECT_THAT(report(), ::testing::ContainsRegex("player/" + place + ".*warning.*settings are not used"));
        EXPECT_EQ(game().config().get<int>("Game.StepRate"), 30);
        EXPECT_EQ(reportAfterASave(), "");
        close();
    }
    for (const auto& [bytes, place, copy] : files) {
        EXPECT_EQ(folder.read("player/" + copy), bytes);
    }
}

TEST_F(DamagedStore, WhatCannotBeReadAtAllIsMovedAsideByTheNextSave) {
    const std::string file = folder.path("player/Config.ini");
    folder.write("player/Config.ini/inner", "kept");
    EXPECT_EQ(startFault() + reportAfterASave(), "");
    EXPECT_EQ(folder.read("player/Config.ini.old/inner"), "kept");
    close();

    std::filesystem::resize_file(file, kMaxFileBytes + 1);
    expectStartWithAWarningAt("Config.ini");
    EXPECT_EQ(reportAfterASave(), "");
    EXPECT_EQ(std::filesystem::file_size(file + ".old2"), kMaxFileBytes + 1);
    close();

    removeFile(file);
    ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
    EXPECT_EQ(startFault() + reportAfterASave(), "");
    EXPECT_TRUE(std::filesystem::is_fifo(file + ".old3"));
}

TEST_F(DamagedStore, AValueForAKeyThatAPluginDeclaresIsLeftOutBeforeAnyoneReadsIt) {
    folder.write("player/Config.ini", "[Farm]\nCows = 100\nPen = $(Farm.Size)\n");
    game().addPlugin("farm", [](Registry& registry) {
        registry.add(ConfigKey{.name = "Farm.Cows", .type = ValueType::UInt32, .max = 99});
        registry.add(ConfigKey{.name = "Farm.Size", .fallback = "big"});
        registry.add(ConfigKey{.name = "Farm.Pen"});
    });
    EXPECT_EQ(game().config().get<int>("Farm.Cows"), 3);
    EXPECT_EQ(game().config().get("Farm.Pen"), "big");
    expectStartWithAWarningAt("Config.ini:2");
}

TEST_F(DamagedStore, AValueOfTheWrongTypeForAKeyWithNoDeclarationIsPassedOver) {
    folder.write("player/Config.ini", "[Farm]\nCows = many\nPigs = some\n");
    EXPECT_EQ(game().config().get<int>("Farm.Cows"), 3);
    EXPECT_EQ(game().config().getOr("Farm.Pigs", 7), 7);
    expectStartWithAWarningAt("Config.ini:3");
}

TEST_F(DamagedStore, AValueThatSpoilsALineOfTheGamesThroughAMacroStopsNothing) {
    folder.write("Config.ini", "[Game]\nStepRate = $(Farm.Pace)\n[Farm]\nPace = 30\n");
    folder.write("player/Config.ini", "[Farm]\nPace = fast\n");
    expectStartWithAWarningAt("Config.ini");
    EXPECT_EQ(game().config().get<int>("Game.StepRate"), 30);
}

TEST_F(DamagedStore, AFaultInTheGamesOwnSettingsStillStopsIt) {
    folder.write("Config.ini", "[Game]\nStepRate = 0\n");
    folder.write("player/Config.ini", "[Game]\nThreads = x\n");
    EXPECT_THAT(startFault(), HasSubstr("cannot start"));
}

TEST_F(DamagedStore, ASaveThatAServiceCannotStartWithIsHiddenAndKept) {
    folder.write("player/save", "garbage");
    int knocks = 0;
    Subscription listening;
    addService("Farm", {}, [&](Context& own) {
        listening = own.bus().subscribe<Knock>([&knocks](const Knock&) { ++knocks; });
        own.bus().post(Knock());
        own.bus().postAfter(1, Knock());
        if (own.store().read("save")) {
            throw Error({own.store().pathOf("save")}, "this is no save");
        }
    });
    expectStartWithAWarningAt("save");
    host().run(3);
    EXPECT_EQ(knocks, 2);
    EXPECT_THAT(context().store().list(), IsEmpty());
    context().store().write("save", "first");
    context().store().write("save", "second");
    EXPECT_THAT(context().store().list(), ElementsAre("save", "save.old"));
    EXPECT_EQ(folder.read("player/save.old"), "garbage");
    EXPECT_EQ(context().store().read("save"), "second");
}

} // namespace
} // namespace weft::testing
