// Input as a service. Device events come from a window, a script or a test; in the Input phase they become the raw and
// action messages of messages.hpp. Maps follow their files and the player's saved changes. ActionMapper has the logic.
#pragma once

#include <weft/assets/assets.hpp>
#include <weft/input/action_mapper.hpp>
#include <weft/input/input_script.hpp>
#include <weft/input/rebinding.hpp>

#include <deque>

namespace weft {

namespace detail {
class GameMaps;
}

/// Keeps an action map active for as long as it lives.
using ActiveMap = Registration;

/// How to activate a map.
struct ActionMapOptions {
    /// Whose devices it listens to; 0 is everybody's.
    int player = 0;
    /// In place of the file's `Priority`.
    std::optional<int> priority;
    /// In place of the file's `Consume`.
    std::optional<Consume> consume;
};

/// A map in the stack.
struct StackedActionMap {
    std::string name;
    /// Whose devices it listens to; 0 is everybody's.
    int player = 0;
    /// The map with the player's bindings, and with the `Priority` and `Consume` that it was activated with.
    ActionMap map;
};

/// The game's input. Where a function takes a player, 0 is any.
class Input final : public Service {
public:
    static constexpr std::string_view kName = "Input";

    /// Activates the maps in `[Input] Maps`, and those in `[Input] PlayerMaps` for each of `[Input] Players`.
    Input(Context& context, Assets& assets);

    /// Activates an action map from the next step on. A second call for a player shares the first. Throws on a fault.
    ActiveMap activate(const std::string& urn, const ActionMapOptions& options = {}, const Location& where = {});
    /// The active maps, the top one first.
    [[nodiscard]] std::vector<StackedActionMap> stack() const;
    /// The channel on which an event of an active map is posted. Throws, with a suggestion, if there is no such event.
    [[nodiscard]] Channel category(std::string_view event) const;
    /// What to show the player for an event: the label that its first binding has in the keyboard's layout, such as
    /// `N`; empty if it has none.
    [[nodiscard]] std::string prompt(std::string_view event, int player = 0) const;
    /// Like `prompt`, for the event's first binding on a device, such as that of an ActionMessage.
    [[nodiscard]] std::string promptOn(int device, std::string_view event, int player = 0) const;
    /// The keyboard's layout, which has the labels of keys. It is the US one until the first step.
    [[nodiscard]] const KeyboardLayout& layout() const { return mapper_.layout(); }

    /// Whether an event is active. Throws, with a suggestion, if no map has ever had it.
    [[nodiscard]] bool pressed(std::string_view event, int player = 0) const {
        return mapper_.state(event, player).pressed;
    }
    /// Whether an event became active in this step.
    [[nodiscard]] bool justPressed(std::string_view event, int player = 0) const {
        return mapper_.state(event, player).justPressed;
    }
    /// Whether an event was released in this step.
    [[nodiscard]] bool justReleased(std::string_view event, int player = 0) const {
        return mapper_.state(event, player).justReleased;
    }
    /// An event's vector, or its magnitude in x.
    [[nodiscard]] Vec2 value(std::string_view event, int player = 0) const {
        return mapper_.state(event, player).value;
    }
    /// Whether a key or button is down, and no map consumes it. Pad 0 is any.
    [[nodiscard]] bool isDown(Control control, int pad = 0) const { return mapper_.value(control, pad) != 0; }
    /// An axis as its device gives it, or 0 if a map consumes it.
    [[nodiscard]] float axis(Control control, int pad = 0) const { return mapper_.value(control, pad); }
    /// Where the pointer is, in view units from the lower left corner. `Graphics::toWorld` takes it.
    [[nodiscard]] Vec2 pointer() const { return mapper_.pointer(); }
    /// What was typed in this step, in UTF-8.
    [[nodiscard]] std::string_view typed() const { return mapper_.typed(); }

    /// Gives a player a device: kKeyboardAndMouse, or a pad's number. Players may share one.
    void assign(int player, int device) { mapper_.assign(player, device); }
    /// Takes all of a player's devices.
    void leave(int player) { mapper_.leave(player); }
    /// A player's devices.
    [[nodiscard]] std::vector<int> devicesOf(int player) const { return mapper_.devicesOf(player); }
    /// Lets a press on a device that nobody has add a player, up to this many, with a PlayerJoined; 0 stops that.
    void allowJoining(int players) { mapper_.allowJoining(players); }

    /// Takes a player's next press, which acts nowhere, and posts it as a ControlCaptured.
    void startCapture(int player = 0) { mapper_.startCapture(player); }
    /// Ends a capture with no message.
    void cancelCapture() { mapper_.cancelCapture(); }
    /// Whether a capture is waiting for its press.
    [[nodiscard]] bool isCapturing() const { return mapper_.isCapturing(); }
    /// A player's bindings of a map, active or not. Each edit is saved, and acts from the next step on.
    [[nodiscard]] Rebinding& rebinding(const std::string& urn, int player = 0, const Location& where = {});

    /// Queues an event for the next Input phase. Throws if no device could have sent it.
    void push(DeviceEvent event);
    /// Queues each event for its step.
    void play(const std::vector<TimedEvent>& script);
    /// Whether a script has events left. A window holds back the real devices until it has none.
    [[nodiscard]] bool isPlaying() const { return !script_.empty(); }
    /// Shows each step's events to `tap` before they act. A recorder reads them, and a replay replaces them.
    void setTap(std::function<void(std::vector<DeviceEvent>&)> tap) { tap_ = std::move(tap); }

    void visitState(StateVisitor& visitor) const override { mapper_.visitState(visitor); }

private:
    void update();
    void post(const ActionMessage& action);
    void subscribeToCauses();

    Context& context_;
    /// Shared, so that an ActiveMap may outlive the service.
    std::shared_ptr<detail::GameMaps> maps_;
    ActionMapper& mapper_;
    std::vector<DeviceEvent> pending_;
    std::deque<TimedEvent> script_;
    std::function<void(std::vector<DeviceEvent>&)> tap_;
    std::vector<Registration> registrations_;
};

/// The entry of the built-in plugin.
void registerInput(Registry& registry);

} // namespace weft
