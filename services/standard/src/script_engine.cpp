#include <weft/assets/assets.hpp>
#include <weft/core/files.hpp>
#include <weft/host/preparation.hpp>
#include <weft/standard/script_engine.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

namespace weft {
namespace {

void loadScriptPlugin(Game& game, const AssetInfo& script) {
    const std::string name(kScriptPlugin);
    // A program that embeds a host may lie anywhere, so the plugin is also sought from Weft's own libraries: beside
    // them once it is installed, and beside the host in a build tree.
    Dl_info library{};
    dladdr(reinterpret_cast<const void*>(&loadScriptPlugin), &library);
    const std::string libraries = folderOf(realPath(library.dli_fname));
    const std::string installed = absolutePath(name + ".so", libraries);
    const std::string besideWeft = isFile(installed) ? installed : absolutePath("../../bin/" + name + ".so", libraries);
    if (!game.canFindPlugin(name) && !isFile(besideWeft)) {
        throw Error({script.file()},
                    fmt::format("this is a Python script, and the plugin {} is not there to run it", name),
                    "build Weft with WEFT_WITH_PYTHON on or, if the file is no part of the game, list it under "
                    "[PathTagger.Ignore] in asset-web-config/PathTagger.ini");
    }
    game.loadPlugin(game.canFindPlugin(name) ? name : besideWeft);
}

void prepareScripts(Game& game) {
    WebSettings settings;
    try {
        settings = webSettings(game.folder(), game.config(), game.registry());
    } catch (const Error&) {
        // Validating the settings reports this, with all their other faults.
        return;
    }
    settings.progress = {};
    Diagnostics reportedByTheRealScan;
    const AssetWeb web(std::move(settings), reportedByTheRealScan);
    const std::string tag(kScriptTag);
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
