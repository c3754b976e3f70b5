// Decides whether the game or the inspector gets each event. Whoever got a press gets its release, and a key that the
// game holds when the inspector takes the keyboard is released, and stays so until it is pressed again.
#pragma once

#include <weft/input/device_event.hpp>

#include <deque>
#include <limits>
#include <optional>
#include <vector>

namespace weft::inspector {

/// Which devices the inspector captures in this frame.
struct InputCapture {
    bool hasKeyboard = false;
    /// Whether the inspector captures the mouse wherever the pointer is.
    bool hasMouse = false;
    /// The panel's left edge, in pixels. Right of it the mouse is captured, unless a drag began in the game.
    float panelLeft = std::numeric_limits<float>::infinity();
    /// Keys, by meaning or by place, that the inspector captures even while the game has the keyboard.
    std::vector<Control> hotkeys;
};

/// One frame's events, by who gets them.
struct RoutedEvents {
    std::vector<DeviceEvent> game;
    /// The GUI also gets every move of the pointer, and every change of Ctrl and Shift.
    std::vector<DeviceEvent> gui;
    std::optional<Control> hotkey;
};

class InputRouter {
public:
    /// Routes the queued events and then `events`. Dear ImGui sees only a frame's last state, and the capture follows
    /// from what it saw, so each press and release for the GUI gets a frame to itself, and later events are queued.
    [[nodiscard]] RoutedEvents route(std::vector<DeviceEvent> events, const InputCapture& capture);

private:
    /// Who got a press. `None` is for a control that is up, and `Discarded` for a press that nobody got.
    enum class Owner : std::uint8_t { None, Game, Gui, Hotkey, Discarded };

    [[nodiscard]] bool isHeldBy(Owner owner) const;
    [[nodiscard]] bool hasMouse(const InputCapture& capture) const;
    [[nodiscard]] Owner ownerOf(const DeviceEvent& event, const InputCapture& capture) const;
    [[nodiscard]] Owner ownerOfPress(const DeviceEvent& press, const InputCapture& capture) const;
    void takeFromGame(const InputCapture& capture, RoutedEvents& routed);
    void deliver(const DeviceEvent& event, Owner owner, const InputCapture& capture, RoutedEvents& routed);

    std::deque<DeviceEvent> queued_;
    /// Who got the press of each control that is down.
    std::array<Owner, kControlNames.size()> owners_{};
    Vec2 pointer_{0};
};

} // namespace weft::inspector
