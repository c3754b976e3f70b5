#pragma once

#include "map_game.hpp"

#include <weft/check/check.hpp>
#include <weft/core/files.hpp>

namespace weft::testing {

/// A game that has a level, and that can be checked as `weft check` does.
struct CheckedMapTest : MapTest {
    CheckedMapTest() { folder.write("level.tmx", mapText({2, 1}, layerText("1,2"))); }

    CheckResult check() {
        host.reset();
        game.emplace(GameOptions{.folder = folder.path(), .settings = {"Game.InitialWorld=urn:level"}, .sink = {}});
        for (const Entry& plugin :
             std::vector<Entry>{registerAssets, registerWorld, plugins[0], plugins[1], plugins[2]}) {
            game->addPlugin(std::to_string(pluginCount++), plugin);
        }
        AssetLibrary assets = openAssets(game->folder(), game->config(), game->registry(), game->diagnostics());
        return checkGame(*game, assets);
    }
    void move(const std::string& from, const std::string& to) const {
        folder.write(to, folder.read(from));
        removeFile(folder.path(from));
    }

    [[nodiscard]] std::size_t errorCount() { return game->diagnostics().errorCount(); }

    int pluginCount = 0;
};

} // namespace weft::testing
