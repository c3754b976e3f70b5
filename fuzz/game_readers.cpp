// The files that make a game. An input that its loader takes is played on the stage.
#include "reader.hpp"
#include "seeds.hpp"
#include "stage.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/standard/standard.hpp>
#include <weft/text/ini.hpp>
#include <weft/text/json_writer.hpp>
#include <weft/text/xml.hpp>
#include <weft/text/xml_writer.hpp>

#include <algorithm>

namespace weft::fuzz {
namespace {

/// A crowd of 100,000 is no fault, but under the sanitizers one step of it would pass for a hang.
bool asksForManyAgents(const XmlElement& element, bool isInCount = false) {
    const auto has = [&element](const auto& test) {
        return std::ranges::any_of(element.attributes, test, &XmlAttribute::value);
    };
    const auto isCount = [](const std::string& text) { return sameName(trim(text), "Count"); };
    const auto isMany = [](const std::string& text) {
        const std::uint32_t count = parse<std::uint32_t>(text).value_or(0);
        return count > 300 && count < 100'000'000;
    };
    isInCount = isInCount || has(isCount);
    return (isInCount && has(isMany)) || std::ranges::any_of(element.children, [=](const auto& child) {
               return asksForManyAgents(child, isInCount);
           });
}

const AssetType& assetType(const std::string& tag) {
    static const std::unique_ptr<Game> kGame = [] {
        auto game = std::make_unique<Game>(GameOptions{.folder = Stage::get().path(""), .sink = {}});
        addStandardPlugins(*game);
        return game;
    }();
    return *kGame->registry().find<AssetType>(tag);
}

/// The reader of the assets with a tag. The input takes the place of the stage's `file`.
auto playedAs(const std::string& tag, const std::string& file, const std::vector<std::string>& settings = {}) {
    return [=](std::string_view bytes, Diagnostics& diagnostics) {
        const AssetType& type = assetType(tag);
        const std::shared_ptr<const void> data = type.load({bytes, Stage::get().path("assets/" + file)}, diagnostics);
        require(data || diagnostics.errorCount() > 0, "a refusal has a message");
        if (diagnostics.errorCount() > 0) {
            return;
        }
        static_cast<void>(toOutline([&](StateVisitor& visitor) { type.describe(data.get(), visitor); }));
        Diagnostics unused;
        if (const auto root = parseXml({bytes, file}, unused); !root || !asksForManyAgents(*root)) {
            Stage::get().play("assets/" + file, bytes, diagnostics, settings);
        }
    };
}

void readConfig(std::string_view bytes, Diagnostics& diagnostics) {
    Config config(Stage::get().path(""));
    config.addFile({bytes, "input"}, diagnostics);
    config.validate(diagnostics);
    for (const std::string& name : config.names()) {
        static_cast<void>(config.effective(name));
    }
}

void readSettings(std::string_view bytes, Diagnostics& diagnostics) {
    if (!parseIni({bytes, "input"}, diagnostics).empty() && diagnostics.errorCount() == 0) {
        Stage::get().play("Config.ini", bytes, diagnostics);
    }
}

auto adopted(const std::vector<std::string>& endings, const std::string& example) {
    return [=] {
        Seeds seeds = joined(filesEndingIn(endings), examplesStarting("xml\n<" + example));
        std::ranges::transform(seeds, seeds.begin(), Stage::adopt);
        return seeds;
    };
}

/// Each model under the name of the one that the stage's world uses.
Seeds modelSeeds() {
    Seeds seeds = adopted({".flat"}, "model")();
    for (std::string& seed : seeds) {
        if (const std::size_t name = seed.find("<model name=\""); name != std::string::npos) {
            seed.replace(name + 13, seed.find('"', name + 13) - name - 13, "Subject");
        }
    }
    return seeds;
}

/// For each entity of the stage, the stage's world with every property of that one written out.
Seeds worldSeeds() {
    Diagnostics unused;
    const HeadlessGame game(Stage::get().options(unused));
    const World& world = game.world();
    const auto written = [&world](Entity entity) {
        XmlWriter xml;
        xml.open("entity").attribute("modelName", world.modelOf(entity)).attribute("name", world.nameOf(entity));
        for (const std::string& name : world.propertiesOf(entity)) {
            const Value value = world.get(entity, name);
            const auto* other = std::get_if<Entity>(&value);
            if (other != nullptr ? world.isAlive(*other) : !isAssoc(typeOf(value))) {
                xml.open("property").attribute("name", name);
                xml.attribute("value", other != nullptr ? world.nameOf(*other) : formatValue(value)).close();
            }
        }
        return xml.finish();
    };
    Seeds seeds = adopted({"tage.xblock"}, "game")();
    seeds.push_back(world.capture(world.mainWorld()).xml());
    for (const Entity entity : world.entities()) {
        const std::string name = world.nameOf(entity);
        seeds.push_back("<game><entitySet>\n" + written(entity) + (name != "Goal" ? written(world.find("Goal")) : "") +
                        (name != "Flock" ? written(world.find("Flock")) : "") + "</entitySet></game>\n");
    }
    return seeds;
}

Seeds configSeeds() {
    return joined(filesEndingIn({"Config.ini"}), examplesStarting("ini"));
}

} // namespace

std::vector<Reader> gameReaders() {
    const std::vector<std::string> onMap{"Game.InitialWorld=urn:tiled-map:stage"};
    const std::vector<std::string> onJsonMap{"Game.InitialWorld=urn:tiled-map:level"};
    const auto endingIn = [](const char* ending) { return [ending] { return filesEndingIn({ending}); }; };
    const std::vector<std::string> world{"services/world", "services/graphics", "services/collision"};
    const std::vector<std::string> sheets{"services/graphics"};
    const std::vector<std::string> tiled{"services/tilemap"};
    return {
        {"config", Shape::Text, {"framework/config"}, configSeeds, readConfig},
        {"settings", Shape::Text, {"framework/host", "services/navigation"}, configSeeds, readSettings},
        {"model", Shape::Xml, world, modelSeeds, playedAs("flat-model", "Subject.flat")},
        {"world", Shape::Xml, world, worldSeeds, playedAs("emergent-world", "Stage.xblock")},
        {"steering",
         Shape::Xml,
         {"services/steering"},
         adopted({".steering"}, "Steering"),
         playedAs("steering", "stage.steering")},
        {"tree",
         Shape::Xml,
         {"services/trees", "services/tree_nodes"},
         adopted({".btree"}, "root"),
         playedAs("behavior-tree", "stage.btree")},
        {"sheet", Shape::Xml, sheets, adopted({".sheet"}, "Sheet"), playedAs("sprite-sheet", "stage.sheet")},
        {"sheet-json", Shape::Text, sheets, [] { return filesEndingIn({".json"}); }, playedAs("json", "stage.json")},
        {"map", Shape::Xml, tiled, adopted({".tmx"}, "map"), playedAs("tiled-map", "stage.tmx", onMap)},
        {"tileset", Shape::Xml, tiled, adopted({".tsx"}, "tileset"), playedAs("tiled-tileset", "stage.tsx", onMap)},
        {"template", Shape::Xml, tiled, adopted({".tx"}, "template"), playedAs("tiled-template", "stage.tx", onMap)},
        {"map-json", Shape::Text, tiled, endingIn(".tmj"), playedAs("tiled-map", "level.tmj", onJsonMap)},
        {"tileset-json", Shape::Text, tiled, endingIn(".tsj"), playedAs("tiled-tileset", "tiles.tsj", onJsonMap)},
        {"template-json", Shape::Text, tiled, endingIn(".tj"), playedAs("tiled-template", "crate.tj", onJsonMap)},
        {"tiled-project", Shape::Text, tiled, endingIn(".tiled-project"),
         playedAs("tiled-project", "stage.tiled-project", onJsonMap)},
    };
}

} // namespace weft::fuzz
