#include "game_folder.hpp"
#include "note.hpp"

#include <weft/assets/asset_tap.hpp>
#include <weft/assets/assets.hpp>
#include <weft/host/host.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/process.hpp>

namespace weft::testing {

class AssetsService : public GameFolder {
protected:
    Assets& start(const std::string& lines, bool isHeadless = true) {
        folder.write("Config.ini", "[AssetWeb]\nPath = media\n" + lines);
        game.emplace(GameOptions{.folder = folder.path(), .sink = {}});
        game->addPlugin("assets", registerAssets);
        game->addPlugin("notes", [](Registry& registry) { registry.add(AssetType::of("plain", Note::load)); });
        game->addPlugin("more", more);
        host.emplace(*game, HostOptions{.isHeadless = isHeadless});
        host->start();
        return host->service<Assets>();
    }

    [[nodiscard]] bool reloadsASave(Assets& assets) {
        const Asset<Note> note = assets.load<Note>("urn:a");
        folder.write("media/a.txt", "saved");
        return eventually([&] {
            host->step();
            return note->text == "saved";
        });
    }

    std::function<void(Registry&)> more = [](Registry&) {};
    std::optional<Game> game;
    std::optional<Host> host;
};

TEST_F(AssetsService, TakesItsRootsAndVariantsFromTheSettings) {
    setPathTagger("[PathTagger.Variants]\n=Wii\n=fr\n");
    add({"a.txt", "a.fr.txt", "b.txt"});
    folder.write("mod/b.txt", "modded");
    Assets& assets = start("Path = mod\nVariants = Wii, fr\n");
    EXPECT_EQ(assets.load<Note>("urn:a")->text, "a.fr.txt");
    EXPECT_EQ(assets.load<Note>("urn:b")->text, "modded");
    EXPECT_EQ(game->diagnostics().text(), "");
}

TEST_F(AssetsService, ReloadsBeforeInputAndThenPostsWhatChanged) {
    add({"a.txt"});
    Assets& assets = start("");
    const Asset<Note> note = assets.load<Note>("urn:a");
    Strings log;
    Bus& bus = host->context().bus();
    host->context().addSystem({.name = "Input", .phase = Phase::Input, .run = [&] { log.push_back(note->text); }});
    const Subscription onWeb = bus.subscribe<AssetWebChanged>(Channel(), [&](const auto&) { log.emplace_back("web"); });
    const Subscription onReload = bus.subscribe<AssetReloaded>(
        Channel(), [&](const AssetReloaded& asset) { log.push_back(asset.kind + ' ' + asset.name); });
    folder.write("media/a.txt", "saved");
    add({"b.txt"});
    host->step();
    assets.refreshAtNextStep();
    host->step();
    EXPECT_THAT(log, ElementsAre("a.txt", "saved", "web", "note a"));
}

TEST_F(AssetsService, TheMessagesOfOneRefreshShareARevision) {
    add({"a.txt", "b.txt"});
    Assets& assets = start("");
    const std::array notes{assets.load<Note>("urn:a"), assets.load<Note>("urn:b")};
    const std::uint64_t first = assets.revision();
    std::vector<std::uint64_t> rises;
    const Subscription onReload = host->context().bus().subscribe<AssetReloaded>(
        [&](const AssetReloaded& /*asset*/) { rises.push_back(assets.revision() - first); });
    for (const char* text : {"saved", "saved again"}) {
        folder.write("media/a.txt", text);
        folder.write("media/b.txt", text);
        assets.refreshAtNextStep();
        host->step();
        host->step();
    }
    EXPECT_THAT(rises, ElementsAre(1, 1, 2, 2));
}

TEST_F(AssetsService, WatchesInAWindowedRun) {
    add({"a.txt"});
    EXPECT_TRUE(reloadsASave(start("", false)));
}

TEST_F(AssetsService, WatchesInAHeadlessRunIfAskedAndWritesNothing) {
    add({"a.txt", "b.png"});
    EXPECT_TRUE(reloadsASave(start("Watch = true\n")));
    EXPECT_THAT(listFolder(folder.path("media")), ElementsAre("a.txt", "b.png"));
}

TEST_F(AssetsService, RefusesAWatchSettingThatItCannotRead) {
    EXPECT_NE(errorOf([this] { start("Watch = often\n"); }), "");
    EXPECT_THAT(game->diagnostics().text(), AllOf(HasSubstr("Config.ini:3"), HasSubstr("true, false or auto")));
}

TEST_F(AssetsService, AdvancesPreloadsEachStep) {
    add({"a.txt", "b.txt", "c.txt"});
    const Preload preload = start("").preload("urn:text", {}, 2);
    host->step();
    EXPECT_EQ(preload.done(), 2);
    host->step();
    EXPECT_TRUE(preload.isDone());
}

TEST_F(AssetsService, DropsTheDataOfAPluginThatUnloads) {
    add({"a.txt"});
    const Asset<Note> note = start("").load<Note>("urn:a");
    ASSERT_TRUE(note);
    host->unloadPlugin("notes");
    EXPECT_FALSE(note);
}

TEST_F(AssetsService, StopsReadingThroughTheTapOfAPluginThatUnloads) {
    add({"a.txt", "b.txt"});
    more = [](Registry& registry) { registry.add(AssetTap{"Tap", [](const AssetInfo&) { return "tapped"; }}); };
    Assets& assets = start("");
    EXPECT_EQ(assets.load<Note>("urn:a")->text, "tapped");
    host->unloadPlugin("more");
    const Asset<Note> note = assets.load<Note>("urn:b");
    ASSERT_TRUE(note);
    EXPECT_EQ(note->text, "b.txt");
}

} // namespace weft::testing
