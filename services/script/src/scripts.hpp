// The scripts of one host. Hosts share the interpreter and take turns with it: during a host's turn its modules are
// the ones that `import` finds, and `weft` acts on its game. No exception of a script comes out of a turn.
#pragma once

#include "column_cache.hpp"
#include "lent_views.hpp"
#include "script_file.hpp"
#include "step_prefetcher.hpp"
#include "watchdog.hpp"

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

    /// The host whose turn it is on this thread. The first throws if there is none.
    [[nodiscard]] static Scripts& running();
    [[nodiscard]] static Scripts* runningOrNull() { return current; }

    /// Calls `body` during a turn.
    template <class Body>
    void run(const Body& body) {
        runInTurn(std::cref(body));
    }
    /// Starts a turn that lasts until the Think phase's entities are done, since one costs more than a short handler.
    void holdTurn() {
        if (!heldTurn_) [[unlikely]] {
            heldTurn_.emplace(*this);
        } else if (hostWithModules != serial) [[unlikely]] {
            // A C++ behaviour has stepped another host.
            installModules();
        }
    }

    /// Ends an owner of the runtime, if there is one. It reports a failure, so that destructors can call it.
    void close(const Held& owner) noexcept;

    /// The runtime's Session.
    [[nodiscard]] py::handle session() const { return *session_; }
    /// The runtime's Owner for which script code is running, or None.
    [[nodiscard]] py::object owner() const { return py::reinterpret_borrow<py::object>(owner_); }
    /// Sets that, and gives the last. The caller keeps it alive.
    PyObject* swapOwner(PyObject* owner) { return std::exchange(owner_, owner); }

    /// Keeps a registration until `release` or the end, so that none depends on when Python frees an object.
    [[nodiscard]] std::uint64_t keep(Registration registration);
    void release(std::uint64_t registration) { kept_.extract(registration); }
    /// The same, as a `weft.Handle` of the present owner.
    [[nodiscard]] py::object adopt(Registration registration);

    /// Throws, and reports nothing, if there is no such model.
    [[nodiscard]] std::shared_ptr<const Model> model(const std::string& name);

    void visitState(StateVisitor& visitor) const override;
    void beforeDeparture(const Departure& leaving) override;

    Context& context;
    World& world;
    Assets& assets;
    /// Unique in the process.
    const std::uint64_t serial;
    /// The run's, which a later change of the setting leaves as it is.
    const double stepRate;
    ColumnCache columns;
    LentViews lentViews;
    StepPrefetcher prefetcher;
    /// Rises whenever a behaviour's step handler may have changed.
    std::uint64_t handlerRevision = 1;
    /// What scripts have drawn in this step.
    std::vector<std::function<void(Canvas&)>> drawings;

private:
    class Turn {
    public:
        explicit Turn(Scripts& host);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        std::scoped_lock<std::recursive_mutex> exclusive_;
        PythonLock lock_;
        Scripts& host_;
        Scripts* outer_;
    };

    void runInTurn(const std::function<void()>& body);
    void installModules();
    void addSystems();
    void refresh();

    static inline thread_local Scripts* current = nullptr;
    /// The serial of the host whose modules `import` finds. Only a turn may use it.
    static inline std::uint64_t hostWithModules = 0;

    Game& game_;
    Watchdog watchdog_;
    Held session_;
    PyObject* owner_ = Py_None;
    std::optional<Turn> heldTurn_;
    /// By file.
    std::map<std::string, Asset<ScriptFile>> files_;
    bool isRefreshDue_ = false;
    std::optional<Diagnostic> modelFault_;
    Diagnostics modelDiagnostics_;
    ModelLibrary models_;
    std::map<std::uint64_t, Registration> kept_;
    std::uint64_t keptCount_ = 0;
    std::vector<Registration> registrations_;
};

/// A service of a host. Throws if it is not running.
template <class T>
T& serviceOf(const Context& context) {
    return static_cast<T&>(*context.services({std::string(T::kName)}, "a script").front());
}

/// The same, of the host whose turn it is.
template <class T>
T& runningService() {
    return serviceOf<T>(Scripts::running().context);
}

} // namespace weft::script
