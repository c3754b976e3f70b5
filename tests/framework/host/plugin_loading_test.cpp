#include "test_game.hpp"

#include <weft/core/version.hpp>

#include <elf.h>

#include <filesystem>

namespace weft::testing {
namespace {

using ::testing::EndsWith;

using Loading = PluginGame;

TEST_F(Loading, APluginNamedInTheSettingsRegistersWithoutStarting) {
    install("courier", "plugins/courier.so");
    folder.write("Config.ini", "[Game]\nPlugins = Courier\nPlugins = courier.dll");
    game().loadPlugins();
    EXPECT_EQ(report(), "");
    EXPECT_EQ(testimony(), "opened ");
    EXPECT_EQ(game().registry().pluginOf<ServiceType>("Courier"), "courier");
    EXPECT_EQ(game().config().get("Courier.Greeting"), "hello");
}

TEST_F(Loading, ANameIsSoughtInPluginsThenBuildThenBesideTheHost) {
    for (const char* path : {"bin/x.so", "build/x.so", "plugins/x.so"}) {
        install("no_plugin", path);
        EXPECT_THAT(loadFault("x"), HasSubstr(std::string(path) + ": error: refused"));
    }
}

TEST_F(Loading, APathStartsAtTheFileThatNamesIt) {
    install("bare", "user/mods/mod.so");
    game().config().addFile({"[Game]\nPlugins = mods\\Mod.so", folder.path("user/More.ini")}, game().diagnostics());
    game().loadPlugins();
    EXPECT_THAT(game().plugins(), ElementsAre("mod"));
}

TEST_F(Loading, ThePlayersSettingsLoadNoPlugin) {
    install("bare", "user/mod.so");
    folder.write("user/Config.ini", "[Game]\nPlugins = ./mod.so");
    options.playerFolder = folder.path("user");
    game().loadPlugins();
    EXPECT_THAT(game().plugins(), IsEmpty());
    EXPECT_EQ(startFault(), "");
    EXPECT_THAT(report(), HasSubstr("Config.ini:2: warning: the player's settings cannot set Game.Plugins"));
}

TEST_F(Loading, ALeadingLibMayBeLeftOutButIsNeverCutOff) {
    install("bare", "plugins/libfarm.so");
    install("bare", "plugins/liberty.so");
    for (const char* name : {"farm", "libfarm", "liberty"}) {
        game().loadPlugin(name);
    }
    EXPECT_THAT(game().plugins(), ElementsAre("liberty", "libfarm"));
    host().unloadPlugin("farm");
    EXPECT_THAT(game().plugins(), ElementsAre("liberty"));
}

TEST_F(Loading, EachMissingPluginIsReportedAtItsLineAndTheGameDoesNotStart) {
    install("bare", "plugins/weather.so");
    folder.write("Config.ini", "[Game]\nPlugins = wether\nPlugins = weather\nPlugins = tides");
    game().loadPlugins();
    EXPECT_THAT(report(), HasSubstr("Config.ini:2: error: there is no plugin wether in "));
    EXPECT_THAT(report(), HasSubstr("did you mean weather?"));
    EXPECT_THAT(report(), HasSubstr("Config.ini:4: error: there is no plugin tides"));
    EXPECT_THAT(game().plugins(), ElementsAre("weather"));
    EXPECT_THAT(startFault(), HasSubstr("cannot start"));
}

TEST_F(Loading, ThePluginsPathLoadsEachPluginOnce) {
    install("bare", "one/a.so");
    install("bare", "two/b.so");
    install("no_plugin", "two/a.so");
    std::filesystem::create_symlink("b.so", folder.path("two/link.so"));
    folder.write("two/notes.txt", "");
    folder.write("Config.ini", "[Game]\nPlugins = b");
    const ScopedVariable path("WEFT_PLUGINS_PATH", folder.path("one:") + folder.path("two::") + folder.path("one"));
    game().loadPlugins();
    EXPECT_EQ(report(), "");
    EXPECT_EQ(testimony(), "opened entered opened entered ");
    EXPECT_THAT(game().plugins(), ElementsAre("a", "b"));
}

TEST_F(Loading, ThePluginsPathLoadsInNameOrderAcrossItsFolders) {
    // Copies of one plugin register the same service, so the report tells the order.
    install("courier", "one/b.so");
    install("courier", "two/c.so");
    install("courier", "two/a.so");
    const ScopedVariable path("WEFT_PLUGINS_PATH", folder.path("one:") + folder.path("two"));
    game().loadPlugins();
    ASSERT_EQ(game().diagnostics().all().size(), 2U);
    EXPECT_THAT(game().diagnostics().all()[0].text(), HasSubstr("one/b.so: error: the plugin b failed to register"));
    EXPECT_THAT(game().diagnostics().all()[1].text(), EndsWith("already registered, by the plugin a"));
}

TEST_F(Loading, AMissingFolderOnThePluginsPathIsAWarning) {
    const ScopedVariable path("WEFT_PLUGINS_PATH", folder.path("none"));
    game().loadPlugins();
    EXPECT_THAT(report(), HasSubstr("warning: WEFT_PLUGINS_PATH names " + folder.path("none")));
}

TEST_F(Loading, AnotherAbiIsRefusedWithBothStampsBeforeAnyOfItRuns) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"no_plugin", "a library that is no Weft plugin"},
        {"other_version", "one built for \"Weft 0.0.1, libstdc++ (C++11 ABI), normal mode\""},
        {"debug_mode", "one built for \"Weft " WEFT_VERSION ", libstdc++ (C++11 ABI), debug mode\""},
        {"old_abi", "one built for \"Weft " WEFT_VERSION ", libstdc++ (old ABI), normal mode\""},
    };
    for (const auto& [name, found] : cases) {
        install(name, "plugins/" + name + ".so");
        const std::string fault = loadFault(name);
        EXPECT_THAT(fault,
                    HasSubstr(name + ".so: error: refused as a plugin: expected one built for \"Weft " WEFT_VERSION
                                     ", libstdc++ (C++11 ABI), normal mode\""));
        EXPECT_THAT(fault, HasSubstr(", found " + found));
    }
    EXPECT_THAT(game().plugins(), IsEmpty());
    EXPECT_EQ(testimony(), "");
    install("bare", "plugins/bare.so");
    game().loadPlugin("bare");
    EXPECT_EQ(testimony(), "opened entered ");
}

TEST_F(Loading, ALibraryCutShortAnywhereIsRefused) {
    const std::string bytes = bytesOf("bare");
    for (std::size_t length = bytes.size() - 1; length >= sizeof(Elf64_Ehdr); length = length * 2 / 3) {
        folder.write("plugins/cut.so", bytes.substr(0, length));
        EXPECT_THAT(loadFault("cut"), HasSubstr("found a library that is cut short")) << length;
    }
    EXPECT_EQ(testimony(), "");
}

TEST_F(Loading, WhatIsNoLibraryForThisProcessorIsRefused) {
    for (const std::string& bytes : {std::string(), std::string(200, 'x')}) {
        folder.write("plugins/x.so", bytes);
        EXPECT_THAT(loadFault("x"), HasSubstr("found a file that is no shared library"));
    }
    std::string foreign = bytesOf("bare");
    foreign[offsetof(Elf64_Ehdr, e_machine)] = EM_68K;
    folder.write("plugins/x.so", foreign);
    EXPECT_THAT(loadFault("x"), HasSubstr("another kind of processor"));
}

TEST_F(Loading, AnEntryThatThrowsLeavesNothingBehind) {
    const ScopedVariable refuse("WEFT_TEST_REFUSE", "1");
    install("courier", "plugins/courier.so");
    EXPECT_THAT(loadFault("courier"), EndsWith("the plugin courier failed to register: no roads"));
    EXPECT_EQ(testimony(), "opened descriptor closed ");
    EXPECT_THAT(game().registry().names<ServiceType>(), IsEmpty());
}

TEST_F(Loading, ThePrivateCopyLeavesNoFileAndIsNotRequired) {
    install("bare", "plugins/a.so");
    install("bare", "plugins/b.so");
    std::filesystem::create_directory(folder.path("tmp"));
    const ScopedVariable usable("TMPDIR", folder.path("tmp"));
    game().loadPlugin("a");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path("tmp")));
    const ScopedVariable missing("TMPDIR", folder.path("none"));
    game().loadPlugin("b");
    EXPECT_EQ(testimony(), "opened entered opened entered ");
}

} // namespace
} // namespace weft::testing
