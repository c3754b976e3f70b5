#include <weft/core/names.hpp>
#include <weft/input/control.hpp>
#include <weft/text/name_lists.hpp>

#include <algorithm>

namespace weft {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

/// Other spellings, mostly DirectInput's, which action maps from Windows use.
constexpr auto kControlAliases = std::to_array<NamePair>({
    {"KEY_ENTER", "KEY_RETURN"},
    {"KEY_ESC", "KEY_ESCAPE"},
    {"KEY_BACK", "KEY_BACKSPACE"},
    {"KEY_PRIOR", "KEY_PAGEUP"},
    {"KEY_NEXT", "KEY_PAGEDOWN"},
    {"KEY_APPS", "KEY_MENU"},
    {"KEY_LCTRL", "KEY_LCONTROL"},
    {"KEY_RCTRL", "KEY_RCONTROL"},
    {"KEY_LMENU", "KEY_LALT"},
    {"KEY_RMENU", "KEY_RALT"},
    {"KEY_LWIN", "KEY_LSUPER"},
    {"KEY_RWIN", "KEY_RSUPER"},
    {"KEY_CAPITAL", "KEY_CAPSLOCK"},
    {"KEY_SCROLL", "KEY_SCROLLLOCK"},
    {"KEY_SYSRQ", "KEY_PRINTSCREEN"},
    {"KEY_NUMPADENTER", "KEY_RETURN"},
    {"MOUSE_AXIS_X", "MOUSE_MOTION_X"},
    {"MOUSE_AXIS_Y", "MOUSE_MOTION_Y"},
    {"GP_BUTTON_A", "GP_BUTTON_RDOWN"},
    {"GP_BUTTON_B", "GP_BUTTON_RRIGHT"},
    {"GP_BUTTON_X", "GP_BUTTON_RLEFT"},
    {"GP_BUTTON_Y", "GP_BUTTON_RUP"},
    {"GP_BUTTON_BACK", "GP_BUTTON_SELECT"},
    {"GP_BUTTON_L2", "GP_AXIS_LEFT_TRIGGER"},
    {"GP_BUTTON_R2", "GP_AXIS_RIGHT_TRIGGER"},
    {"GP_AXIS_LEFT_H", "GP_AXIS_LEFT_X"},
    {"GP_AXIS_LEFT_V", "GP_AXIS_LEFT_Y"},
    {"GP_AXIS_RIGHT_H", "GP_AXIS_RIGHT_X"},
    {"GP_AXIS_RIGHT_V", "GP_AXIS_RIGHT_Y"},
});

/// The labels that do not follow from the name. Pad buttons go by their letters on an Xbox pad.
constexpr auto kControlLabels = std::to_array<NamePair>({
    {"KEY_UP", "↑"},
    {"KEY_DOWN", "↓"},
    {"KEY_LEFT", "←"},
    {"KEY_RIGHT", "→"},
    {"KEY_ESCAPE", "Esc"},
    {"KEY_RETURN", "Enter"},
    {"KEY_SEMICOLON", ";"},
    {"KEY_PAGEUP", "Page Up"},
    {"KEY_PAGEDOWN", "Page Down"},
    {"KEY_LCONTROL", "Left Ctrl"},
    {"KEY_RCONTROL", "Right Ctrl"},
    {"KEY_LSHIFT", "Left Shift"},
    {"KEY_RSHIFT", "Right Shift"},
    {"KEY_LALT", "Left Alt"},
    {"KEY_RALT", "Right Alt"},
    {"KEY_LSUPER", "Left Super"},
    {"KEY_RSUPER", "Right Super"},
    {"KEY_MINUS", "-"},
    {"KEY_EQUALS", "="},
    {"KEY_LBRACKET", "["},
    {"KEY_RBRACKET", "]"},
    {"KEY_APOSTROPHE", "'"},
    {"KEY_GRAVE", "`"},
    {"KEY_BACKSLASH", "\\"},
    {"KEY_COMMA", ","},
    {"KEY_PERIOD", "."},
    {"KEY_SLASH", "/"},
    {"KEY_ADD", "Num +"},
    {"KEY_SUBTRACT", "Num -"},
    {"KEY_MULTIPLY", "Num *"},
    {"KEY_DIVIDE", "Num /"},
    {"KEY_DECIMAL", "Num ."},
    {"KEY_CAPSLOCK", "Caps Lock"},
    {"KEY_NUMLOCK", "Num Lock"},
    {"KEY_SCROLLLOCK", "Scroll Lock"},
    {"KEY_PRINTSCREEN", "Print Screen"},
    {"KEY_NUMPADEQUALS", "Num ="},
    {"KEY_NUMPADCOMMA", "Num ,"},
    {"KEY_VOLUMEDOWN", "Volume Down"},
    {"KEY_VOLUMEUP", "Volume Up"},
    {"KEY_PLAYPAUSE", "Play/Pause"},
    {"KEY_MEDIASTOP", "Media Stop"},
    {"KEY_PREVTRACK", "Previous Track"},
    {"KEY_NEXTTRACK", "Next Track"},
    {"PLACE_NUMPADENTER", "Num Enter"},
    {"PLACE_ISO", "<"},
    {"MOUSE_BUTTON_LEFT", "Left Click"},
    {"MOUSE_BUTTON_RIGHT", "Right Click"},
    {"MOUSE_BUTTON_MIDDLE", "Middle Click"},
    {"MOUSE_BUTTON_X1", "Mouse 4"},
    {"MOUSE_BUTTON_X2", "Mouse 5"},
    {"MOUSE_WHEEL_UP", "Wheel Up"},
    {"MOUSE_WHEEL_DOWN", "Wheel Down"},
    {"MOUSE_MOTION_X", "Mouse X"},
    {"MOUSE_MOTION_Y", "Mouse Y"},
    {"GP_BUTTON_LUP", "D-pad ↑"},
    {"GP_BUTTON_LDOWN", "D-pad ↓"},
    {"GP_BUTTON_LLEFT", "D-pad ←"},
    {"GP_BUTTON_LRIGHT", "D-pad →"},
    {"GP_BUTTON_RUP", "Pad Y"},
    {"GP_BUTTON_RDOWN", "Pad A"},
    {"GP_BUTTON_RLEFT", "Pad X"},
    {"GP_BUTTON_RRIGHT", "Pad B"},
    {"GP_BUTTON_LSTICK", "Pad L3"},
    {"GP_BUTTON_RSTICK", "Pad R3"},
    {"GP_AXIS_LEFT_X", "Left Stick X"},
    {"GP_AXIS_LEFT_Y", "Left Stick Y"},
    {"GP_AXIS_RIGHT_X", "Right Stick X"},
    {"GP_AXIS_RIGHT_Y", "Right Stick Y"},
    {"GP_AXIS_LEFT_TRIGGER", "Left Trigger"},
    {"GP_AXIS_RIGHT_TRIGGER", "Right Trigger"},
});

constexpr std::string_view kPlacePrefix = "PLACE_";

} // namespace

std::optional<Control> Control::find(std::string_view name) {
    name = trim(name);
    if (const auto* exact = std::ranges::find(kControlNames, name); exact != kControlNames.end()) {
        return Control(static_cast<std::size_t>(exact - kControlNames.begin()));
    }
    if (const auto index = detail::indexOfName(kControlNames, name)) {
        return Control(*index);
    }
    // A place has the other spellings of the key that it is named for.
    const bool isPlaceName = sameName(name.substr(0, kPlacePrefix.size()), kPlacePrefix);
    const std::string spelt = isPlaceName ? "KEY_" + std::string(name.substr(kPlacePrefix.size())) : std::string(name);
    for (const auto& [alias, meant] : kControlAliases) {
        if (sameName(spelt, alias)) {
            return isPlaceName ? find(std::string(kPlacePrefix).append(meant.substr(4))) : find(meant);
        }
    }
    return std::nullopt;
}

std::string Control::suggestFor(std::string_view name) {
    // A key with no meaning of its own, such as the ISO key, has only a place.
    const std::string bare(sameName(name.substr(0, 4), "KEY_") ? name.substr(4) : name);
    for (const std::string& whole : {"KEY_" + bare, std::string(kPlacePrefix) + bare}) {
        if (const auto key = find(whole)) {
            return didYouMean({std::string(key->name())});
        }
    }
    const std::vector<std::string> names(kControlNames.begin(), kControlNames.end());
    std::string hint = suggest(name, names);
    if (hint.empty()) {
        // A name that is cut short or runs on is far from every other, but starts as the one that was meant does.
        const std::string wanted = foldCase(name);
        const auto shared = [&wanted](const std::string& known) {
            return std::ranges::mismatch(wanted, foldCase(known)).in1 - wanted.begin();
        };
        const std::string& nearest = *std::ranges::max_element(names, {}, shared);
        hint = shared(nearest) > static_cast<std::ptrdiff_t>(std::max(nearest.find('_'), std::size_t{3}) + 2)
                   ? didYouMean({nearest})
                   : "";
    }
    return hint.empty() ? "controls have names like KEY_N, PLACE_W, MOUSE_BUTTON_LEFT and GP_BUTTON_RDOWN" : hint;
}

std::string Control::label() const {
    if (const auto* special = std::ranges::find(kControlLabels, name(), &NamePair::first);
        special != kControlLabels.end()) {
        return std::string(special->second);
    }
    if (isPlace()) {
        const std::string key = "KEY_" + std::string(name().substr(kPlacePrefix.size()));
        if (const auto* same = std::ranges::find(kControlNames, key); same != kControlNames.end()) {
            return at(static_cast<std::size_t>(same - kControlNames.begin())).label();
        }
    }
    if (name().starts_with("KEY_NUMPAD")) {
        return std::string("Num ") + name().back();
    }
    std::vector<std::string> words;
    for (const std::string_view word : split(name(), "_")) {
        if (word != "KEY" && word != "PLACE" && word != "BUTTON") {
            words.push_back(word == "GP" ? "Pad" : word.front() + foldCase(word.substr(1)));
        }
    }
    return join(words, " ");
}

} // namespace weft
