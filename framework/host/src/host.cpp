#include "player_settings.hpp"
#include "runtime.hpp"

#include <weft/core/interrupt.hpp>
#include <weft/core/names.hpp>
#include <weft/host/frame_clock.hpp>
#include <weft/host/host.hpp>
#include <weft/host/preparation.hpp>

#include <fmt/core.h>

#include <chrono>
#include <limits>

namespace weft {
namespace {

/// Throws to refuse the edit.
void callEditHandler(const Context& context, const Edit& edit) {
    const auto* type = context.registry().find<EditType>(edit.name);
    if (type == nullptr) {
        throw Error("no plugin registers it",
                    didYouMean(nearestNames(edit.name, context.registry().names<EditType>())));
    }
    type->apply(edit, context.services(type->needs, "it"));
}

} // namespace

Host::Host(Game& game, HostOptions options)
    : runtime_(std::make_unique<detail::Runtime>(game, std::move(options))),
      context_(std::make_unique<Context>(*runtime_, "Host")) {
    ++game.hostCount_;
}

Host::~Host() {
    --runtime_->game.hostCount_;
    try {
        stop();
    } catch (const Error& error) {
        printDiagnostic(error.diagnostic());
    }
    if (runtime_->game.hostCount_ == 0) {
        runtime_->game.config().setStarted(false);
    }
}

Context& Host::context() const {
    return *context_;
}

void Host::requireIdle(std::string_view action) const {
    if (runtime_->isBusy) {
        throw Error(fmt::format("the host cannot {} while it is calling a service", action));
    }
}

void Host::start() {
    requireIdle("start services");
    const Registration busy = markBusy(*runtime_);
    if (runtime_->workers) {
        startServices();
        return;
    }
    // Only a start shows that a line of the player's settings names a world or a mod that has gone, or that the game
    // cannot read a save. Then it is tried again without that line or file.
    Game& game = runtime_->game;
    while (true) {
        const Diagnostics before = game.diagnostics();
        try {
            const Registration intercepting = game.playerSettings_->throwErrors();
            startServices();
            return;
        } catch (const Error& error) {
            const Diagnostic& fault = error.diagnostic();
            const bool isSetting = game.playerSettings_->reject(fault);
            if (!isSetting && !game.store().hideDamaged(fault.where.file)) {
                throw;
            }
            game.diagnostics() = before;
            if (!isSetting) {
                game.diagnostics().warning(fault.where, fault.message,
                                           "the game starts without this file, which is kept");
            }
            runtime_->bus.dropWaiting();
            runtime_->workers.reset();
        }
    }
}

void Host::startServices() {
    prepareGame(runtime_->game);
    Config& config = runtime_->game.config();
    Diagnostics& diagnostics = runtime_->game.diagnostics();
    // Before the first start any error counts. Later, those that the run has reported must not block a new plugin.
    const std::size_t ignoredErrors = runtime_->workers ? diagnostics.errorCount() : 0;
    config.validate(diagnostics);
    if (diagnostics.errorCount() > ignoredErrors) {
        throw Error("the game cannot start until its settings and plugins are mended");
    }
    if (!runtime_->workers) {
        config.setStarted(true);
        runtime_->seed = config.get<std::uint64_t>("Game.Seed");
        runtime_->stepRate = config.get<double>("Game.StepRate");
        runtime_->workers = std::make_unique<Workers>(config.get<std::uint32_t>("Game.Threads"));
    }
    runtime_->services.startMissing(runtime_->step > 0 ? atStep(*runtime_) : "", [this] {
        runtime_->schedule.sortSystems();
        callServices(*runtime_, [this] { settle(*runtime_); });
    });
}

void Host::stop() {
    requireIdle("stop");
    const Registration busy = markBusy(*runtime_);
    const std::vector<std::string> plugins = runtime_->game.plugins();
    runtime_->services.stopPlugins({plugins.begin(), plugins.end()});
}

void Host::unloadPlugin(const std::string& name) {
    requireIdle("unload a plugin");
    Game& game = runtime_->game;
    const std::string loaded = game.requirePlugin(name);
    if (game.hostCount_ > 1) {
        throw Error(fmt::format("the plugin {} cannot be unloaded while another host runs the same game", name),
                    "give each host a Game of its own");
    }
    if (runtime_->hooks.beforeUnload) {
        runtime_->hooks.beforeUnload(loaded);
    }
    const Registration busy = markBusy(*runtime_);
    runtime_->services.stopPlugins({loaded});
    detail::forgetLibrary(runtime_->bus, [&](const void* address) { return game.isInPlugin(loaded, address); });
    game.removePlugin(loaded);
}

void Host::setHooks(RunHooks hooks) {
    runtime_->hooks = std::move(hooks);
}

void Host::applyEdit(const Edit& edit) {
    requireIdle("apply an edit");
    // The hook sees a refused edit too, since its handler may have done part of its work.
    if (runtime_->hooks.beforeEdit) {
        runtime_->hooks.beforeEdit(edit);
    }
    callServices(*runtime_, [&] {
        try {
            callEditHandler(*context_, edit);
        } catch (...) {
            const Diagnostic cause = currentError("").diagnostic();
            context_->diagnostics().warning(
                cause.where, fmt::format("the edit {} was refused: {}", edit.name, cause.message), cause.hint);
            runtime_->bus.post(EditRefused{edit.name, cause.message});
        }
        settle(*runtime_);
    });
}

void Host::applyQueuedEdits() {
    std::unique_lock lock(runtime_->editMutex);
    const std::vector<Edit> edits = std::exchange(runtime_->edits, {});
    lock.unlock();
    for (const Edit& edit : edits) {
        if (!runtime_->hooks.isReplay) {
            applyEdit(edit);
        }
    }
}

void Host::runPhases() {
    detail::Runtime& runtime = *runtime_;
    for (const Phase phase : {Phase::Input, Phase::Think, Phase::Move, Phase::Collide, Phase::React}) {
        runtime.schedule.run(phase);
        runtime.loop.timed([&] { return TimedWork{TimedWork::Kind::Delivery, "Bus", "Bus", phase, runtime.step}; },
                           [&runtime] { settle(runtime); });
    }
}

void Host::step() {
    requireIdle("step");
    reloadChangedPlugins();
    if (runtime_->hooks.beforeStep) {
        runtime_->hooks.beforeStep();
    }
    applyQueuedEdits();
    callServices(*runtime_, [this] {
        runtime_->bus.startStep(runtime_->isPaused);
        runtime_->loop.timed(
            [this] { return TimedWork{TimedWork::Kind::Step, "Host", "Host", Phase::Input, runtime_->step}; },
            [this] { runPhases(); });
        if (runtime_->hooks.outlastsQuit) {
            if (const int status = std::exchange(runtime_->exitStatus, std::nullopt).value_or(0); status != 0) {
                throw Error(fmt::format("the game quit with status {}", status));
            }
        }
    });
    ++runtime_->step;
    runtime_->bus.countStep();
    if (runtime_->hooks.afterStep) {
        runtime_->hooks.afterStep();
    }
}

int Host::run(std::optional<std::uint64_t> steps) {
    using Clock = std::chrono::steady_clock;
    requireIdle("run");
    detail::Runtime& runtime = *runtime_;
    std::uint64_t left = steps.value_or(std::numeric_limits<std::uint64_t>::max());
    const auto shouldContinue = [&] { return left > 0 && !runtime.exitStatus && !interrupted(); };

    for (; runtime.options.isHeadless && shouldContinue(); --left) {
        step();
    }
    detail::FrameClock clock(runtime.stepRate);
    for (Clock::time_point last = Clock::now(); shouldContinue();) {
        callServices(runtime, [&] { runtime.schedule.run(Phase::Devices); });
        // `step` does these too, but a held loop runs no steps.
        reloadChangedPlugins();
        applyQueuedEdits();
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> elapsed = now - std::exchange(last, now);
        LoopControl& loop = runtime.loop;
        int due = loop.isHeld() ? 0 : clock.advance(elapsed.count() * loop.speed());
        for (; shouldContinue() && (loop.isHeld() ? loop.takeSingleStep() : due-- > 0); --left) {
            step();
        }
        runtime.frameFraction = loop.isHeld() ? 1 : clock.fraction();
        callServices(runtime, [&] { runtime.schedule.run(Phase::Draw); });
    }
    return runtime.exitStatus.value_or(0);
}

} // namespace weft
