// The logic of input: a function from device events to messages, with no device, clock or host. Each event is applied
// by itself, so a press and release in one step are still one activation and one deactivation. Every activation gets
// exactly one deactivation, every KeyDown one KeyUp, and no value is longer than 1. A step's cost follows its events
// and not the size of the maps, and it allocates nothing unless maps, players or the layout changed, or it holds a long
// typed text.
#pragma once

#include <weft/input/action_map.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/input/messages.hpp>

#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace weft {

/// Any message of an ActionMapper.
using InputMessage = std::variant<KeyDown, KeyUp, PointerMoved, WheelTurned, TextTyped, FocusChanged, PadChanged,
                                  PlayerJoined, ControlCaptured, ActionMessage, BindingsChanged>;

/// An event as the last step left it, whatever its `Flags`.
struct ActionState {
    bool pressed = false;
    /// Whether it became active during the last step. It may have been released again.
    bool justPressed = false;
    /// Whether it was released during the last step.
    bool justReleased = false;
    /// A vector, or a magnitude in x.
    Vec2 value{0};
};

/// A control on one device.
struct DeviceControl {
    Control control;
    /// kKeyboardAndMouse, or a pad's number.
    int device = kKeyboardAndMouse;
};

/// Knows what is held, and which events of the active maps that makes active. Changes of maps and players take effect
/// at the start of the next step. A number that is no player's or device's is refused with an Error.
class ActionMapper {
public:
    /// The rate turns `Hold` and `TapTime` into steps.
    explicit ActionMapper(double stepsPerSecond = 60);
    ActionMapper(const ActionMapper&) = delete;
    ActionMapper& operator=(const ActionMapper&) = delete;
    ~ActionMapper();

    /// Activates a map on a player's devices, and returns a number for it.
    std::uint64_t activate(ActionMap map, int player = 0);
    /// Deactivates a map, which releases its events.
    void deactivate(std::uint64_t map);
    /// Gives an active map new content. An event that is active in both stays so, with no message.
    void replace(std::uint64_t map, ActionMap content);
    /// Names the cause of the changes that follow in this step: it must be pressed again to act anywhere new. With none
    /// named, the cause is whatever was pressed, or activated an event, in the last step.
    void setCause(std::optional<DeviceControl> cause);

    /// Gives a device to a player. Players may share one.
    void assign(int player, int device);
    /// Takes all of a player's devices, which releases that player's events.
    void leave(int player);
    /// A player's devices, in ascending order.
    [[nodiscard]] std::vector<int> devicesOf(int player) const;
    /// From now on, a press on a device that nobody has gives it to the first of this many players who has none.
    void allowJoining(int players);

    /// Hides new presses on a player's devices until one of them is complete, which gives a ControlCaptured.
    void startCapture(int player = 0);
    /// Ends a capture with no message.
    void cancelCapture();
    /// Whether a capture is waiting for its press.
    [[nodiscard]] bool isCapturing() const;

    /// Applies one step's events, and returns its messages in order. They last until the next call.
    std::span<const InputMessage> step(std::span<const DeviceEvent> events);

    /// An event of one player, or of any if that is 0. Throws, with a suggestion, if no map has ever had the event.
    [[nodiscard]] ActionState state(std::string_view event, int player = 0) const;
    /// A control's value as raw handlers see it; on the given pad, or the furthest from rest if that is 0.
    [[nodiscard]] float value(Control control, int pad = 0) const;
    /// Where the pointer is, in view units from the lower left corner.
    [[nodiscard]] Vec2 pointer() const;
    /// What was typed in the last step.
    [[nodiscard]] std::string_view typed() const;
    /// The keyboard's layout, which follows the Layout events.
    [[nodiscard]] const KeyboardLayout& layout() const;
    /// Shows what is held, active and being timed, the players' devices, the layout and the pointer.
    void visitState(StateVisitor& visitor) const;

private:
    /// Keeps the mapper's private headers out of input.hpp, which nearly every game's source includes.
    class Devices;
    std::unique_ptr<Devices> devices_;
};

} // namespace weft
