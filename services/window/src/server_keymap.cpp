#include "server_keymap.hpp"

#include "key_symbols.hpp"

#include <weft/core/diagnostics.hpp>

namespace weft::window {
namespace {

/// X numbers a key 8 higher than Linux does, whose first is Escape.
constexpr unsigned kEscapeKeycode = 9;

} // namespace

ServerKeymap::ServerKeymap(Display* display)
    : description_(XkbGetMap(display, XkbAllClientInfoMask, XkbUseCoreKbd),
                   [](XkbDescRec* each) { XkbFreeKeyboard(each, 0, True); }) {
    if (!description_) {
        throw Error("the display does not tell its keyboard's layout", "it needs the extension XKEYBOARD");
    }
    for (unsigned group = 0; group < XkbNumKbdGroups; ++group) {
        std::vector<Keycap>& caps = keycaps_.emplace_back();
        for (unsigned keycode = kEscapeKeycode; const std::optional<Control> place = placeOf(keycode); ++keycode) {
            caps.push_back(keycapOf(*place, symbolOf(keycode, XkbBuildCoreState(0U, group)),
                                    symbolOf(keycode, XkbBuildCoreState(unsigned{ShiftMask}, group))));
        }
    }
}

std::optional<Control> ServerKeymap::placeOf(unsigned keycode) {
    const std::size_t index = Control("PLACE_ESCAPE").index() + keycode - kEscapeKeycode;
    return keycode >= kEscapeKeycode && index < kControlNames.size() ? std::optional(Control::at(index)) : std::nullopt;
}

std::uint32_t ServerKeymap::symbolOf(unsigned keycode, unsigned state) const {
    unsigned used = 0;
    KeySym found = NoSymbol;
    XkbTranslateKeyCode(description_.get(), static_cast<KeyCode>(keycode), state, &used, &found);
    const auto symbol = static_cast<xkb_keysym_t>(found);
    // Where the key itself makes no use of Caps Lock, that gives the capital.
    return (state & ~used & LockMask) != 0 ? xkb_keysym_to_upper(symbol) : symbol;
}

const KeyboardLayout& ServerKeymap::layout(unsigned group) {
    if (!layouts_.contains(group)) {
        layouts_.emplace(group, KeyboardLayout::of(keycaps_.at(group), keycaps_));
    }
    return layouts_.at(group);
}

} // namespace weft::window
