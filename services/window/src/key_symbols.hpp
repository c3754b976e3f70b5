#pragma once

#include <weft/input/control.hpp>

#include <xkbcommon/xkbcommon.h>

namespace weft::window {

/// The key that an X symbol with no character stands for, such as KEY_ESCAPE.
[[nodiscard]] std::optional<Control> functionOf(xkb_keysym_t symbol);

} // namespace weft::window
