// Decides whether the game or the inspector gets each event. Whoever got a press gets its release, and a key that the
// game holds when the inspector takes the keyboard is released, and stays so until it is pressed again.
#pragma once

#include <weft/input/device_event.hpp>

#include <deque>
#include <limits>
#include <optional>
#include <vector>

namespace weft::inspector {

/// What the inspector wants at the moment.
struct Claims {
    bool hasKeyboard = false;
    /// Whether it has the mouse wherever that is.
    bool hasMouse = false;
    /// It also has the mouse from this pixel to the right, unless the game is in the middle of a drag.
    float panelLeft = std::numeric_limits<float>::infinity();
    /// Keys, by meaning or by place, that are its own even while the game has the keyboard.
    std::vector<Control> hotkeys;
};

/// One frame's events.
struct Routed {
    std::vector<DeviceEvent> game;
    /// It also has every move of the pointer, and every change of Ctrl and Shift.
    std::vector<DeviceEvent> gui;
    std::optional<Control> hotkey;
};

class InputGate {
public:
    /// Routes what waits and then `events`. Dear ImGui sees only a frame's last state, and the claims follow from what
    /// it saw, so each of its presses and releases gets a frame to itself and later events wait.
    [[nodiscard]] Routed route(std::vector<DeviceEvent> events, const Claims& claims);

private:
    enum class Owner : std::uint8_t { None, Game, Gui, Hotkey, Nobody };

    [[nodiscard]] bool isHeldBy(Owner owner) const;
    [[nodiscard]] bool hasMouse(const Claims& claims) const;
    [[nodiscard]] Owner ownerOf(const DeviceEvent& event, const Claims& claims) const;
    [[nodiscard]] Owner ownerOfPress(const DeviceEvent& press, const Claims& claims) const;
    void takeFromGame(const Claims& claims, Routed& routed);
    void deliver(const DeviceEvent& event, Owner owner, const Claims& claims, Routed& routed);

    std::deque<DeviceEvent> waiting_;
    /// Who got the press of each control that is down.
    std::array<Owner, kControlNames.size()> owners_{};
    Vec2 pointer_{0};
};

} // namespace weft::inspector
