#pragma once

#include <weft/config/config.hpp>
#include <weft/core/random.hpp>
#include <weft/core/workers.hpp>
#include <weft/host/player_store.hpp>
#include <weft/host/registry.hpp>
#include <weft/host/system.hpp>
#include <weft/host/tool_access.hpp>
#include <weft/messaging/bus.hpp>
#include <weft/text/json_writer.hpp>

namespace weft {

/// What the host offers one service. It lives as long as that service. What only tools call is in ToolAccess.
class Context : public ToolAccess {
public:
    /// Only the host makes these.
    Context(detail::Runtime& runtime, std::string name);
    ~Context();

    /// The service's name.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// The game's folder.
    [[nodiscard]] const std::string& folder() const;
    /// The message bus.
    [[nodiscard]] Bus& bus() const;
    /// The settings. `config().set` changes one for this run.
    [[nodiscard]] Config& config() const;
    /// Where faults in data go.
    [[nodiscard]] Diagnostics& diagnostics() const;
    /// What the plugins have registered.
    [[nodiscard]] const Registry& registry() const;
    /// The player's files.
    [[nodiscard]] PlayerStore& store() const;
    /// The threads for parallel loops.
    [[nodiscard]] Workers& workers() const;

    /// Runs a system until the service stops. One that is added during its own phase starts in the next step.
    void addSystem(System system);
    /// Adds a system with the service's name and no constraint on its order.
    void addSystem(Phase phase, std::function<void()> run);

    /// The step that is running or, between steps, the next one. The first is 0.
    [[nodiscard]] std::uint64_t step() const;
    /// The length of a step.
    [[nodiscard]] float stepSeconds() const;
    /// In Draw, how far the frame lies between the last two steps, from 0 to 1.
    [[nodiscard]] float frameFraction() const;
    /// Whether the run has no window. Simulation code must not depend on it.
    [[nodiscard]] bool isHeadless() const;
    /// The stream that the run's seed gives this owner. The same owner gets the same numbers again, so keep the stream.
    [[nodiscard]] Random random(std::string_view owner) const;

    /// Whether the game is paused. Steps, input and the bus go on; entities stop unless they have `RunsWhilePaused`.
    [[nodiscard]] bool isPaused() const;
    /// Pauses or resumes, at once.
    void setPaused(bool paused);
    /// Ends the run after this step, with an exit status. The first call counts.
    void quit(int status = 0);

    /// Changes a setting now, and keeps it in the player's own file for later runs.
    void saveSetting(const std::string& name, const std::string& value) const;

    /// Whether trace records are wanted.
    [[nodiscard]] bool isTracing() const;
    /// Writes the record `{"step", "type", ...}` with the fields that `show(visitor)` shows, if records are wanted.
    template <class Show>
    void trace(std::string_view type, const Show& show) const {
        if (isTracing()) {
            writeTrace(type, std::cref(show));
        }
    }

    /// Whether plugins are being reloaded. A service or behaviour that starts now finds what its predecessor left.
    [[nodiscard]] bool isReloading() const;

    /// Whether the service with this name has started and not yet stopped.
    [[nodiscard]] bool isRunning(const std::string& service) const;
    /// The running services with these names, for a Factory. Throws, naming `user`, if one is not running.
    [[nodiscard]] std::vector<Service*> services(const std::vector<std::string>& names, std::string_view user) const;

private:
    void writeTrace(std::string_view type, const ShowFields& show) const;

    std::string name_;
};

} // namespace weft
