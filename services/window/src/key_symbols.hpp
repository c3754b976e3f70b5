#pragma once

#include <weft/input/keyboard_layout.hpp>

#include <xkbcommon/xkbcommon.h>

namespace weft::window {

/// The key at a place, from the X symbols that it gives alone and with Shift.
[[nodiscard]] Keycap keycapOf(Control place, xkb_keysym_t plain, xkb_keysym_t shifted);

} // namespace weft::window
