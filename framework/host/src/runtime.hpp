#pragma once

#include "plugin_watcher.hpp"
#include "running_services.hpp"
#include "schedule.hpp"

#include <weft/host/edit.hpp>
#include <weft/host/host.hpp>
#include <weft/host/loop_control.hpp>
#include <weft/host/run_hooks.hpp>

#include <mutex>
#include <optional>

namespace weft::detail {

/// What a Host and the Contexts of its services share.
struct Runtime {
    Runtime(Game& hostedGame, HostOptions hostOptions) : game(hostedGame), options(std::move(hostOptions)) {}

    Game& game;
    HostOptions options;
    std::uint64_t step = 0;
    Bus bus;
    LoopControl loop;
    Schedule schedule{game.diagnostics(), bus, loop, step};
    /// Made at the first start, when the settings are known to be good.
    std::unique_ptr<Workers> workers;
    RunHooks hooks;
    std::mutex editMutex;
    std::vector<Edit> edits;
    RunningServices services{*this};
    /// Empty unless plugins are watched.
    std::optional<PluginWatcher> pluginWatcher;

    std::uint64_t seed = 0;
    double stepRate = 60;
    float frameFraction = 1;
    bool isPaused = false;
    /// Whether services are being called, so that none may stop.
    bool isBusy = false;
    bool isReloading = false;
    std::optional<int> exitStatus;
};

inline Registration markBusy(Runtime& runtime) {
    return Registration([&runtime, was = std::exchange(runtime.isBusy, true)] { runtime.isBusy = was; });
}

/// The prefix of an error message that names the current step.
inline std::string atStep(const Runtime& runtime) {
    return "at step " + std::to_string(runtime.step) + ", ";
}

/// Runs services' code, with the step in any error.
template <class Work>
void callServices(Runtime& runtime, const Work& work) {
    const Registration busy = markBusy(runtime);
    try {
        work();
    } catch (...) {
        throw currentError(atStep(runtime));
    }
}

inline void settle(Runtime& runtime) {
    // Between steps, as after an edit or before a reload, what is due in the next one is delivered too.
    runtime.bus.startStep(runtime.isPaused);
    runtime.bus.deliver([&runtime] { runtime.schedule.run(Phase::Settle); });
}

} // namespace weft::detail
