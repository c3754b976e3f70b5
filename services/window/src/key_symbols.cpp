#include "key_symbols.hpp"

#include <weft/core/files.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace weft::window {
namespace {

/// The keys that type nothing, by the symbol that each gives with no modifier. The keypad's 7 is therefore KP_Home.
constexpr auto kFunctions = std::to_array<std::pair<xkb_keysym_t, Control>>({
    {XKB_KEY_Up, Control("KEY_UP")},
    {XKB_KEY_Down, Control("KEY_DOWN")},
    {XKB_KEY_Left, Control("KEY_LEFT")},
    {XKB_KEY_Right, Control("KEY_RIGHT")},
    {XKB_KEY_Escape, Control("KEY_ESCAPE")},
    {XKB_KEY_space, Control("KEY_SPACE")},
    {XKB_KEY_Return, Control("KEY_RETURN")},
    {XKB_KEY_KP_Enter, Control("KEY_RETURN")},
    {XKB_KEY_Tab, Control("KEY_TAB")},
    {XKB_KEY_BackSpace, Control("KEY_BACKSPACE")},
    {XKB_KEY_Insert, Control("KEY_INSERT")},
    {XKB_KEY_Delete, Control("KEY_DELETE")},
    {XKB_KEY_Home, Control("KEY_HOME")},
    {XKB_KEY_End, Control("KEY_END")},
    {XKB_KEY_Prior, Control("KEY_PAGEUP")},
    {XKB_KEY_Next, Control("KEY_PAGEDOWN")},
    {XKB_KEY_Pause, Control("KEY_PAUSE")},
    {XKB_KEY_Menu, Control("KEY_MENU")},
    {XKB_KEY_Shift_L, Control("KEY_LSHIFT")},
    {XKB_KEY_Shift_R, Control("KEY_RSHIFT")},
    {XKB_KEY_Control_L, Control("KEY_LCONTROL")},
    {XKB_KEY_Control_R, Control("KEY_RCONTROL")},
    {XKB_KEY_Alt_L, Control("KEY_LALT")},
    {XKB_KEY_Alt_R, Control("KEY_RALT")},
    {XKB_KEY_Super_L, Control("KEY_LSUPER")},
    {XKB_KEY_Super_R, Control("KEY_RSUPER")},
    {XKB_KEY_Caps_Lock, Control("KEY_CAPSLOCK")},
    {XKB_KEY_Num_Lock, Control("KEY_NUMLOCK")},
    {XKB_KEY_Scroll_Lock, Control("KEY_SCROLLLOCK")},
    {XKB_KEY_Print, Control("KEY_PRINTSCREEN")},
    {XKB_KEY_KP_Add, Control("KEY_ADD")},
    {XKB_KEY_KP_Subtract, Control("KEY_SUBTRACT")},
    {XKB_KEY_KP_Multiply, Control("KEY_MULTIPLY")},
    {XKB_KEY_KP_Divide, Control("KEY_DIVIDE")},
    {XKB_KEY_KP_Delete, Control("KEY_DECIMAL")},
    {XKB_KEY_KP_Insert, Control("KEY_NUMPAD0")},
    {XKB_KEY_KP_End, Control("KEY_NUMPAD1")},
    {XKB_KEY_KP_Down, Control("KEY_NUMPAD2")},
    {XKB_KEY_KP_Next, Control("KEY_NUMPAD3")},
    {XKB_KEY_KP_Left, Control("KEY_NUMPAD4")},
    {XKB_KEY_KP_Begin, Control("KEY_NUMPAD5")},
    {XKB_KEY_KP_Right, Control("KEY_NUMPAD6")},
    {XKB_KEY_KP_Home, Control("KEY_NUMPAD7")},
    {XKB_KEY_KP_Up, Control("KEY_NUMPAD8")},
    {XKB_KEY_KP_Prior, Control("KEY_NUMPAD9")},
});
/// The accents of the dead keys, from XKB_KEY_dead_grave on.
constexpr std::u32string_view kDeadAccents = U"`´^~¯˘˙¨°˝ˇ¸˛";

std::optional<Control> functionOf(xkb_keysym_t symbol) {
    // A keypad that is set to give digits always.
    if (symbol >= XKB_KEY_KP_0 && symbol <= XKB_KEY_KP_9) {
        return Control::find(fmt::format("KEY_NUMPAD{}", symbol - XKB_KEY_KP_0));
    }
    if (symbol >= XKB_KEY_F1 && symbol <= XKB_KEY_F24) {
        return Control::find(fmt::format("KEY_F{}", symbol - XKB_KEY_F1 + 1));
    }
    const auto* found = std::ranges::find(kFunctions, symbol, &std::pair<xkb_keysym_t, Control>::first);
    return found != kFunctions.end() ? std::optional(found->second) : std::nullopt;
}

/// The character that a symbol types, as UTF-8. Empty for a control character, and for the keypad, whose keys keep
/// their own names.
std::string printedText(xkb_keysym_t symbol) {
    const bool isOnKeypad = symbol >= XKB_KEY_KP_Space && symbol <= XKB_KEY_KP_Equal;
    std::string text;
    if (const char32_t character = xkb_keysym_to_utf32(symbol);
        character > ' ' && (character < 0x7F || character > 0xA0) && !isOnKeypad) {
        appendCharacter(text, character);
    }
    return text;
}

} // namespace

Keycap keycapOf(Control place, xkb_keysym_t plain, xkb_keysym_t shifted) {
    // Newer keymaps give this key F24 in every layout, to work round an old kernel. A US keyboard must be the same
    // layout on every system, or a run in a window would differ from one without.
    if (place == Control("PLACE_ZENKAKU") && plain == XKB_KEY_F24) {
        return {place};
    }
    // A letter is printed as its capital only if Shift types that: not so ß, or the é of AZERTY.
    const bool hasCapital = xkb_keysym_to_utf32(xkb_keysym_to_lower(shifted)) == xkb_keysym_to_utf32(plain) ||
                            (plain >= XKB_KEY_a && plain <= XKB_KEY_z);
    Keycap cap{place, printedText(hasCapital ? xkb_keysym_to_upper(plain) : plain), printedText(shifted),
               functionOf(plain)};
    if (plain - XKB_KEY_dead_grave < kDeadAccents.size()) {
        appendCharacter(cap.plain, kDeadAccents[plain - XKB_KEY_dead_grave]);
    } else if (plain == XKB_KEY_ISO_Level3_Shift) {
        cap.plain = "AltGr";
    }
    return cap;
}

void TextComposer::loadSequences() {
    const std::unique_ptr<xkb_context, decltype(&xkb_context_unref)> context(
        xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES), xkb_context_unref);
    if (!context) {
        return;
    }
    // libxkbcommon would log each locale that has no compose table.
    xkb_context_set_log_level(context.get(), XKB_LOG_LEVEL_CRITICAL);
    for (const std::string& locale : {environmentVariable("LC_ALL"), environmentVariable("LC_CTYPE"),
                                      environmentVariable("LANG"), std::string("en_US.UTF-8")}) {
        xkb_compose_table* table = locale.empty() ? nullptr
                                                  : xkb_compose_table_new_from_locale(context.get(), locale.c_str(),
                                                                                      XKB_COMPOSE_COMPILE_NO_FLAGS);
        if (table != nullptr) {
            sequence_.reset(xkb_compose_state_new(table, XKB_COMPOSE_STATE_NO_FLAGS));
            xkb_compose_table_unref(table);
            return;
        }
    }
}

std::string TextComposer::press(xkb_keysym_t symbol) {
    // The compose table is loaded late, since it is large and most players never need it. Any character past ASCII may
    // start a sequence: the Arabic layout's lam-alef is a sequence of one key.
    const char32_t character = xkb_keysym_to_utf32(symbol);
    const bool isDead = symbol >= XKB_KEY_dead_grave && symbol <= XKB_KEY_dead_longsolidusoverlay;
    if ((isDead || symbol == XKB_KEY_Multi_key || character > 0x7F) && !std::exchange(isLoaded_, true)) {
        loadSequences();
    }
    if (sequence_ && xkb_compose_state_feed(sequence_.get(), symbol) == XKB_COMPOSE_FEED_ACCEPTED &&
        xkb_compose_state_get_status(sequence_.get()) != XKB_COMPOSE_NOTHING) {
        // The text stays empty until the sequence is complete.
        std::array<char, 256> composed{};
        xkb_compose_state_get_utf8(sequence_.get(), composed.data(), composed.size());
        return composed.data();
    }
    std::string text;
    if (character >= ' ' && character != 0x7F) {
        appendCharacter(text, character);
    }
    return text;
}

void TextComposer::cancel() {
    if (sequence_) {
        xkb_compose_state_reset(sequence_.get());
    }
}

} // namespace weft::window
