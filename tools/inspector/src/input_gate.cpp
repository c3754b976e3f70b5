#include "input_gate.hpp"

#include <algorithm>

namespace weft::inspector {
namespace {

using Type = DeviceEvent::Type;

constexpr std::array kModifierKeys{Control("KEY_LCONTROL"), Control("KEY_RCONTROL"), Control("KEY_LSHIFT"),
                                   Control("KEY_RSHIFT")};
constexpr std::array kEditingKeys{Control("KEY_TAB"),       Control("KEY_LEFT"),   Control("KEY_RIGHT"),
                                  Control("KEY_UP"),        Control("KEY_DOWN"),   Control("KEY_HOME"),
                                  Control("KEY_END"),       Control("KEY_DELETE"), Control("KEY_RETURN"),
                                  Control("KEY_BACKSPACE"), Control("KEY_ESCAPE")};

bool isAmong(Control control, const auto& controls) {
    return std::ranges::find(controls, control) != controls.end();
}

bool isOnMouse(Control control) {
    return control.name().starts_with("MOUSE_");
}

std::optional<Control> hotkeyOf(const DeviceEvent& press, const Claims& claims) {
    const auto found = std::ranges::find_if(
        claims.hotkeys, [&press](Control key) { return key == press.control || key == press.place; });
    return found != claims.hotkeys.end() ? std::optional(*found) : std::nullopt;
}

} // namespace

bool InputGate::isHeldBy(Owner owner) const {
    for (std::size_t index = 0; index < owners_.size(); ++index) {
        if (owners_[index] == owner && isOnMouse(Control::at(index))) {
            return true;
        }
    }
    return false;
}

bool InputGate::hasMouse(const Claims& claims) const {
    return claims.hasMouse || isHeldBy(Owner::Gui) || (pointer_.x >= claims.panelLeft && !isHeldBy(Owner::Game));
}

InputGate::Owner InputGate::ownerOfPress(const DeviceEvent& press, const Claims& claims) const {
    const Control control = press.control;
    if (isOnMouse(control)) {
        return hasMouse(claims) ? Owner::Gui : Owner::Game;
    }
    if (hotkeyOf(press, claims)) {
        return Owner::Hotkey;
    }
    if (!claims.hasKeyboard) {
        return Owner::Game;
    }
    // A letter that is typed comes as text too, and so needs no frame of its own.
    const bool isShortcut = !isAmong(control, kModifierKeys) && (owners_[kModifierKeys[0].index()] != Owner::None ||
                                                                 owners_[kModifierKeys[1].index()] != Owner::None);
    return isShortcut || isAmong(control, kEditingKeys) ? Owner::Gui : Owner::Nobody;
}

InputGate::Owner InputGate::ownerOf(const DeviceEvent& event, const Claims& claims) const {
    if (event.type == Type::Move || event.type == Type::Wheel) {
        return hasMouse(claims) ? Owner::Gui : Owner::Game;
    }
    if (event.type != Type::Change) {
        return event.type == Type::Text && claims.hasKeyboard ? Owner::Gui : Owner::Game;
    }
    const Owner held = owners_[event.control.index()];
    if (held == Owner::None) {
        return event.value != 0 ? ownerOfPress(event, claims) : Owner::Game;
    }
    // Only the game hears a key repeat.
    return held == Owner::Game || (held == Owner::Gui && event.value == 0) ? held : Owner::Nobody;
}

void InputGate::takeFromGame(const Claims& claims, Routed& routed) {
    for (std::size_t index = 0; index < owners_.size(); ++index) {
        const Control control = Control::at(index);
        if (owners_[index] == Owner::Game && (isOnMouse(control) ? claims.hasMouse : claims.hasKeyboard)) {
            owners_[index] = Owner::Nobody;
            routed.game.push_back(DeviceEvent::up(control));
        }
    }
}

void InputGate::deliver(const DeviceEvent& event, Owner owner, const Claims& claims, Routed& routed) {
    const bool isChange = event.type == Type::Change;
    if (owner == Owner::Game) {
        routed.game.push_back(event);
    } else if (owner == Owner::Hotkey) {
        routed.hotkey = hotkeyOf(event, claims);
    }
    if (owner == Owner::Gui || event.type == Type::Move || event.type == Type::Blur ||
        (isChange && isAmong(event.control, kModifierKeys))) {
        routed.gui.push_back(event);
    }
    if (event.type == Type::Blur) {
        owners_.fill(Owner::None);
    } else if (Owner& held = owners_[event.control.index()]; isChange && (event.value == 0 || held == Owner::None)) {
        held = event.value == 0 ? Owner::None : owner;
    }
}

Routed InputGate::route(std::vector<DeviceEvent> events, const Claims& claims) {
    std::ranges::move(events, std::back_inserter(waiting_));
    Routed routed;
    takeFromGame(claims, routed);
    for (bool isLast = false; !isLast && !waiting_.empty(); waiting_.pop_front()) {
        const DeviceEvent& event = waiting_.front();
        pointer_ = event.type == Type::Move ? event.position : pointer_;
        const Owner owner = ownerOf(event, claims);
        isLast = event.type == Type::Change && (owner == Owner::Gui || owner == Owner::Hotkey);
        if (isLast && !routed.gui.empty()) {
            break;
        }
        deliver(event, owner, claims, routed);
    }
    return routed;
}

} // namespace weft::inspector
