// The host runs a Game: it starts services in dependency order, steps them at a fixed rate and stops them in reverse.
// It holds no global, so several can live in one process. It knows no service; the built-in ones are plugins too.
#pragma once

#include <weft/host/context.hpp>
#include <weft/host/game.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace weft {

struct RunHooks;

/// How to run a game.
struct HostOptions {
    /// Whether `run` steps as fast as it can and draws no frames.
    bool isHeadless = true;
    /// Receives each trace record, as one line of JSON.
    std::function<void(std::string_view)> trace;
};

/// The hash of one service's state, or of the host's own, which is named `Host`.
struct StatePart {
    std::string name;
    std::uint64_t hash = 0;
};

/// Runs one game.
class Host {
public:
    /// The game must outlive the host. Nothing runs until `start`.
    explicit Host(Game& game, HostOptions options = {});
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    /// Stops every service.
    ~Host();

    /// Starts each registered service that is not running. Throws if the settings have errors, a dependency is missing
    /// or circular, or a service fails to start; what this call had started is then stopped again.
    void start();
    /// Stops every service, the last to start first.
    void stop();
    /// Between steps, stops a plugin's services and those that need them, drops all that it registered or queued, and
    /// then closes its library.
    void unloadPlugin(const std::string& name);
    /// Between steps, loads plugins' files again and restarts their services and those that need them, all or none.
    /// Says whether it did. If not, one error has been reported and the old code runs. Throws if that cannot restart.
    bool reloadPlugins(const std::vector<std::string>& names);

    /// Between steps, applies an edit now and delivers what it posts. One that is refused gives a warning.
    void applyEdit(const Edit& edit);
    /// Replaces the hooks through which one program follows the run. See `weft/host/run_hooks.hpp`.
    void setHooks(RunHooks hooks);

    /// Runs one step. An exception from a service comes out as an Error that names the system and the step.
    void step();
    /// Runs until the game quits, the user interrupts or `steps` more have run. Gives `quit`'s status, or 0.
    int run(std::optional<std::uint64_t> steps = std::nullopt);

    /// The running service of type T. Throws if there is none.
    template <std::derived_from<Service> T>
    [[nodiscard]] T& service() const {
        return static_cast<T&>(*context().services({std::string(T::kName)}, "the program").front());
    }
    /// A context for the program that holds the host: its bus, step count, pause and so on.
    [[nodiscard]] Context& context() const;

    /// The hash of every service's state. It costs nothing until it is asked for.
    [[nodiscard]] std::uint64_t stateHash() const;
    /// The parts of `stateHash`, besides the step: the host's, and then that of each service with state, by name.
    [[nodiscard]] std::vector<StatePart> stateParts() const;
    /// Shows the state of one of `stateParts`. Throws if there is no such service.
    void visitState(const std::string& part, StateVisitor& visitor) const;
    /// The step, the hash and every service's state, as one line of JSON.
    [[nodiscard]] std::string stateJson() const;

private:
    class Reload;

    void startServices();
    void requireIdle(std::string_view action) const;
    void runPhases();
    void applyQueuedEdits();
    void reloadChangedPlugins();

    /// Shared with each Context. It keeps the schedule, the services and the plugin watcher out of this header.
    std::unique_ptr<detail::Runtime> runtime_;
    std::unique_ptr<Context> context_;
};

} // namespace weft
