// A whole game inside your own program or test: the built-in services, the game's plugins and a host with no window.
// It runs as `weft run --headless` does, so the same input gives the same hash. It holds no global, and its player's
// store is empty and in memory, so a process can have any number. Each belongs to one thread at a time.
#pragma once

#include <weft/host/host.hpp>
#include <weft/input/input.hpp>
#include <weft/world/world.hpp>

namespace weft {

/// A game that has started, and that steps when it is told to.
class HeadlessGame {
public:
    /// Registers the program's own services, behaviours and the like, as the body of a WEFT_PLUGIN does.
    using Entry = std::function<void(Registry&)>;

    /// Opens the game at or above a folder and starts it. Throws, with the first fault, if it cannot start.
    /// It is a template so that `HeadlessGame({.folder = ...})` can mean only the options.
    template <std::convertible_to<std::string> Text>
    explicit HeadlessGame(const Text& folder, const Entry& entry = {})
        : HeadlessGame(GameOptions{.folder = folder}, entry) {}
    /// Starts a game with settings, a player's folder, a sink for diagnostics or a trace.
    explicit HeadlessGame(const GameOptions& options, const Entry& entry = {}, const HostOptions& hostOptions = {});

    /// Runs steps, and fewer if the game quits. Returns the status given to `quit`, or 0.
    int step(std::uint64_t count = 1) { return host_.run(count); }

    /// Holds a key or button, such as `KEY_UP`, from the next step on. Throws, with a suggestion, for an unknown name.
    void press(std::string_view control, int pad = 1);
    /// Releases a key or button in the next step.
    void release(std::string_view control, int pad = 1);
    /// Queues device events in the text of `weft run --input`, whose step 0 is the next one. Throws for a faulty line.
    void play(std::string_view script);

    /// The entity with this name. Throws, with a suggestion, if there is none.
    [[nodiscard]] Entity entity(std::string_view name) const;
    /// A property of the entity with this name. Throws if there is none, or its value does not fit a T.
    template <class T>
    [[nodiscard]] T get(std::string_view name, std::string_view property) const {
        return std::get<T>(valueAs(kTypeOf<T>, name, property));
    }
    /// Every diagnostic so far, a line each.
    [[nodiscard]] std::string faults() const { return host_.context().diagnostics().text(); }

    /// The running service of type T. Throws if there is none.
    template <std::derived_from<Service> T>
    [[nodiscard]] T& service() const {
        return host_.service<T>();
    }
    /// The entities.
    [[nodiscard]] World& world() const { return service<World>(); }
    /// The host: its hash, its state as JSON, and through its context the bus and the number of the step.
    [[nodiscard]] Host& host() { return host_; }

private:
    [[nodiscard]] Value valueAs(ValueType type, std::string_view name, std::string_view property) const;

    Game game_;
    Host host_;
};

} // namespace weft
