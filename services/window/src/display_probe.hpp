#pragma once

#include <weft/core/registration.hpp>

namespace weft::window {

/// Throws unless there is a display that can show OpenGL, since SFML aborts the process where there is none. The
/// connection stays open while the result lives: an X server that loses its last client resets, and turns SFML away.
Registration requireDisplay();

} // namespace weft::window
