#include "player_settings.hpp"
#include "plugin_library.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/host/game.hpp>
#include <weft/text/ini.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft {
namespace {

std::string findGameFolder(const std::string& start) {
    std::string first = realPath(start);
    if (!isFolder(first)) {
        throw Error({start}, "there is no such folder");
    }
    for (std::string folder = first; !folder.empty(); folder = folderOf(folder)) {
        if (isFile(locatePath(std::string(Game::kConfigFile), folder))) {
            return folder;
        }
    }
    return first;
}

std::string checkSeed(std::string_view text) {
    return parse<std::uint64_t>(text) ? "" : expectedText<std::uint64_t>();
}

void declareGameKeys(Config& config, const std::string& folder) {
    std::vector<ConfigKey> keys{
        {.name = "Config.Version", .type = ValueType::UInt32, .fallback = "1", .min = 1, .max = Game::kConfigVersion},
        {.name = "Game.Name", .fallback = escapeMacros(fileNameOf(folder))},
        {.name = "Game.Plugins", .isList = true, .setBy = SetBy::Game},
        {.name = "Game.Seed", .fallback = "0", .check = checkSeed},
        {.name = "Game.StepRate", .type = ValueType::Float64, .fallback = "60", .min = 1, .max = 10000},
        {.name = "Game.Threads", .type = ValueType::UInt32, .fallback = "0"}};
    for (ConfigKey& key : keys) {
        key.isReadAtStart = true;
        config.declare(std::move(key));
    }
}

/// A plugin's name without any folder or library suffix.
std::string pluginName(const std::string& nameOrPath) {
    return platform::withoutLibrarySuffix(nameOrPath.substr(nameOrPath.find_last_of("/\\") + 1));
}

/// Build tools put `lib` before a library's name. It is never cut off, since `liberty` is a name too.
bool isSamePlugin(const std::string& a, const std::string& b) {
    return sameName(a, b) || sameName("lib" + a, b) || sameName(a, "lib" + b);
}

bool isPluginPath(const std::string& nameOrPath) {
    return nameOrPath.find_first_of("/\\") != std::string::npos;
}

std::vector<std::string> librariesIn(const std::vector<std::string>& folders) {
    std::vector<std::string> paths;
    for (const std::string& folder : folders) {
        for (const std::string& name : listFolder(folder)) {
            if (name.ends_with(platform::kLibrarySuffix) && !name.starts_with('.')) {
                paths.push_back(absolutePath(name, folder));
            }
        }
    }
    return paths;
}

/// Weft's own plugins lie among its libraries or, in a build tree, beside `weft`. A program of the user's lies in
/// neither.
std::vector<std::string> builtInPluginFolders() {
    const std::string libraries =
        folderOf(realPath(platform::libraryAt(reinterpret_cast<const void*>(&findGameFolder))));
    return {libraries, absolutePath("../../bin", libraries)};
}

} // namespace

Game::Game(const GameOptions& options)
    : folder_(findGameFolder(options.folder)),
      hostFolder_(options.hostFolder.empty() ? programFolder() : options.hostFolder),
      diagnostics_([this, sink = options.sink](const Diagnostic& diagnostic) {
          playerSettings_->intercept(diagnostic);
          if (sink) {
              sink(diagnostic);
          }
      }),
      config_(folder_), store_(options.playerFolder),
      playerSettings_(std::make_unique<detail::PlayerSettings>(config_, store_, diagnostics_)) {
    declareGameKeys(config_, folder_);
    for (const std::string& name : {std::string("ConfigCommon.ini"), std::string(kConfigFile)}) {
        if (const std::string path = locatePath(name, folder_); isFile(path)) {
            config_.addFile({readFile(path, kMaxIniBytes), path}, diagnostics_);
        }
    }
    for (const std::string& assignment : options.settings) {
        config_.addOverride(assignment);
    }
    if (options.playerFolder.empty() && options.usesDefaultPlayerFolder) {
        store_ = PlayerStore::of(config_.get("Game.Name"));
    }
    readPlayerSettings();
}

Game::~Game() = default;

void Game::readPlayerSettings() {
    playerSettings_->read();
}

void Game::addPlugin(const std::string& name, const std::function<void(Registry&)>& entry) {
    if (plugins_.contains(name)) {
        throw Error(fmt::format("there is already a plugin {}", name));
    }
    runEntry(name, entry);
    plugins_[name];
    declareKeys();
}

void Game::runEntry(const std::string& name, const std::function<void(Registry&)>& entry) {
    registry_.addingPlugin_ = name;
    try {
        entry(registry_);
    } catch (...) {
        registry_.removePlugin(name);
        throw currentError(fmt::format("the plugin {} failed to register: ", name));
    }
}

void Game::undeclareKeysOf(const std::string& plugin) {
    for (const std::string& key : registry_.names<ConfigKey>()) {
        if (registry_.pluginOf<ConfigKey>(key) == plugin) {
            config_.undeclare(key);
        }
    }
}

// Declares every key again, since a plugin that has gone may have replaced the host's, or another plugin's.
void Game::declareKeys() {
    declareGameKeys(config_, folder_);
    for (const std::string& key : registry_.names<ConfigKey>()) {
        config_.declare(*registry_.find<ConfigKey>(key));
    }
    playerSettings_->apply();
}

std::vector<std::string> Game::pluginFolders() const {
    std::vector<std::string> folders{locatePath("plugins", folder_), folder_ + "/build", hostFolder_};
    if (hostFolder_ == programFolder()) {
        std::ranges::copy_if(builtInPluginFolders(), std::back_inserter(folders),
                             [this](const std::string& folder) { return folder != hostFolder_; });
    }
    return folders;
}

bool Game::canFindPlugin(const std::string& name) const {
    return std::ranges::any_of(librariesIn(pluginFolders()), [&name](const std::string& path) {
        return isSamePlugin(pluginName(path), pluginName(name));
    });
}

std::string Game::findBuiltInPlugin(const std::string& name) {
    for (const std::string& folder : builtInPluginFolders()) {
        if (std::string path = absolutePath(name + platform::kLibrarySuffix, folder); isFile(path)) {
            return path;
        }
    }
    return {};
}

std::string Game::findPlugin(const std::string& name) const {
    const std::vector<std::string> folders = pluginFolders();
    std::vector<std::string> seen;
    for (const std::string& path : librariesIn(folders)) {
        if (isSamePlugin(seen.emplace_back(pluginName(path)), pluginName(name))) {
            return path;
        }
    }
    const std::string hint = didYouMean(nearestNames(pluginName(name), seen));
    throw Error(fmt::format("there is no plugin {} in {}", name, join(folders)),
                hint.empty() ? "build it first" : hint);
}

std::optional<std::string> Game::loadedName(const std::string& name) const {
    if (plugins_.contains(name)) {
        return name;
    }
    const auto found = std::ranges::find_if(plugins_, [&](const auto& each) { return isSamePlugin(each.first, name); });
    return found != plugins_.end() ? std::optional(found->first) : std::nullopt;
}

std::string Game::requirePlugin(const std::string& name) const {
    if (const std::optional<std::string> loaded = loadedName(name)) {
        return *loaded;
    }
    throw Error(fmt::format("no plugin {} is loaded", name), suggest(name, plugins()));
}

void Game::loadPlugin(const std::string& nameOrPath) {
    if (loadedName(pluginName(nameOrPath))) {
        return;
    }
    const std::string path = isPluginPath(nameOrPath) ? nameOrPath : findPlugin(nameOrPath);
    if (std::ranges::any_of(plugins_,
                            [&](const auto& each) { return each.second && each.second->source() == realPath(path); })) {
        return;
    }
    auto library = std::make_unique<detail::PluginLibrary>(path);
    addPlugin(pluginName(path), library->entry());
    plugins_[pluginName(path)] = std::move(library);
}

void Game::loadPlugins(Severity failure) {
    const std::string variable = environmentVariable("WEFT_PLUGINS_PATH");
    std::vector<std::string> folders;
    for (const std::string_view folder : split(variable, platform::kPathListSeparators)) {
        if (!isFolder(folders.emplace_back(folder))) {
            diagnostics_.warning({}, fmt::format("WEFT_PLUGINS_PATH names {}, which is no folder", folder));
        }
    }
    std::vector<std::string> paths = librariesIn(folders);
    // Stable, so that of two with one name the earlier folder's is loaded.
    std::ranges::stable_sort(paths, {}, pluginName);
    const auto load = [&](const std::string& nameOrPath, const Location& named) {
        try {
            loadPlugin(nameOrPath);
        } catch (const Error& error) {
            const Diagnostic& cause = error.diagnostic();
            diagnostics_.report({failure, cause.where.file.empty() ? named : cause.where, cause.message, cause.hint});
        }
    };
    for (const std::string& path : paths) {
        load(path, {path});
    }
    for (const Setting& plugin : config_.list("Game.Plugins")) {
        load(isPluginPath(plugin.text) ? plugin.path() : plugin.text, plugin.where);
    }
}

std::vector<std::string> Game::plugins() const {
    const auto names = std::views::keys(plugins_);
    return {names.begin(), names.end()};
}

std::string Game::pluginFile(const std::string& name) const {
    const auto found = plugins_.find(name);
    return found != plugins_.end() && found->second ? found->second->source() : "";
}

bool Game::isInPlugin(const std::string& name, const void* address) const {
    const auto& library = plugins_.at(name);
    return library && library->contains(address);
}

void Game::removePlugin(const std::string& name) {
    undeclareKeysOf(name);
    registry_.removePlugin(name);
    declareKeys();
    if (const auto library = std::move(plugins_.extract(name).mapped())) {
        library->close(diagnostics_);
    }
}

} // namespace weft
