// What input posts on the bus: raw messages on channel 0, and actions on their events' categories.
#pragma once

#include <weft/core/math.hpp>
#include <weft/input/chord.hpp>
#include <weft/messaging/channel.hpp>

#include <string>

namespace weft {

/// A key, mouse button or pad button went down. Key repeat posts nothing.
struct KeyDown {
    static constexpr std::string_view kName = "weft.KeyDown";
    /// A key comes by its meaning, or by its place if it has no `KEY_` name.
    Control key;
    /// The pad's number, or 0.
    int pad = 0;
    /// For a key, its `PLACE_` control.
    std::optional<Control> place;
};

/// A key or button came up, the window lost focus, its pad was unplugged or a map consumed it. Each KeyDown gets one.
struct KeyUp {
    static constexpr std::string_view kName = "weft.KeyUp";
    /// The key that the KeyDown named, even if the layout has changed since.
    Control key;
    /// The pad's number, or 0.
    int pad = 0;
    /// For a key, its `PLACE_` control.
    std::optional<Control> place;
};

/// The pointer moved, to a place in view units from the lower left corner.
struct PointerMoved {
    static constexpr std::string_view kName = "weft.PointerMoved";
    Vec2 position{0};
};

/// The wheel turned; up is positive.
struct WheelTurned {
    static constexpr std::string_view kName = "weft.WheelTurned";
    float notches = 0;
};

/// The player typed, in UTF-8.
struct TextTyped {
    static constexpr std::string_view kName = "weft.TextTyped";
    std::string text;
};

/// The window got or lost the keyboard's focus.
struct FocusChanged {
    static constexpr std::string_view kName = "weft.FocusChanged";
    bool hasFocus = true;
};

/// A pad was plugged in or unplugged.
struct PadChanged {
    static constexpr std::string_view kName = "weft.PadChanged";
    int pad = 1;
    bool isPlugged = true;
};

/// A press on a device that no player had gave that device to a player.
struct PlayerJoined {
    static constexpr std::string_view kName = "weft.PlayerJoined";
    int player = 1;
    /// kKeyboardAndMouse, or a pad's number.
    int device = kKeyboardAndMouse;
};

/// A capture ended with this press, which acts nowhere else.
struct ControlCaptured {
    static constexpr std::string_view kName = "weft.ControlCaptured";
    /// A key comes by its meaning if that is printed on it, and otherwise by its place.
    Chord chord;
    /// kKeyboardAndMouse, or a pad's number.
    int device = kKeyboardAndMouse;
    /// For a key, its `PLACE_` control.
    std::optional<Control> place;
};

/// A map was rebound or reloaded, or the keyboard's layout changed: the time to refresh prompts.
struct BindingsChanged {
    static constexpr std::string_view kName = "weft.BindingsChanged";
};

/// A moment in an action's life. The numbers are those of an action map's `Flags`.
enum class ActionPhase : std::uint8_t { Activate = 1, Deactivate = 2, Hold = 4 };

/// An event of an action map fired.
struct ActionMessage {
    static constexpr std::string_view kName = "weft.Action";
    /// The text lasts as long as the Input service, or the ActionMapper, that made the message.
    std::string_view name;
    Channel category;
    ActionPhase phase = ActionPhase::Activate;
    /// A vector, or a magnitude in x.
    Vec2 value{0};
    /// The player for whom the map is active; 0 is everybody.
    int player = 0;
    /// The control that last moved the event, and its device.
    Control control{"KEY_A"};
    int device = kKeyboardAndMouse;
};

} // namespace weft
