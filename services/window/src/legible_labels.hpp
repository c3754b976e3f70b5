#pragma once

#include <weft/graphics/font.hpp>
#include <weft/input/keyboard_layout.hpp>

namespace weft::window {

/// A layout with each label that a font cannot draw replaced by the key's Latin name, which a keyboard for another
/// script has printed on it too. If the font lacks the layout's script, all are replaced, so that a prompt has one
/// kind.
[[nodiscard]] KeyboardLayout withLegibleLabels(const KeyboardLayout& layout, const Font& font);

} // namespace weft::window
