#include <weft/assets/assets.hpp>
#include <weft/host/preparation.hpp>
#include <weft/standard/script_engine.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

void loadScriptPlugin(Game& game, const AssetInfo& script) {
    const std::string name(kScriptPlugin);
    const std::string plugin = game.canFindPlugin(name) ? name : Game::findBuiltInPlugin(name);
    if (plugin.empty()) {
        throw Error({script.file()},
                    fmt::format("this is a Python script, and the plugin {} is not there to run it", name),
                    "build Weft with WEFT_WITH_PYTHON on or, if the file is no part of the game, list it under "
                    "[PathTagger.Ignore] in asset-web-config/PathTagger.ini");
    }
    game.loadPlugin(plugin);
}

void prepareScripts(Game& game) {
    WebSettings settings;
    try {
        settings = webSettings(game.folder(), game.config(), game.registry());
    } catch (const Error&) {
        // Validating the settings reports this, with all their other faults.
        return;
    }
    const std::string tag(kScriptTag);
    if (std::ranges::count(settings.typeTags, tag) == 0) {
        settings.typeTags.push_back(tag);
    }
    const AssetWeb web = scanBeforeStart(game.registry(), std::move(settings));
    if (const auto scripts = scriptsIn(web); !scripts.empty() && game.registry().find<ScriptEngine>(tag) == nullptr) {
        loadScriptPlugin(game, *scripts.front());
    }
    if (const auto* engine = game.registry().find<ScriptEngine>(tag)) {
        engine->declare(game, web);
    }
}

} // namespace

std::vector<const AssetInfo*> scriptsIn(const AssetWeb& web) {
    Diagnostics noMatch;
    std::vector<const AssetInfo*> scripts = web.resolveEach(Urn{{std::string(kScriptTag)}}.text(), {}, noMatch);
    std::erase_if(scripts, [](const AssetInfo* asset) {
        return asset->isAbsent() || std::ranges::count(asset->tags, kScriptTag) == 0;
    });
    return scripts;
}

void registerScriptLoader(Registry& registry) {
    registry.add(Preparation{"scripts", prepareScripts});
}

} // namespace weft
