// Replaces plugins between steps. All that can be checked is checked before anything stops, and the old libraries stay
// open until the new services run, so that a failure can bring them back.
#include "plugin_swap.hpp"
#include "runtime.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {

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
        Restart restart{plugins_, versions_->aside()};
        const bool hasStarted = attempt(atStep(runtime_), [&] {
            runtime_.services.prepare(restart);
            startServices();
        });
        if (!hasStarted) {
            stopAndSwap();
            std::ranges::for_each(restart.undo, [](const auto& undo) { undo(); });
            startServices();
        }
        announce(hasStarted);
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
            fault.where = fault.where.file.empty() ? Location{fileOf(*plugins_.begin())} : fault.where;
            fault.hint += fmt::format("{}the old code of {} stays", fault.hint.empty() ? "" : "; ",
                                      join({plugins_.begin(), plugins_.end()}));
            runtime_.game.diagnostics().report(std::move(fault));
            return false;
        }
    }

    [[nodiscard]] std::string fileOf(const std::string& plugin) const {
        return runtime_.game.plugins_.at(plugin)->path();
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
        if (const Diagnostic* first = faults.firstError()) {
            throw Error(*first);
        }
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
            runtime_.schedule.arrange();
            settle(runtime_);
        });
    }

    void announce(bool hasStarted) {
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
