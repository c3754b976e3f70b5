#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// The name of every control. Those of one kind stand together. A `KEY_` is a key by its meaning in the player's
/// layout. A `PLACE_` is a key by where it lies, and is named for the key that a US keyboard has there. The places are
/// in the order of Linux's key codes, from 1.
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
    "KEY_F16", "KEY_F17", "KEY_F18", "KEY_F19", "KEY_F20", "KEY_F21", "KEY_F22", "KEY_F23", "KEY_F24",
    "KEY_NUMPADEQUALS", "KEY_NUMPADCOMMA", "KEY_MUTE", "KEY_VOLUMEDOWN", "KEY_VOLUMEUP", "KEY_PLAYPAUSE",
    "KEY_MEDIASTOP", "KEY_PREVTRACK", "KEY_NEXTTRACK", "KEY_HENKAN", "KEY_MUHENKAN", "KEY_KANA", "KEY_HANGUL",
    "KEY_HANJA",
    "MOUSE_BUTTON_LEFT", "MOUSE_BUTTON_RIGHT", "MOUSE_BUTTON_MIDDLE", "MOUSE_BUTTON_X1", "MOUSE_BUTTON_X2",
    "MOUSE_WHEEL_UP", "MOUSE_WHEEL_DOWN", "MOUSE_MOTION_X", "MOUSE_MOTION_Y",
    "GP_BUTTON_LUP", "GP_BUTTON_LDOWN", "GP_BUTTON_LLEFT", "GP_BUTTON_LRIGHT", "GP_BUTTON_RUP", "GP_BUTTON_RDOWN",
    "GP_BUTTON_RLEFT", "GP_BUTTON_RRIGHT", "GP_BUTTON_L1", "GP_BUTTON_R1", "GP_BUTTON_LSTICK", "GP_BUTTON_RSTICK",
    "GP_BUTTON_START", "GP_BUTTON_SELECT", "GP_BUTTON_GUIDE", "GP_AXIS_LEFT_X", "GP_AXIS_LEFT_Y", "GP_AXIS_RIGHT_X",
    "GP_AXIS_RIGHT_Y", "GP_AXIS_LEFT_TRIGGER", "GP_AXIS_RIGHT_TRIGGER",
    "PLACE_ESCAPE", "PLACE_1", "PLACE_2", "PLACE_3", "PLACE_4", "PLACE_5", "PLACE_6", "PLACE_7", "PLACE_8", "PLACE_9",
    "PLACE_0", "PLACE_MINUS", "PLACE_EQUALS", "PLACE_BACKSPACE", "PLACE_TAB", "PLACE_Q", "PLACE_W", "PLACE_E",
    "PLACE_R", "PLACE_T", "PLACE_Y", "PLACE_U", "PLACE_I", "PLACE_O", "PLACE_P", "PLACE_LBRACKET", "PLACE_RBRACKET",
    "PLACE_RETURN", "PLACE_LCONTROL", "PLACE_A", "PLACE_S", "PLACE_D", "PLACE_F", "PLACE_G", "PLACE_H", "PLACE_J",
    "PLACE_K", "PLACE_L", "PLACE_SEMICOLON", "PLACE_APOSTROPHE", "PLACE_GRAVE", "PLACE_LSHIFT", "PLACE_BACKSLASH",
    "PLACE_Z", "PLACE_X", "PLACE_C", "PLACE_V", "PLACE_B", "PLACE_N", "PLACE_M", "PLACE_COMMA", "PLACE_PERIOD",
    "PLACE_SLASH", "PLACE_RSHIFT", "PLACE_MULTIPLY", "PLACE_LALT", "PLACE_SPACE", "PLACE_CAPSLOCK", "PLACE_F1",
    "PLACE_F2", "PLACE_F3", "PLACE_F4", "PLACE_F5", "PLACE_F6", "PLACE_F7", "PLACE_F8", "PLACE_F9", "PLACE_F10",
    "PLACE_NUMLOCK", "PLACE_SCROLLLOCK", "PLACE_NUMPAD7", "PLACE_NUMPAD8", "PLACE_NUMPAD9", "PLACE_SUBTRACT",
    "PLACE_NUMPAD4", "PLACE_NUMPAD5", "PLACE_NUMPAD6", "PLACE_ADD", "PLACE_NUMPAD1", "PLACE_NUMPAD2", "PLACE_NUMPAD3",
    "PLACE_NUMPAD0", "PLACE_DECIMAL", "PLACE_CODE_84", "PLACE_ZENKAKU", "PLACE_ISO", "PLACE_F11", "PLACE_F12",
    "PLACE_RO", "PLACE_KATAKANA", "PLACE_HIRAGANA", "PLACE_HENKAN", "PLACE_KANA", "PLACE_MUHENKAN", "PLACE_JP_COMMA",
    "PLACE_NUMPADENTER", "PLACE_RCONTROL", "PLACE_DIVIDE", "PLACE_PRINTSCREEN", "PLACE_RALT", "PLACE_LINE_FEED",
    "PLACE_HOME", "PLACE_UP", "PLACE_PAGEUP", "PLACE_LEFT", "PLACE_RIGHT", "PLACE_END", "PLACE_DOWN", "PLACE_PAGEDOWN",
    "PLACE_INSERT", "PLACE_DELETE", "PLACE_MACRO", "PLACE_MUTE", "PLACE_VOLUMEDOWN", "PLACE_VOLUMEUP", "PLACE_POWER",
    "PLACE_NUMPADEQUALS", "PLACE_PLUS_MINUS", "PLACE_PAUSE", "PLACE_SCALE", "PLACE_NUMPADCOMMA", "PLACE_HANGUL",
    "PLACE_HANJA", "PLACE_YEN", "PLACE_LSUPER", "PLACE_RSUPER", "PLACE_MENU", "PLACE_STOP", "PLACE_AGAIN",
    "PLACE_PROPERTIES", "PLACE_UNDO", "PLACE_FRONT", "PLACE_COPY", "PLACE_OPEN", "PLACE_PASTE", "PLACE_FIND",
    "PLACE_CUT", "PLACE_HELP", "PLACE_APP_MENU", "PLACE_CALCULATOR", "PLACE_SETUP", "PLACE_SLEEP", "PLACE_WAKE",
    "PLACE_FILE", "PLACE_SEND_FILE", "PLACE_DELETE_FILE", "PLACE_TRANSFER", "PLACE_PROGRAM_1", "PLACE_PROGRAM_2",
    "PLACE_WEB", "PLACE_DOS", "PLACE_SCREEN_LOCK", "PLACE_ROTATE_DISPLAY", "PLACE_CYCLE_WINDOWS", "PLACE_MAIL",
    "PLACE_BOOKMARKS", "PLACE_COMPUTER", "PLACE_BROWSER_BACK", "PLACE_BROWSER_FORWARD", "PLACE_CLOSE_CD", "PLACE_EJECT",
    "PLACE_EJECT_CLOSE_CD", "PLACE_NEXTTRACK", "PLACE_PLAYPAUSE", "PLACE_PREVTRACK", "PLACE_MEDIASTOP", "PLACE_RECORD",
    "PLACE_REWIND", "PLACE_PHONE", "PLACE_CODE_170", "PLACE_CONFIG", "PLACE_HOME_PAGE", "PLACE_REFRESH", "PLACE_EXIT",
    "PLACE_MOVE", "PLACE_EDIT", "PLACE_SCROLL_UP", "PLACE_SCROLL_DOWN", "PLACE_LEFT_PAREN", "PLACE_RIGHT_PAREN",
    "PLACE_NEW", "PLACE_REDO", "PLACE_F13", "PLACE_F14", "PLACE_F15", "PLACE_F16", "PLACE_F17", "PLACE_F18",
    "PLACE_F19", "PLACE_F20", "PLACE_F21", "PLACE_F22", "PLACE_F23", "PLACE_F24", "PLACE_CODE_195", "PLACE_CODE_196",
    "PLACE_CODE_197", "PLACE_CODE_198", "PLACE_CODE_199", "PLACE_PLAY_CD", "PLACE_PAUSE_CD", "PLACE_PROGRAM_3",
    "PLACE_PROGRAM_4", "PLACE_DASHBOARD", "PLACE_SUSPEND", "PLACE_CLOSE", "PLACE_PLAY", "PLACE_FAST_FORWARD",
    "PLACE_BASS_BOOST", "PLACE_PRINT", "PLACE_HP", "PLACE_CAMERA", "PLACE_SOUND", "PLACE_QUESTION", "PLACE_EMAIL",
    "PLACE_CHAT", "PLACE_SEARCH", "PLACE_CONNECT", "PLACE_FINANCE", "PLACE_SPORT", "PLACE_SHOP", "PLACE_ALT_ERASE",
    "PLACE_CANCEL", "PLACE_BRIGHTNESS_DOWN", "PLACE_BRIGHTNESS_UP", "PLACE_MEDIA", "PLACE_VIDEO_MODE",
    "PLACE_BACKLIGHT", "PLACE_BACKLIGHT_DOWN", "PLACE_BACKLIGHT_UP", "PLACE_SEND", "PLACE_REPLY", "PLACE_FORWARD_MAIL",
    "PLACE_SAVE", "PLACE_DOCUMENTS", "PLACE_BATTERY", "PLACE_BLUETOOTH", "PLACE_WLAN", "PLACE_UWB", "PLACE_UNKNOWN",
    "PLACE_VIDEO_NEXT", "PLACE_VIDEO_PREVIOUS", "PLACE_BRIGHTNESS_CYCLE", "PLACE_BRIGHTNESS_AUTO", "PLACE_DISPLAY_OFF",
    "PLACE_WWAN", "PLACE_RADIO_OFF"
    // clang-format on
});

/// The most pads. They count from 1.
inline constexpr int kMaxPads = 16;
/// The number of the keyboard and mouse as a device. A pad's is the pad's own.
inline constexpr int kKeyboardAndMouse = 0;
/// The most players. They count from 1; player 0 is everybody, and has every device.
inline constexpr int kMaxPlayers = 16;

namespace detail {
/// A name's index in kControlNames, found by the compiler.
struct ControlIndex {
    consteval ControlIndex(const char* name) {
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
    consteval explicit Control(const char* name) : index_(detail::ControlIndex(name).index) {}

    /// The control at an index of kControlNames.
    [[nodiscard]] static constexpr Control at(std::size_t index) { return Control(index); }
    /// The control with this name or a common other spelling of it, in any letter case.
    [[nodiscard]] static std::optional<Control> find(std::string_view name);
    /// A hint for a name that `find` does not know.
    [[nodiscard]] static std::string suggestFor(std::string_view name);

    /// Its index in kControlNames. Files store names, never this.
    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    /// Its name in files.
    [[nodiscard]] constexpr std::string_view name() const { return kControlNames[index_]; }
    /// Its name for players: `N`, `Space`. That of a key is a US keyboard's; KeyboardLayout has the player's.
    [[nodiscard]] std::string label() const;
    /// Whether it is a key by its meaning: `KEY_W`.
    [[nodiscard]] constexpr bool isKey() const { return isAmong("KEY_A", "KEY_HANJA"); }
    /// Whether it is a key by its place: `PLACE_W`.
    [[nodiscard]] constexpr bool isPlace() const { return isAmong("PLACE_ESCAPE", "PLACE_RADIO_OFF"); }
    /// Whether it is a key, by meaning or by place.
    [[nodiscard]] constexpr bool isOnKeyboard() const { return isKey() || isPlace(); }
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
    [[nodiscard]] constexpr bool isAmong(detail::ControlIndex first, detail::ControlIndex last) const {
        return index_ >= first.index && index_ <= last.index;
    }
    constexpr explicit Control(std::size_t index) : index_(static_cast<std::uint16_t>(index)) {}

    std::uint16_t index_ = 0;
};

} // namespace weft
