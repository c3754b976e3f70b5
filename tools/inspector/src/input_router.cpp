#include "input_router.hpp"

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

std::optional<Control> hotkeyOf(const DeviceEvent& press, const InputCapture& capture) {
    const auto found = std::ranges::find_if(
        capture.hotkeys, [&press](Control key) { return key == press.control || key == press.place; });
    return found != capture.hotkeys.end() ? std::optional(*found) : std::nullopt;
}

} // namespace

bool InputRouter::isHeldBy(Owner owner) const {
    for (std::size_t index = 0; index < owners_.size(); ++index) {
        if (owners_[index] == owner && isOnMouse(Control::at(index))) {
            return true;
        }
    }
    return false;
}

bool InputRouter::hasMouse(const InputCapture& capture) const {
    return capture.hasMouse || isHeldBy(Owner::Gui) || (pointer_.x >= capture.panelLeft && !isHeldBy(Owner::Game));
}

InputRouter::Owner InputRouter::ownerOfPress(const DeviceEvent& press, const InputCapture& capture) const {
    const Control control = press.control;
    if (isOnMouse(control)) {
        return hasMouse(capture) ? Owner::Gui : Owner::Game;
    }
    if (hotkeyOf(press, capture)) {
        return Owner::Hotkey;
    }
    if (!capture.hasKeyboard) {
        return Owner::Game;
    }
    // A letter that is typed comes as text too, and so needs no frame of its own.
    const bool isShortcut = !isAmong(control, kModifierKeys) && (owners_[kModifierKeys[0].index()] != Owner::None ||
                                                                 owners_[kModifierKeys[1].index()] != Owner::None);
    return isShortcut || isAmong(control, kEditingKeys) ? Owner::Gui : Owner::Discarded;
}

InputRouter::Owner InputRouter::ownerOf(const DeviceEvent& event, const InputCapture& capture) const {
    if (event.type == Type::Move || event.type == Type::Wheel) {
        return hasMouse(capture) ? Owner::Gui : Owner::Game;
    }
    if (event.type != Type::Change) {
        return event.type == Type::Text && capture.hasKeyboard ? Owner::Gui : Owner::Game;
    }
    const Owner held = owners_[event.control.index()];
    if (held == Owner::None) {
        return event.value != 0 ? ownerOfPress(event, capture) : Owner::Game;
    }
    // Repeats of a held key go only to the game.
    return held == Owner::Game || (held == Owner::Gui && event.value == 0) ? held : Owner::Discarded;
}

void InputRouter::takeFromGame(const InputCapture& capture, RoutedEvents& routed) {
    for (std::size_t index = 0; index < owners_.size(); ++index) {
        const Control control = Control::at(index);
        if (owners_[index] == Owner::Game && (isOnMouse(control) ? capture.hasMouse : capture.hasKeyboard)) {
            owners_[index] = Owner::Discarded;
            routed.game.push_back(DeviceEvent::up(control));
        }
    }
}

void InputRouter::deliver(const DeviceEvent& event, Owner owner, const InputCapture& capture, RoutedEvents& routed) {
    const bool isChange = event.type == Type::Change;
    if (owner == Owner::Game) {
        routed.game.push_back(event);
    } else if (owner == Owner::Hotkey) {
        routed.hotkey = hotkeyOf(event, capture);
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

RoutedEvents InputRouter::route(std::vector<DeviceEvent> events, const InputCapture& capture) {
    std::ranges::move(events, std::back_inserter(queued_));
    RoutedEvents routed;
    takeFromGame(capture, routed);
    for (bool isLast = false; !isLast && !queued_.empty(); queued_.pop_front()) {
        const DeviceEvent& event = queued_.front();
        pointer_ = event.type == Type::Move ? event.position : pointer_;
        const Owner owner = ownerOf(event, capture);
        isLast = event.type == Type::Change && (owner == Owner::Gui || owner == Owner::Hotkey);
        if (isLast && !routed.gui.empty()) {
            break;
        }
        deliver(event, owner, capture, routed);
    }
    return routed;
}

} // namespace weft::inspector
