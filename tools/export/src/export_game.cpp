#include "export_settings.hpp"
#include "linux_bundle.hpp"
#include "shipment.hpp"

#include <weft/assets/write_pack.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/export/export_game.hpp>
#include <weft/standard/script_engine.hpp>
#include <weft/standard/standard.hpp>

#include <fmt/core.h>

#include <ranges>

namespace weft {
namespace detail {
namespace {

const std::string kPackName = "assets.zip";

/// The files of Weft's own plugins, by name. They lie beside the host in a build tree, and among the libraries
/// elsewhere.
std::map<std::string, std::string> builtInPlugins(const std::string& host) {
    std::map<std::string, std::string> plugins;
    for (const std::string& folder : {folderOf(host), absolutePath("../" WEFT_LIBRARY_FOLDER, folderOf(host))}) {
        for (const std::string& file : listFolder(folder)) {
            if (file.starts_with("weft_") && file.ends_with(platform::kLibrarySuffix)) {
                plugins.emplace(stemOf(file), absolutePath(file, folder));
            }
        }
    }
    return plugins;
}

/// Whether an export with these assets needs Python. That the plugin is loaded does not tell: any script in a root
/// loads it, even one that is left out.
bool needsPython(Game& game, const AssetWeb& web) {
    return !scriptsIn(web).empty() || std::ranges::any_of(game.config().list("Game.Plugins"), [](const Setting& each) {
        return sameName(stemOf(each.text), kScriptPlugin);
    });
}

/// Adds Weft's own plugins and then the game's, and gives the names of the game's.
std::vector<std::string> addPlugins(LibraryBundle& bundle, Game& game, const AssetWeb& web,
                                    const ExportOptions& options) {
    const std::map<std::string, std::string> builtIn = builtInPlugins(realPath(options.host));
    Diagnostics noMatch;
    // A built-in plugin that is not listed here is always exported.
    std::map<std::string, bool> isWanted{{"weft_audio", !web.resolveSome("urn:audio", {}, noMatch).empty()},
                                         {"weft_inspector", options.withInspector},
                                         {std::string(kScriptPlugin), needsPython(game, web)},
                                         {std::string(kWindowPlugin), true}};
    for (const auto& [name, wanted] : isWanted) {
        if (wanted && !builtIn.contains(name)) {
            game.diagnostics().warning({}, fmt::format("this Weft has no plugin {}, so the export has none", name),
                                       "build Weft with its WEFT_WITH_ option on");
        }
    }
    std::vector<std::string> own;
    for (const std::string& name : game.plugins()) {
        if (builtIn.contains(name)) {
            isWanted[name] = name != kScriptPlugin || isWanted[name];
        } else if (const std::string file = game.pluginFile(name); !file.empty()) {
            bundle.addPlugin(file, "plugins/" + name + platform::kLibrarySuffix);
            own.push_back(name);
        }
    }
    for (const auto& [name, file] : builtIn) {
        if (!isWanted.contains(name) || isWanted[name]) {
            bundle.addPlugin(file, WEFT_LIBRARY_FOLDER "/" + name + platform::kLibrarySuffix);
        }
    }
    return own;
}

bool isLibrary(const RuntimeFile& file) {
    return !file.bytes && isSharedLibrary(file.source);
}

/// Adds what the game's scripts need of Python, and gives the files from which it came.
std::vector<std::string> addScriptRuntime(const ExportFolder& folder, LibraryBundle& bundle, Game& game,
                                          const AssetWeb& web, const ExportOptions& options) {
    const auto* engine = game.registry().find<ScriptEngine>(std::string(kScriptTag));
    if (engine == nullptr || !needsPython(game, web)) {
        if (!options.pythonPackages.empty()) {
            throw Error("this game has no script, so it cannot use a Python package");
        }
        return {};
    }
    const std::vector<RuntimeFile> files = engine->runtimeFiles(web, options.pythonPackages);
    std::set<std::string> libraries;
    for (const RuntimeFile& file : files | std::views::filter(isLibrary)) {
        libraries.insert(fileNameOf(file.name));
    }
    std::vector<std::string> sources;
    for (const RuntimeFile& file : files) {
        const std::string name = WEFT_LIBRARY_FOLDER "/" + file.name;
        if (isLibrary(file)) {
            bundle.add(file.source, name, libraries);
        } else {
            folder.write(name, file.bytes ? *file.bytes : readFile(file.source, kMaxLibraryBytes));
        }
        sources.push_back(file.source);
    }
    return sources;
}

void refuseFolderInRoot(const std::string& folder, const WebSettings& settings) {
    for (const AssetRoot& root : settings.roots) {
        if (platform::isWithin(realPath(folder), realPath(root.folder))) {
            throw Error({folder}, "this lies among the game's assets, so the export would become some of them",
                        "name a folder outside " + root.folder);
        }
    }
}

/// The settings that an export overrides: those of `--set`, and then those that point to the export's own pack and
/// plugins.
std::vector<std::string> exportedSettings(Game& game, const ExportOptions& options,
                                          const std::vector<std::string>& plugins) {
    std::vector<std::string> settings = options.settings;
    const auto isFor = [](std::string_view name) {
        return [name](const std::string& each) {
            return sameName(trim(std::string_view(each).substr(0, each.find('='))), name);
        };
    };
    for (const std::string_view name : {"AssetWeb.Mods", "AssetWeb.Path", "Game.Name", "Game.Plugins"}) {
        std::erase_if(settings, isFor(name));
    }
    if (std::ranges::none_of(settings, isFor("AssetWeb.Watch"))) {
        settings.emplace_back("AssetWeb.Watch=false");
    }
    settings.push_back("AssetWeb.Path=" + kPackName);
    // The mods' assets are in the pack already.
    if (!game.config().list("AssetWeb.Mods").empty()) {
        settings.emplace_back("AssetWeb.Mods=");
    }
    // The name picks the player's store, and by default would change with the export's folder.
    settings.push_back("Game.Name=" + escapeMacros(game.config().get("Game.Name")));
    if (plugins.empty()) {
        settings.emplace_back("Game.Plugins=");
    }
    for (const std::string& plugin : plugins) {
        settings.push_back("Game.Plugins=" + escapeMacros(plugin));
    }
    return settings;
}

} // namespace
} // namespace detail

bool exportGame(Game& game, AssetLibrary& assets, const ExportOptions& options) {
    detail::refuseFolderInRoot(options.folder, assets.web().settings());
    detail::ExportFolder::requireTarget(options.folder);
    const detail::Shipment shipment = detail::planShipment(game);
    for (const Diagnostic& fault : shipment.faults) {
        game.diagnostics().report(fault);
    }
    if (game.diagnostics().errorCount() > 0) {
        return false;
    }
    const detail::ExportFolder folder(options.folder);
    WebSettings settings = assets.web().settings();
    const std::string pack = folder.pathOf(detail::kPackName);
    if (!writePack(settings, pack, game.diagnostics(), [&shipment](auto& asset) { return shipment.carries(asset); })) {
        return false;
    }
    settings.roots = {{pack}};
    const AssetWeb carried(std::move(settings), game.diagnostics());
    detail::LibraryBundle bundle(folder);
    bundle.addHost(options.host);
    const std::vector<std::string> plugins = detail::addPlugins(bundle, game, carried, options);
    detail::addSettings(folder, game, carried, detail::exportedSettings(game, options, plugins));
    bundle.addLicenses(detail::addScriptRuntime(folder, bundle, game, carried, options));
    folder.finish(game.diagnostics());
    detail::reportShipment(shipment, options.listsAll, game.diagnostics());
    return true;
}

} // namespace weft
