// The scripts of one host. All hosts share one interpreter, and a HostScope gives it to one of them: inside the scope,
// `import` finds that host's modules and `weft` acts on its game. No exception of a script leaves a scope.
#pragma once

#include "column_cache.hpp"
#include "script_file.hpp"
#include "step_prefetcher.hpp"
#include "watchdog.hpp"
#include "writable_views.hpp"

#include <weft/host/game.hpp>
#include <weft/world/model_library.hpp>

#include <mutex>

namespace weft {
class Canvas;
}

namespace weft::script {

class Scripts final : public Service {
public:
    static constexpr std::string_view kName = "Scripts";

    Scripts(Context& hostContext, Game& game);
    ~Scripts() override;

    /// The host whose scope is open on this thread. If there is none, `running` throws and `runningOrNull` gives null.
    [[nodiscard]] static Scripts& running();
    [[nodiscard]] static Scripts* runningOrNull() { return current; }

    /// Calls `body` inside a HostScope.
    template <class Body>
    void run(const Body& body) {
        runInScope(std::cref(body));
    }
    /// Opens a HostScope that stays open until the entities' Think phase is over, since opening one costs more than a
    /// short handler.
    void holdScope() {
        if (!heldScope_) [[unlikely]] {
            heldScope_.emplace(*this);
        } else if (hostWithModules != serial) [[unlikely]] {
            // A C++ behaviour has stepped another host.
            installModules();
        }
    }

    /// Calls `close` on a Python Owner or Session, unless `owner` is empty. A failure is reported and not thrown, so
    /// that destructors can call this.
    void close(const ObjectRef& owner) noexcept;

    /// The runtime's Session.
    [[nodiscard]] py::handle session() const { return *session_; }
    /// The runtime's Owner for which script code is running, or None.
    [[nodiscard]] py::object owner() const { return py::reinterpret_borrow<py::object>(owner_); }
    /// Sets the current owner, and gives the previous one. The caller keeps the new one alive.
    PyObject* swapOwner(PyObject* owner) { return std::exchange(owner_, owner); }

    /// Keeps a registration until `release` or the end, so that none depends on when Python frees an object.
    [[nodiscard]] std::uint64_t keep(Registration registration);
    void release(std::uint64_t registration) { kept_.extract(registration); }
    /// Keeps a registration, and wraps it in a `weft.Handle` of the current owner.
    [[nodiscard]] py::object adopt(Registration registration);

    /// Finds a model. If that fails, it throws the fault and does not report it.
    [[nodiscard]] std::shared_ptr<const Model> model(const std::string& name);

    void visitState(StateVisitor& visitor) const override;
    void beforeDeparture(const Departure& leaving) override;

    Context& context;
    World& world;
    Assets& assets;
    /// A number that no other host of the process has.
    const std::uint64_t serial;
    /// Steps a second, as the run started. A later change of the setting has no effect.
    const double stepRate;
    ColumnCache columns;
    WritableViews writableViews;
    StepPrefetcher prefetcher;
    /// Rises whenever a behaviour's step handler may have changed.
    std::uint64_t handlerRevision = 1;
    /// What scripts have drawn in this step.
    std::vector<std::function<void(Canvas&)>> drawings;

private:
    class HostScope {
    public:
        explicit HostScope(Scripts& host);
        HostScope(const HostScope&) = delete;
        HostScope& operator=(const HostScope&) = delete;
        ~HostScope();

    private:
        std::scoped_lock<std::recursive_mutex> exclusive_;
        PythonLock lock_;
        Scripts& host_;
        Scripts* outer_;
    };

    void runInScope(const std::function<void()>& body);
    void installModules();
    void addSystems();
    void refresh();

    /// Global, since Python calls into `weft` with no context but its thread.
    static inline thread_local Scripts* current = nullptr;
    /// The serial of the host whose modules are in the process's `sys.modules`. Use it only inside a HostScope.
    static inline std::uint64_t hostWithModules = 0;

    Game& game_;
    Watchdog watchdog_;
    ObjectRef session_;
    PyObject* owner_ = Py_None;
    std::optional<HostScope> heldScope_;
    /// Handles to the scripts, by file, which keep them loaded and reloading.
    std::map<std::string, Asset<ScriptFile>> files_;
    bool isRefreshDue_ = false;
    std::optional<Diagnostic> modelFault_;
    Diagnostics modelDiagnostics_;
    ModelLibrary models_;
    std::map<std::uint64_t, Registration> kept_;
    std::uint64_t keptCount_ = 0;
    std::vector<Registration> registrations_;
};

/// The context of the host whose scope is open.
inline Context& runningContext() {
    return Scripts::running().context;
}

/// A service of a host. Throws if it is not running.
template <class T>
T& serviceOf(const Context& context) {
    return static_cast<T&>(*context.services({std::string(T::kName)}, "a script").front());
}

/// A service of the host whose scope is open.
template <class T>
T& runningService() {
    if constexpr (std::same_as<T, World>) {
        return Scripts::running().world;
    } else {
        return serviceOf<T>(Scripts::running().context);
    }
}

/// Wraps a method of a service, for pybind11, in a function that calls it on the running host's service.
template <class T, class Result, class... Arguments>
auto onService(Result (T::*method)(Arguments...)) {
    return [method](Arguments... arguments) { return (runningService<T>().*method)(arguments...); };
}
template <class T, class Result, class... Arguments>
auto onService(Result (T::*method)(Arguments...) const) {
    return [method](Arguments... arguments) { return (runningService<T>().*method)(arguments...); };
}

} // namespace weft::script
