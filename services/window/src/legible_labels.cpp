#include "legible_labels.hpp"

#include <algorithm>

namespace weft::window {

KeyboardLayout withLegibleLabels(const KeyboardLayout& layout, const Font& font) {
    const auto isLegible = [&font](const std::string& label) {
        // A font's first glyph stands for every character that it lacks.
        return std::ranges::count(font.layout(label, {}).glyphs, 0, &TextLayout::Glyph::index) == 0;
    };
    const bool hasScript = isLegible(layout.label(layout.placeOf(Control("KEY_A")).value_or(Control("PLACE_A"))));
    std::vector<LayoutKey> keys = layout.differences();
    for (LayoutKey& each : keys) {
        if (!hasScript || !isLegible(each.label)) {
            each.label = each.key.value_or(each.place).label();
        }
    }
    return KeyboardLayout(keys);
}

} // namespace weft::window
