#include "scripts.hpp"

#include "script_class.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/trees/thinkers.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

// Global, like the interpreter that all hosts share. Python's own lock is not enough, since it could pass to another
// host's thread between any two lines.
std::recursive_mutex scopeMutex;
std::atomic<std::uint64_t> hostCount{0};

} // namespace

Scripts::HostScope::HostScope(Scripts& host) : exclusive_(scopeMutex), host_(host), outer_(current) {
    if (host.session_ && hostWithModules != host.serial) {
        host.installModules();
    }
    host.writableViews.freezeStale();
    current = &host;
    if (outer_ != &host) {
        host.watchdog_.enter();
    }
}

Scripts::HostScope::~HostScope() {
    if (outer_ != &host_) {
        host_.watchdog_.leave();
    }
    current = outer_;
}

Scripts::Scripts(Context& hostContext, Game& game)
    : context(hostContext), world(serviceOf<World>(context)), assets(serviceOf<Assets>(context)), serial(++hostCount),
      stepRate(context.config().get<double>("Game.StepRate")), game_(game),
      modelDiagnostics_([this](const Diagnostic& each) {
          if (each.severity == Severity::Error && !modelFault_) {
              modelFault_ = each;
          }
      }),
      models_(assets, context.registry(), modelDiagnostics_) {
    run([this] { session_ = ObjectRef(runtime("session", "Session")(context.random(kName).bits())); });
    addSystems();
    refresh();
}

Scripts::~Scripts() {
    heldScope_.reset();
    close(session_);
}

void Scripts::close(const ObjectRef& owner) noexcept {
    try {
        if (owner) {
            run([&owner] { (*owner).attr("close")(); });
        }
    } catch (...) {
        context.diagnostics().report(currentError("").diagnostic());
    }
}

void Scripts::installModules() {
    session().attr("activate")();
    hostWithModules = serial;
}

void Scripts::addSystems() {
    const std::string worldName(World::kName);
    context.addSystem({.phase = Phase::Input, .before = {"Input"}, .run = [this] { drawings.clear(); }});
    context.addSystem({.phase = Phase::Think, .after = {worldName, std::string(Thinkers::kName)}, .run = [this] {
                           run([this] { session().attr("modules").attr("clock").attr("tick")(); });
                           heldScope_.reset();
                           prefetcher.endStep();
                       }});
    // Before the world's reload, so that a model and a new behaviour that it names can be saved together.
    context.addSystem({.phase = Phase::Settle, .before = {worldName}, .run = [this] {
                           if (std::exchange(isRefreshDue_, false)) {
                               refresh();
                           }
                       }});
    Bus& bus = context.bus();
    registrations_.push_back(bus.subscribe<AssetWebChanged>([this](const auto& /*change*/) { isRefreshDue_ = true; }));
    registrations_.push_back(bus.subscribe<AssetReloaded>(
        [this](const AssetReloaded& reloaded) { isRefreshDue_ |= reloaded.kind == ScriptFile::kAssetKind; }));
    registrations_.push_back(bus.subscribe<WorldReloaded>([this](const auto& /*reloaded*/) { models_.refresh(); }));
    if (context.isRunning(std::string(Graphics::kName))) {
        registrations_.push_back(serviceOf<Graphics>(context).addPainter([this](Canvas& canvas) {
            std::ranges::for_each(drawings, [&canvas](const auto& draw) { draw(canvas); });
        }));
    }
}

void Scripts::refresh() {
    run([this] {
        const auto earlier = std::exchange(files_, {});
        const py::object catalog = catalogOf(assets.web(), [this](const AssetInfo& asset) {
            return (files_[asset.file()] = assets.load<ScriptFile>(asset)).get();
        });
        if (declareClasses(game_, catalog, context.diagnostics())) {
            // The models and trees that were waiting for these classes are read again.
            context.bus().post(AssetWebChanged());
        }
        session().attr("update")(catalog);
    });
}

Scripts& Scripts::running() {
    if (current == nullptr) {
        throw Error("only the thread that runs the game can use it, and only while it calls a script");
    }
    return *current;
}

void Scripts::runInScope(const std::function<void()>& body) {
    const HostScope scope(*this);
    try {
        body();
    } catch (const py::error_already_set& error) {
        // The runtime catches what scripts raise, but KeyboardInterrupt can also be raised in the runtime's own code.
        if (!error.matches(PyExc_KeyboardInterrupt)) {
            throw Error(fmt::format("Python failed: {}", error.what()));
        }
        context.quit();
    }
}

std::uint64_t Scripts::keep(Registration registration) {
    kept_[++keptCount_] = std::move(registration);
    return keptCount_;
}

py::object Scripts::adopt(Registration registration) {
    const py::object adopter = runtime("owner", "current_owner")();
    return adopter.attr("adopt")(keep(std::move(registration)));
}

std::shared_ptr<const Model> Scripts::model(const std::string& name) {
    modelFault_.reset();
    modelDiagnostics_.allowRepeats();
    if (std::shared_ptr<const Model> found = models_.find(name)) {
        return found;
    }
    throw modelFault_ ? Error(*modelFault_) : Error(fmt::format("the model {} has errors", name));
}

// Calls `on_quit`. The world started before this service and so is notified after it: its behaviours still exist.
void Scripts::beforeDeparture(const Departure& leaving) {
    if (!leaving.isReload && leaving.services.contains(std::string(World::kName))) {
        run([this] { session().attr("announce_quit")(); });
    }
}

void Scripts::visitState(StateVisitor& visitor) const {
    const PythonLock lock;
    visitor.field("random", session().attr("random_state")().cast<std::int64_t>());
}

} // namespace weft::script
