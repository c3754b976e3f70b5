#pragma once

#include "plugins/farm.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/process.hpp>

#include <gmock/gmock.h>

#include <fstream>

namespace weft::testing {

using ::testing::HasSubstr;

/// A game that runs edition 1 of the farm plugin, with a service of the program's that needs the plugin's.
class FarmGame : public ::testing::Test {
protected:
    /// For each part of the plugin, the editions that it was seen in.
    using Sightings = std::map<std::string, std::set<int>>;

    /// The library with another recipe.
    static std::string bytesFor(std::string recipe) {
        static const std::string kBuilt = readFile(WEFT_FARM_PLUGIN);
        recipe.resize(std::string_view(WEFT_FARM_RECIPE).size(), ' ');
        return std::string(kBuilt).replace(kBuilt.find(WEFT_FARM_RECIPE), recipe.size(), recipe);
    }
    void build(const std::string& recipe, const std::string& plugin = "farm") const {
        folder.write("build/" + plugin + ".so", bytesFor(recipe));
    }

    void start(std::vector<std::string> settings = {}) {
        folder.write("Config.ini", "[AssetWeb]\nPath = assets\n[Game]\nPlugins = farm\nInitialWorld = urn:Yard\n"
                                   "ViewSize = 8, 8\n");
        folder.write("assets/grain.txt", "barley");
        folder.write("assets/graze.steering", "<Steering><Module Type='Graze'/></Steering>");
        folder.write("assets/Shed.xblock", "<game><entitySet><entity modelName='Hen'/></entitySet></game>");
        folder.write("assets/Yard.xblock", R"(<game><entitySet><entity modelName="Hen" name="Henrietta"/>
            <entity modelName="AgentGroup" name="Herd"><property name="Count" value="1"/></entity>
            <entity modelName="AgentGroup" name="Flock"><property name="Count" value="8"/>
              <property name="Steering" value="urn:graze"/></entity></entitySet></game>)");
        build("1");
        const auto openMarket = [this](Context& /*context*/, std::span<Service* const> /*farm*/) {
            ++marketStarts;
            return std::make_unique<Service>();
        };
        game.emplace(
            GameOptions{.folder = folder.path(), .settings = std::move(settings), .sink = keepMessage()},
            [&](Registry& registry) { registry.add(ServiceType{"Market", {{"Farm"}, openMarket}}); },
            HostOptions{.trace = [this](std::string_view record) {
                trace += record.find("\"reload\"") != std::string_view::npos ? std::string(record) + '\n' : "";
            }});
        subscriptions.push_back(
            bus().subscribe<Sighting>([this](const Sighting& each) { sightings[each.part].insert(each.edition); }));
        subscriptions.push_back(bus().subscribe<PluginsReloaded>([this](const PluginsReloaded& reload) {
            reloads.push_back(join({reload.plugins.begin(), reload.plugins.end()}, "+") +
                              (reload.isUndone ? " undone" : ""));
        }));
        game->step(3);
    }

    Bus& bus() { return game->host().context().bus(); }
    AgentGroup& group(const char* name) { return game->service<Crowd>().group(game->entity(name)); }
    bool reload(const std::string& recipe) {
        build(recipe);
        return game->host().reloadPlugins({"farm"});
    }
    /// The diagnostics since the last call.
    std::vector<std::string> takeMessages() { return std::exchange(messages, {}); }

    /// Draws a frame and runs two steps.
    Sightings look() {
        sightings.clear();
        static_cast<void>(game->service<Graphics>().screenshot());
        game->step(2);
        return sightings;
    }
    /// What `look` gives when every part works, and is of this edition alone.
    static Sightings allOf(int edition) {
        Sightings all;
        for (const char* part : {"asset", "attribute", "behavior", "destroy", "event", "model", "module", "node",
                                 "painter", "parcel", "setting", "watch"}) {
            all[part] = {edition};
        }
        return all;
    }

    /// How many copies of the plugin the system has in memory.
    static std::size_t copiesInMemory() {
        std::set<std::string> files;
        std::ifstream maps("/proc/self/maps");
        for (std::string line; std::getline(maps, line);) {
            if (line.find("/farm.so") != std::string::npos) {
                files.insert(line.substr(line.find('/')));
            }
        }
        return files.size();
    }

    TemporaryFolder folder;
    std::vector<std::string> messages;
    std::vector<std::string> reloads;
    std::string trace;
    Sightings sightings;
    int marketStarts = 0;
    std::optional<HeadlessGame> game;
    std::vector<Subscription> subscriptions;

private:
    Diagnostics::Sink keepMessage() {
        return [this](const Diagnostic& diagnostic) { messages.push_back(diagnostic.text()); };
    }
};

} // namespace weft::testing
