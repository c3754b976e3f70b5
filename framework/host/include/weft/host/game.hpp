// A game that is not running: its folder, its settings and its plugins. Tools read it; a Host runs it.
#pragma once

#include <weft/config/config.hpp>
#include <weft/host/player_store.hpp>
#include <weft/host/registry.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace weft {

namespace detail {
class PlayerSettings;
class PluginLibrary;
class PluginSwap;
class PluginWatcher;
} // namespace detail

/// How to open a game.
struct GameOptions {
    /// The game is the nearest folder at or above this one with a Config.ini or, if there is none, this one.
    std::string folder = ".";
    /// `Section.Key=VALUE` overrides.
    std::vector<std::string> settings;
    /// The folder of the player's store. If it is empty, see `usesDefaultPlayerFolder`.
    std::string playerFolder;
    /// Whether the store is `PlayerStore::of` the `[Game] Name`, and not an empty one in memory.
    bool usesDefaultPlayerFolder = false;
    /// The last place where a named plugin is sought; by default, the running program's folder.
    std::string hostFolder;
    /// Receives each diagnostic.
    Diagnostics::Sink sink = printDiagnostic;
};

/// A game's settings and plugins.
class Game {
public:
    /// The name of the player's own settings in the store.
    static constexpr std::string_view kConfigFile = "Config.ini";
    /// The newest `[Config] Version` that can be read.
    static constexpr int kConfigVersion = 1;

    /// Reads the layers of configuration. Faulty lines are reported; throws if the folder or a file cannot be read.
    explicit Game(const GameOptions& options = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    /// Adds a plugin that is linked into the program. Throws, and adds nothing, if its entry does.
    void addPlugin(const std::string& name, const std::function<void(Registry&)>& entry);
    /// Loads a plugin by path, or by name from the game's `plugins/` or `build/`, or from beside the host. Does nothing
    /// if one of that name is loaded. Throws if it is missing or refused.
    void loadPlugin(const std::string& nameOrPath);
    /// Whether `loadPlugin` would find a plugin of this name.
    [[nodiscard]] bool canFindPlugin(const std::string& name) const;
    /// The file of one of Weft's own plugins, wherever the program lies; empty if this Weft was built without it.
    [[nodiscard]] static std::string findBuiltInPlugin(const std::string& name);
    /// Loads the plugins in the folders of `WEFT_PLUGINS_PATH` and those in `[Game] Plugins`. Reports each failure.
    void loadPlugins(Severity failure = Severity::Error);
    /// The names of the plugins, sorted.
    [[nodiscard]] std::vector<std::string> plugins() const;
    /// The file of a plugin; empty if it is linked into the program or is not loaded.
    [[nodiscard]] std::string pluginFile(const std::string& name) const;

    /// Reads the player's settings from the store again. No fault in them is an error.
    void readPlayerSettings();

    /// The game's folder, as an absolute path.
    [[nodiscard]] const std::string& folder() const { return folder_; }
    /// The settings.
    [[nodiscard]] Config& config() { return config_; }
    /// Where faults go.
    [[nodiscard]] Diagnostics& diagnostics() { return diagnostics_; }
    /// What the plugins have registered.
    [[nodiscard]] const Registry& registry() const { return registry_; }
    /// The player's files.
    [[nodiscard]] PlayerStore& store() { return store_; }

private:
    friend class Context;
    friend class Host;
    friend class detail::PluginSwap;
    friend class detail::PluginWatcher;

    /// Calls a plugin's entry function. If that throws, removes what it had registered and throws too.
    void runEntry(const std::string& name, const std::function<void(Registry&)>& entry);
    void declareKeys();
    void undeclareKeysOf(const std::string& plugin);
    /// The name under which a plugin is loaded, which may differ from `name` in letter case or a leading `lib`.
    [[nodiscard]] std::optional<std::string> loadedName(const std::string& name) const;
    /// `loadedName`, but throws if no such plugin is loaded.
    [[nodiscard]] std::string requirePlugin(const std::string& name) const;
    [[nodiscard]] std::vector<std::string> pluginFolders() const;
    [[nodiscard]] std::string findPlugin(const std::string& name) const;
    /// Whether an address lies in the library of this plugin.
    [[nodiscard]] bool isInPlugin(const std::string& name, const void* address) const;
    void removePlugin(const std::string& name);

    std::string folder_;
    std::string hostFolder_;
    Diagnostics diagnostics_;
    Config config_;
    PlayerStore store_;
    std::unique_ptr<detail::PlayerSettings> playerSettings_;
    /// Null for a plugin that is linked in. The libraries must close after the registry has gone.
    std::map<std::string, std::unique_ptr<detail::PluginLibrary>> plugins_;
    Registry registry_;
    int hostCount_ = 0;
};

} // namespace weft
