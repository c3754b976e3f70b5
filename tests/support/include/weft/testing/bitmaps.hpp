// Small pictures as text, a letter a texel and the top row first.
#pragma once

#include <weft/graphics/image.hpp>

#include <map>

namespace weft::testing {

/// `.` is clear, `k` is black, and the others are the initials of their colours.
inline const std::map<char, Texel>& palette() {
    static const std::map<char, Texel> kPalette{
        {'.', {0, 0, 0, 0}},     {'k', {0, 0, 0, 255}},       {'r', {255, 0, 0, 255}},   {'g', {0, 255, 0, 255}},
        {'b', {0, 0, 255, 255}}, {'w', {255, 255, 255, 255}}, {'y', {255, 255, 0, 255}}, {'m', {255, 0, 255, 255}}};
    return kPalette;
}

/// The bitmap that rows of letters spell.
inline Bitmap bitmapOf(const std::vector<std::string>& rows) {
    Bitmap bitmap{static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), {}};
    for (const std::string& row : rows) {
        for (const char letter : row) {
            bitmap.texels.push_back(palette().at(letter));
        }
    }
    return bitmap;
}

/// The letters of a bitmap, with `?` for any other colour.
inline std::vector<std::string> lettersOf(const Bitmap& bitmap) {
    std::vector<std::string> rows(static_cast<std::size_t>(bitmap.height),
                                  std::string(static_cast<std::size_t>(bitmap.width), '?'));
    for (std::size_t index = 0; index < bitmap.texels.size(); ++index) {
        for (const auto& [letter, texel] : palette()) {
            if (bitmap.texels[index] == texel) {
                rows[index / rows.front().size()][index % rows.front().size()] = letter;
            }
        }
    }
    return rows;
}

} // namespace weft::testing
