// Turns X's key symbols into key caps and into text, through libxkbcommon.
#pragma once

#include <weft/input/keyboard_layout.hpp>

#include <xkbcommon/xkbcommon-compose.h>
#include <xkbcommon/xkbcommon.h>

#include <memory>
#include <string>

namespace weft::window {

/// The key cap at a place, from the key symbols that the key gives alone and with Shift.
[[nodiscard]] Keycap keycapOf(Control place, xkb_keysym_t plain, xkb_keysym_t shifted);

/// Turns the symbols of pressed keys into text, through dead keys and the Compose key.
class TextComposer {
public:
    /// What a press types, in UTF-8. Backspace, Return and their like are keys, and type nothing.
    [[nodiscard]] std::string press(xkb_keysym_t symbol);
    /// Drops a sequence that was begun.
    void cancel();

private:
    void loadSequences();

    bool isLoaded_ = false;
    /// The state of the compose sequence. Null until a key needs it, and where the system has no compose table.
    std::unique_ptr<xkb_compose_state, decltype(&xkb_compose_state_unref)> sequence_{nullptr, xkb_compose_state_unref};
};

} // namespace weft::window
