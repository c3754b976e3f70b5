#pragma once

#include <weft/check/check.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/standard/standard.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A game with every built-in service, which can be checked and run.
struct WholeGame : ::testing::Test {
    WholeGame() {
        folder.write("Config.ini", "");
        model("Body", "<mixin name='Collider'/><property name='ColliderSize' value='10, 10'/>");
    }

    static std::string entity(const std::string& model, const std::string& property, const std::string& value) {
        return fmt::format("<entity modelName='{}'><property name='{}' value='{}'/></entity>\n", model, property,
                           value);
    }
    /// Its body starts on line 2.
    void model(const std::string& name, const std::string& body) const {
        folder.write(name + ".flat", "<model>\n" + body + "</model>");
    }
    /// Writes `urn:Main`, whose body starts on line 2.
    void level(const std::string& body) const { folder.write("Main.xblock", "<game>\n" + body + "</game>"); }

    [[nodiscard]] GameOptions options(std::vector<std::string> settings = {}) const {
        return {.folder = folder.path(), .settings = std::move(settings), .sink = {}};
    }
    World& start(std::vector<std::string> settings = {}) {
        return game.emplace(options(std::move(settings))).service<World>();
    }
    /// What `weft check` reports at a line.
    [[nodiscard]] std::vector<std::string> checked() const {
        Game opened(options());
        addStandardPlugins(opened);
        AssetLibrary assets = openAssets(opened.folder(), opened.config(), opened.registry(), opened.diagnostics());
        checkGame(opened, assets);
        return linesOf(opened.diagnostics());
    }
    /// What the running game has reported.
    [[nodiscard]] std::vector<std::string> reported() { return linesOf(game->host().context().diagnostics(), 0); }

    static std::vector<std::string> linesOf(const Diagnostics& diagnostics, int leastLine = 1) {
        std::vector<std::string> lines;
        for (const Diagnostic& each : diagnostics.all()) {
            if (each.where.line >= leastLine) {
                lines.push_back(each.text());
            }
        }
        return lines;
    }

    TemporaryFolder folder;
    std::optional<HeadlessGame> game;
};

} // namespace weft::testing
