// Replaces plugins between steps. All that can be checked is checked before anything stops, and the old libraries stay
// open until the new services run, so that a failure can bring them back.
#include "plugin_library.hpp"
#include "runtime.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {

/// A second version of some of a game's plugins. One version is in the game and the other is inactive but stays loaded,
/// so that they can be swapped any number of times. Whichever is inactive at the end is closed.
class detail::PluginSwap {
public:
    /// Loads the plugins' files again, as the inactive version. Throws if one is refused or its entry fails.
    PluginSwap(Game& game, const std::set<std::string>& plugins) : game_(game) {
        for (const std::string& name : plugins) {
            libraries_[name] = openAgain(*game.plugins_.at(name));
        }
        // The entries get the game's own registry, so that a name which another plugin has is refused as at the start.
        swap();
        const Registration swapBack([this] { swap(); });
        for (const std::string& name : plugins) {
            game.runEntry(name, game.plugins_.at(name)->entry());
        }
    }
    PluginSwap(const PluginSwap&) = delete;
    PluginSwap& operator=(const PluginSwap&) = delete;

    ~PluginSwap() {
        descriptors_.entries_.clear();
        for (const auto& [name, library] : libraries_) {
            library->close(game_.diagnostics());
        }
    }

    /// Swaps the two versions: libraries, descriptors and declared settings.
    void swap() {
        auto& entries = game_.registry_.entries_;
        auto incoming = std::exchange(descriptors_.entries_, {});
        for (auto& [name, library] : libraries_) {
            game_.undeclareKeysOf(name);
            std::swap(library, game_.plugins_.at(name));
        }
        for (auto entry = entries.begin(); entry != entries.end();) {
            if (const auto current = entry++; libraries_.contains(current->second.plugin)) {
                descriptors_.entries_.insert(entries.extract(current));
            }
        }
        entries.merge(incoming);
        game_.declareKeys();
    }

    [[nodiscard]] const Registry& inactiveDescriptors() const { return descriptors_; }

private:
    static std::unique_ptr<PluginLibrary> openAgain(const PluginLibrary& running) {
        const std::string& path = running.path();
        if (running.isLoadedInPlace()) {
            throw Error({path}, "this plugin could not be loaded from a private copy, so it cannot be replaced",
                        "let TMPDIR allow code, and let the plugin find its libraries without $ORIGIN");
        }
        if (platform::isBeingWritten(path)) {
            throw Error({path}, "a program is still writing this plugin", "let its build finish");
        }
        return std::make_unique<PluginLibrary>(path);
    }

    Game& game_;
    std::map<std::string, std::unique_ptr<PluginLibrary>> libraries_;
    Registry descriptors_;
};

class Host::Reload {
public:
    Reload(Host& host, std::set<std::string> plugins)
        : runtime_(*host.runtime_), context_(host.context()), plugins_(std::move(plugins)) {}

    bool run() {
        runtime_.game.diagnostics().allowRepeats();
        if (!attempt("", [this] { open(); })) {
            return false;
        }
        if (runtime_.hooks.beforeUnload) {
            std::ranges::for_each(plugins_, runtime_.hooks.beforeUnload);
        }
        // What is already queued is for the old code, and a failed start would drop it.
        settle(runtime_);
        const Registration reloading([this] { runtime_.isReloading = false; });
        runtime_.isReloading = true;
        stopAndSwap();
        Restart restart{plugins_, versions_->inactiveDescriptors()};
        const bool hasStarted = attempt(atStep(runtime_), [&] {
            runtime_.services.prepare(restart);
            startServices();
        });
        if (!hasStarted) {
            stopAndSwap();
            std::ranges::for_each(restart.undo, [](const auto& undo) { undo(); });
            startServices();
        }
        postReloaded(hasStarted);
        return hasStarted;
    }

private:
    /// Reports an exception as the reload's one message, while the code that threw it is still loaded.
    template <class Work>
    bool attempt(const std::string& when, const Work& work) {
        try {
            work();
            return true;
        } catch (...) {
            Diagnostic fault = currentError(when).diagnostic();
            fault.where =
                fault.where.file.empty() ? Location{runtime_.game.plugins_.at(*plugins_.begin())->path()} : fault.where;
            fault.hint += fmt::format("{}the old code of {} stays", fault.hint.empty() ? "" : "; ",
                                      join({plugins_.begin(), plugins_.end()}));
            runtime_.game.diagnostics().report(std::move(fault));
            return false;
        }
    }

    void open() {
        Game& game = runtime_.game;
        if (game.hostCount_ > 1) {
            throw Error("another host runs the same game", "give each host a Game of its own");
        }
        versions_.emplace(game, plugins_);
        versions_->swap();
        const Registration swapBack([this] { versions_->swap(); });
        runtime_.services.checkDependencies();
        Diagnostics faults;
        game.config().validate(faults);
        faults.throwFirstError();
    }

    void stopAndSwap() {
        runtime_.services.stopPlugins(plugins_, true);
        for (const std::string& plugin : plugins_) {
            detail::forgetLibrary(runtime_.bus,
                                  [&](const void* address) { return runtime_.game.isInPlugin(plugin, address); });
        }
        versions_->swap();
    }

    /// `attempt` or `callServices` adds the step to an error.
    void startServices() {
        runtime_.services.startMissing("", [this] {
            runtime_.schedule.sortSystems();
            settle(runtime_);
        });
    }

    void postReloaded(bool hasStarted) {
        for (const std::string& plugin : plugins_) {
            context_.trace("reload", [&](StateVisitor& record) {
                record.field("kind", "plugin");
                record.field("name", plugin);
                record.field("undone", !hasStarted);
            });
        }
        runtime_.bus.post(PluginsReloaded{plugins_, !hasStarted});
        settle(runtime_);
    }

    detail::Runtime& runtime_;
    Context& context_;
    std::set<std::string> plugins_;
    std::optional<detail::PluginSwap> versions_;
};

bool Host::reloadPlugins(const std::vector<std::string>& names) {
    requireIdle("reload a plugin");
    if (!runtime_->workers) {
        throw Error("the host cannot reload a plugin until it has started");
    }
    std::set<std::string> plugins;
    for (const std::string& name : names) {
        const std::string loaded = runtime_->game.requirePlugin(name);
        if (!runtime_->game.plugins_.at(loaded)) {
            throw Error(fmt::format("the plugin {} is linked into the program, so it cannot be reloaded", loaded));
        }
        plugins.insert(loaded);
    }
    bool hasStarted = true;
    if (!plugins.empty()) {
        callServices(*runtime_, [&] { hasStarted = Reload(*this, plugins).run(); });
    }
    return hasStarted;
}

void Host::reloadChangedPlugins() {
    if (!runtime_->pluginWatcher || runtime_->hooks.isReplay) {
        return;
    }
    const std::vector<std::string> changed = runtime_->pluginWatcher->poll();
    if (!changed.empty() && reloadPlugins(changed)) {
        runtime_->game.diagnostics().note({}, fmt::format("reloaded {} before step {}", join(changed), runtime_->step));
    }
}

} // namespace weft
