#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// The name of every control. Those of one kind stand together.
inline constexpr auto kControlNames = std::to_array<std::string_view>({
    // clang-format off
    "KEY_A", "KEY_B", "KEY_C", "KEY_D", "KEY_E", "KEY_F", "KEY_G", "KEY_H", "KEY_I", "KEY_J", "KEY_K", "KEY_L",
    "KEY_M", "KEY_N", "KEY_O", "KEY_P", "KEY_Q", "KEY_R", "KEY_S", "KEY_T", "KEY_U", "KEY_V", "KEY_W", "KEY_X",
    "KEY_Y", "KEY_Z", "KEY_0", "KEY_1", "KEY_2", "KEY_3", "KEY_4", "KEY_5", "KEY_6", "KEY_7", "KEY_8", "KEY_9",
    "KEY_F1", "KEY_F2", "KEY_F3", "KEY_F4", "KEY_F5", "KEY_F6", "KEY_F7", "KEY_F8", "KEY_F9", "KEY_F10", "KEY_F11",
    "KEY_F12", "KEY_F13", "KEY_F14", "KEY_F15", "KEY_NUMPAD0", "KEY_NUMPAD1", "KEY_NUMPAD2", "KEY_NUMPAD3",
    "KEY_NUMPAD4", "KEY_NUMPAD5", "KEY_NUMPAD6", "KEY_NUMPAD7", "KEY_NUMPAD8", "KEY_NUMPAD9", "KEY_UP", "KEY_DOWN",
    "KEY_LEFT", "KEY_RIGHT", "KEY_ESCAPE", "KEY_SPACE", "KEY_RETURN", "KEY_TAB", "KEY_BACKSPACE", "KEY_INSERT",
    "KEY_DELETE", "KEY_HOME", "KEY_END", "KEY_PAGEUP", "KEY_PAGEDOWN", "KEY_PAUSE", "KEY_MENU", "KEY_LSHIFT",
    "KEY_RSHIFT", "KEY_LCONTROL", "KEY_RCONTROL", "KEY_LALT", "KEY_RALT", "KEY_LSUPER", "KEY_RSUPER", "KEY_MINUS",
    "KEY_EQUALS", "KEY_LBRACKET", "KEY_RBRACKET", "KEY_SEMICOLON", "KEY_APOSTROPHE", "KEY_GRAVE", "KEY_BACKSLASH",
    "KEY_COMMA", "KEY_PERIOD", "KEY_SLASH", "KEY_ADD", "KEY_SUBTRACT", "KEY_MULTIPLY", "KEY_DIVIDE",
    "KEY_DECIMAL", "KEY_CAPSLOCK", "KEY_NUMLOCK", "KEY_SCROLLLOCK", "KEY_PRINTSCREEN",
    "MOUSE_BUTTON_LEFT", "MOUSE_BUTTON_RIGHT", "MOUSE_BUTTON_MIDDLE", "MOUSE_BUTTON_X1", "MOUSE_BUTTON_X2",
    "MOUSE_WHEEL_UP", "MOUSE_WHEEL_DOWN", "MOUSE_MOTION_X", "MOUSE_MOTION_Y",
    "GP_BUTTON_LUP", "GP_BUTTON_LDOWN", "GP_BUTTON_LLEFT", "GP_BUTTON_LRIGHT", "GP_BUTTON_RUP", "GP_BUTTON_RDOWN",
    "GP_BUTTON_RLEFT", "GP_BUTTON_RRIGHT", "GP_BUTTON_L1", "GP_BUTTON_R1", "GP_BUTTON_LSTICK", "GP_BUTTON_RSTICK",
    "GP_BUTTON_START", "GP_BUTTON_SELECT", "GP_BUTTON_GUIDE", "GP_AXIS_LEFT_X", "GP_AXIS_LEFT_Y", "GP_AXIS_RIGHT_X",
    "GP_AXIS_RIGHT_Y", "GP_AXIS_LEFT_TRIGGER", "GP_AXIS_RIGHT_TRIGGER"
    // clang-format on
});

/// The most pads. They count from 1.
inline constexpr int kMaxPads = 16;
/// The number of the keyboard and mouse as a device. A pad's is the pad's own.
inline constexpr int kKeyboardAndMouse = 0;
/// The most players. They count from 1; player 0 is everybody, and has every device.
inline constexpr int kMaxPlayers = 16;

namespace detail {
/// A name's place in kControlNames, found by the compiler.
struct ControlPlace {
    consteval ControlPlace(const char* name) {
        while (kControlNames.at(index) != name) { // An error here means that no control has the name.
            ++index;
        }
    }
    std::uint16_t index = 0;
};
} // namespace detail

/// A key, a button or an axis.
class Control {
public:
    /// The control with this name, checked by the compiler: `Control("KEY_UP")`.
    consteval explicit Control(const char* name) : index_(detail::ControlPlace(name).index) {}

    /// The control at a place in kControlNames.
    [[nodiscard]] static constexpr Control at(std::size_t index) { return Control(index); }
    /// The control with this name or a common other spelling of it, in any letter case.
    [[nodiscard]] static std::optional<Control> find(std::string_view name);
    /// A hint for a name that `find` does not know.
    [[nodiscard]] static std::string suggestFor(std::string_view name);

    /// Its place in kControlNames. Files store names, never this.
    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    /// Its name in files.
    [[nodiscard]] constexpr std::string_view name() const { return kControlNames[index_]; }
    /// Its name for players: `N`, `Space`.
    [[nodiscard]] std::string label() const;
    /// Whether it is on a pad.
    [[nodiscard]] constexpr bool isOnPad() const { return isAmong("GP_BUTTON_LUP", "GP_AXIS_RIGHT_TRIGGER"); }
    /// Whether it is a pad's stick or trigger, which has values between pressed and released.
    [[nodiscard]] constexpr bool isAxis() const { return isAmong("GP_AXIS_LEFT_X", "GP_AXIS_RIGHT_TRIGGER"); }
    /// Whether it is a direction of the wheel, which each turn presses until the next turn or step.
    [[nodiscard]] constexpr bool isWheel() const { return isAmong("MOUSE_WHEEL_UP", "MOUSE_WHEEL_DOWN"); }
    /// Whether its value is how far the pointer moved in a step, in view units.
    [[nodiscard]] constexpr bool isMotion() const { return isAmong("MOUSE_MOTION_X", "MOUSE_MOTION_Y"); }
    /// Whether it is a key or a button, which is either down or up.
    [[nodiscard]] constexpr bool isButton() const { return !isAxis() && !isWheel() && !isMotion(); }
    /// Whether it has values on both sides of rest.
    [[nodiscard]] constexpr bool isTwoSided() const {
        return isMotion() || isAmong("GP_AXIS_LEFT_X", "GP_AXIS_RIGHT_Y");
    }

    friend constexpr bool operator==(Control, Control) = default;

private:
    [[nodiscard]] constexpr bool isAmong(detail::ControlPlace first, detail::ControlPlace last) const {
        return index_ >= first.index && index_ <= last.index;
    }
    constexpr explicit Control(std::size_t index) : index_(static_cast<std::uint16_t>(index)) {}

    std::uint16_t index_ = 0;
};

} // namespace weft
