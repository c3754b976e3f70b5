#include "runtime.hpp"

#include <weft/core/interrupt.hpp>
#include <weft/core/names.hpp>
#include <weft/host/frame_clock.hpp>
#include <weft/host/host.hpp>

#include <fmt/core.h>

#include <chrono>
#include <limits>

namespace weft {
namespace {

Registration markBusy(detail::Runtime& runtime) {
    return Registration([&runtime, was = std::exchange(runtime.isBusy, true)] { runtime.isBusy = was; });
}

/// Runs services' code, with the step in any error.
template <class Work>
void callServices(detail::Runtime& runtime, const Work& work) {
    const Registration busy = markBusy(runtime);
    try {
        work();
    } catch (...) {
        throw currentError(fmt::format("at step {}, ", runtime.step));
    }
}

void settle(detail::Runtime& runtime) {
    runtime.bus.deliver([&runtime] { runtime.schedule.run(Phase::Settle); });
}

void runPhases(detail::Runtime& runtime) {
    for (const Phase phase : {Phase::Input, Phase::Think, Phase::Move, Phase::Collide, Phase::React}) {
        runtime.schedule.run(phase);
        runtime.loop.timed([&] { return TimedWork{TimedWork::Kind::Delivery, "Bus", "Bus", phase, runtime.step}; },
                           [&runtime] { settle(runtime); });
    }
}

/// Before the first start any error counts. Later, those that the run has reported must not block a new plugin.
void checkSettings(detail::Runtime& runtime) {
    Diagnostics& diagnostics = runtime.game.diagnostics();
    const std::size_t forgiven = runtime.workers ? diagnostics.errorCount() : 0;
    runtime.game.config().validate(diagnostics);
    if (diagnostics.errorCount() > forgiven) {
        throw Error("the game cannot start until its settings and plugins are mended");
    }
}

void readRunSettings(detail::Runtime& runtime) {
    const Config& config = runtime.game.config();
    runtime.seed = config.get<std::uint64_t>("Game.Seed");
    runtime.stepRate = config.get<double>("Game.StepRate");
    runtime.workers = std::make_unique<Workers>(config.get<std::uint32_t>("Game.Threads"));
}

/// Calls `visit(type, service)` for each running service, by name.
template <class Visit>
void forEachService(const detail::Runtime& runtime, const Visit& visit) {
    const Registry& registry = runtime.game.registry();
    for (const std::string& name : registry.names<ServiceType>()) {
        if (const Service* service = runtime.services.find(name)) {
            visit(*registry.find<ServiceType>(name), *service);
        }
    }
}

/// 0 for a service with no state. Those are left out everywhere, so that a window changes nothing.
std::uint64_t hashOf(const Service& service) {
    StateHasher hasher;
    service.visitState(hasher);
    return hasher.digest();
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
    checkSettings(*runtime_);
    if (!runtime_->workers) {
        readRunSettings(*runtime_);
    }
    runtime_->services.startMissing([this] {
        runtime_->schedule.arrange();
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
    const auto loaded = game.loadedName(name);
    if (!loaded) {
        throw Error(fmt::format("no plugin {} is loaded", name), suggest(name, game.plugins()));
    }
    if (game.hostCount_ > 1) {
        throw Error(fmt::format("the plugin {} cannot be unloaded while another host runs the same game", name),
                    "give each host a Game of its own");
    }
    const Registration busy = markBusy(*runtime_);
    runtime_->services.stopPlugins({*loaded});
    runtime_->bus.forget([&](const void* address) { return game.isInPlugin(*loaded, address); });
    game.removePlugin(*loaded);
}

void Host::step() {
    requireIdle("step");
    callServices(*runtime_, [this] {
        runtime_->loop.timed(
            [this] { return TimedWork{TimedWork::Kind::Step, "Host", "Host", Phase::Input, runtime_->step}; },
            [this] { runPhases(*runtime_); });
    });
    ++runtime_->step;
    runtime_->bus.advance();
}

int Host::run(std::optional<std::uint64_t> steps) {
    using Clock = std::chrono::steady_clock;
    requireIdle("run");
    detail::Runtime& runtime = *runtime_;
    std::uint64_t left = steps.value_or(std::numeric_limits<std::uint64_t>::max());
    const auto goesOn = [&] { return left > 0 && !runtime.exitStatus && !interrupted(); };

    for (; runtime.options.isHeadless && goesOn(); --left) {
        step();
    }
    FrameClock clock(runtime.stepRate);
    for (Clock::time_point last = Clock::now(); goesOn();) {
        callServices(runtime, [&] { runtime.schedule.run(Phase::Devices); });
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> elapsed = now - std::exchange(last, now);
        LoopControl& loop = runtime.loop;
        int due = loop.isHeld() ? 0 : clock.advance(elapsed.count() * loop.speed());
        for (; goesOn() && (loop.isHeld() ? loop.takeSingleStep() : due-- > 0); --left) {
            step();
        }
        runtime.frameFraction = loop.isHeld() ? 1 : clock.fraction();
        callServices(runtime, [&] { runtime.schedule.run(Phase::Draw); });
    }
    return runtime.exitStatus.value_or(0);
}

std::uint64_t Host::stateHash() const {
    StateHasher hasher;
    hasher.field("step", runtime_->step);
    hasher.field("paused", runtime_->isPaused);
    hasher.field("delayed", runtime_->bus.delayedCount());
    forEachService(*runtime_, [&hasher](const ServiceType& type, const Service& service) {
        if (const std::uint64_t hash = hashOf(service); hash != 0) {
            hasher.field(type.name, hash);
        }
    });
    return hasher.digest();
}

std::string Host::stateJson() const {
    return toJson([this](StateVisitor& state) {
        state.field("step", runtime_->step);
        state.field("hash", fmt::format("{:016x}", stateHash()));
        state.field("paused", runtime_->isPaused);
        forEachService(*runtime_, [&state](const ServiceType& type, const Service& service) {
            if (type.hasTopLevelState) {
                service.visitState(state);
            }
        });
        state.object("services", [&] {
            forEachService(*runtime_, [&state](const ServiceType& type, const Service& service) {
                if (!type.hasTopLevelState && hashOf(service) != 0) {
                    state.object(type.name, [&] { service.visitState(state); });
                }
            });
        });
    });
}

} // namespace weft
