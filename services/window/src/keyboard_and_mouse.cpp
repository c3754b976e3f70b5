#include "keyboard_and_mouse.hpp"

#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::window {
namespace {

using Key = sf::Keyboard;

constexpr auto kNamedKeys = std::to_array<std::pair<Key::Key, Control>>({
    {Key::Up, Control("KEY_UP")},
    {Key::Down, Control("KEY_DOWN")},
    {Key::Left, Control("KEY_LEFT")},
    {Key::Right, Control("KEY_RIGHT")},
    {Key::Escape, Control("KEY_ESCAPE")},
    {Key::Space, Control("KEY_SPACE")},
    {Key::Enter, Control("KEY_RETURN")},
    {Key::Tab, Control("KEY_TAB")},
    {Key::Backspace, Control("KEY_BACKSPACE")},
    {Key::Insert, Control("KEY_INSERT")},
    {Key::Delete, Control("KEY_DELETE")},
    {Key::Home, Control("KEY_HOME")},
    {Key::End, Control("KEY_END")},
    {Key::PageUp, Control("KEY_PAGEUP")},
    {Key::PageDown, Control("KEY_PAGEDOWN")},
    {Key::Pause, Control("KEY_PAUSE")},
    {Key::Menu, Control("KEY_MENU")},
    {Key::LShift, Control("KEY_LSHIFT")},
    {Key::RShift, Control("KEY_RSHIFT")},
    {Key::LControl, Control("KEY_LCONTROL")},
    {Key::RControl, Control("KEY_RCONTROL")},
    {Key::LAlt, Control("KEY_LALT")},
    {Key::RAlt, Control("KEY_RALT")},
    {Key::LSystem, Control("KEY_LSUPER")},
    {Key::RSystem, Control("KEY_RSUPER")},
    {Key::Hyphen, Control("KEY_MINUS")},
    {Key::Equal, Control("KEY_EQUALS")},
    {Key::LBracket, Control("KEY_LBRACKET")},
    {Key::RBracket, Control("KEY_RBRACKET")},
    {Key::Semicolon, Control("KEY_SEMICOLON")},
    {Key::Quote, Control("KEY_APOSTROPHE")},
    {Key::Tilde, Control("KEY_GRAVE")},
    {Key::Backslash, Control("KEY_BACKSLASH")},
    {Key::Comma, Control("KEY_COMMA")},
    {Key::Period, Control("KEY_PERIOD")},
    {Key::Slash, Control("KEY_SLASH")},
    {Key::Add, Control("KEY_ADD")},
    {Key::Subtract, Control("KEY_SUBTRACT")},
    {Key::Multiply, Control("KEY_MULTIPLY")},
    {Key::Divide, Control("KEY_DIVIDE")},
});

/// In the order of sf::Mouse::Button.
constexpr std::array kMouseButtons{Control("MOUSE_BUTTON_LEFT"), Control("MOUSE_BUTTON_RIGHT"),
                                   Control("MOUSE_BUTTON_MIDDLE"), Control("MOUSE_BUTTON_X1"),
                                   Control("MOUSE_BUTTON_X2")};

std::optional<Control> controlFor(Key::Key key) {
    if (key >= Key::A && key <= Key::Z) {
        return Control::find(fmt::format("KEY_{:c}", 'A' + (key - Key::A)));
    }
    if (key >= Key::Num0 && key <= Key::Num9) {
        return Control::find(fmt::format("KEY_{}", key - Key::Num0));
    }
    if (key >= Key::Numpad0 && key <= Key::Numpad9) {
        return Control::find(fmt::format("KEY_NUMPAD{}", key - Key::Numpad0));
    }
    if (key >= Key::F1 && key <= Key::F15) {
        return Control::find(fmt::format("KEY_F{}", key - Key::F1 + 1));
    }
    const auto* found = std::ranges::find(kNamedKeys, key, &std::pair<Key::Key, Control>::first);
    return found != kNamedKeys.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<DeviceEvent> change(std::optional<Control> control, bool isDown) {
    if (!control) {
        return std::nullopt;
    }
    return isDown ? DeviceEvent::down(*control) : DeviceEvent::up(*control);
}

/// Backspace, Return and their like are keys, and not text.
std::optional<DeviceEvent> typed(char32_t character) {
    if (character < ' ' || character == 0x7F) {
        return std::nullopt;
    }
    DeviceEvent event{.type = DeviceEvent::Type::Text};
    appendCharacter(event.text, character);
    return event;
}

} // namespace

std::optional<DeviceEvent> translate(const sf::Event& event) {
    switch (event.type) {
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
        return change(controlFor(event.key.code), event.type == sf::Event::KeyPressed);
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        return change(kMouseButtons.at(event.mouseButton.button), event.type == sf::Event::MouseButtonPressed);
    case sf::Event::MouseMoved:
        return DeviceEvent{.type = DeviceEvent::Type::Move, .position = Vec2(event.mouseMove.x, event.mouseMove.y)};
    case sf::Event::MouseWheelScrolled:
        if (event.mouseWheelScroll.wheel != sf::Mouse::VerticalWheel) {
            return std::nullopt;
        }
        return DeviceEvent{.type = DeviceEvent::Type::Wheel, .value = event.mouseWheelScroll.delta};
    case sf::Event::TextEntered:
        return typed(event.text.unicode);
    case sf::Event::LostFocus:
        return DeviceEvent{.type = DeviceEvent::Type::Blur};
    case sf::Event::GainedFocus:
        return DeviceEvent{.type = DeviceEvent::Type::Focus};
    default:
        return std::nullopt;
    }
}

} // namespace weft::window
