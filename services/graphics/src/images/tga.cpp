// Prepares a TGA file for stb_image, and applies what that ignores: the first index of the colour map, the bits of
// opacity, and rows that run from the right.
#include "byte_cursor.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::size_t kTgaHeaderSize = 18;
/// Run-length coding adds 8 to the type.
enum TgaType : std::uint32_t { ColorMapped = 1, TrueColor = 2, Greyscale = 3, RunLength = 8 };

bool isTgaDepth(std::uint32_t bits) {
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// Gets the top bit of 16-bit colours by a second pass: as the red of a colour map, or else as the opacity of grey.
void applyOpacityBit(std::string file, std::size_t mapLength, Bitmap& bitmap) {
    for (std::size_t highByte = kTgaHeaderSize + 1; highByte < kTgaHeaderSize + 2 * mapLength; highByte += 2) {
        file[highByte] = static_cast<char>(static_cast<unsigned char>(file[highByte]) >> 1U);
    }
    file[2] = static_cast<char>(static_cast<unsigned char>(file[2]) | (mapLength > 0 ? ColorMapped : Greyscale));
    Bitmap second = bitmap;
    decodeWithStb(file, second);
    for (std::size_t at = 0; at < bitmap.texels.size(); ++at) {
        bitmap.texels[at].a = (mapLength > 0 ? second.texels[at].r : second.texels[at].a) >= 0x80 ? 255 : 0;
    }
}

} // namespace

bool looksLikeTga(std::string_view file) {
    const auto field = [file](std::size_t at, std::size_t size = 1) { return ByteCursor(file, at).number(size); };
    if (file.size() < kTgaHeaderSize || !isTgaDepth(field(16)) || field(12, 2) == 0 || field(14, 2) == 0) {
        return false;
    }
    const std::uint32_t type = field(2) & ~RunLength;
    const bool hasMap = field(1) == 1 && isTgaDepth(field(7));
    return type == TrueColor || type == Greyscale ? hasMap || field(1) == 0 : hasMap && type == ColorMapped;
}

Bitmap decodeTga(std::string_view file) {
    const auto field = [file](std::size_t at, std::size_t size = 1) { return ByteCursor(file, at).number(size); };
    const std::uint32_t type = field(2) & ~RunLength;
    const std::size_t firstIndex = field(3, 2);
    const std::size_t mapLength = field(1) == 1 ? field(5, 2) : 0;
    const std::size_t entrySize = (field(7) + 7) / 8;
    const std::uint32_t opacityBits = field(17) & 0xFU;
    const bool startsAtRight = (field(17) & 0x10U) != 0;
    Bitmap bitmap = allocateBitmap(field(12, 2), field(14, 2));
    ByteCursor body(file, kTgaHeaderSize + field(0));
    const std::string_view map = body.take(mapLength * entrySize);

    // The same file with no id, and with a colour map that starts at index 0, or none where it is not used.
    std::string plain = littleEndian(0, 1) + littleEndian(type == ColorMapped ? 1 : 0, 1) + file[2] +
                        littleEndian(0, 2) + littleEndian(firstIndex + mapLength, 2);
    plain += file.substr(plain.size(), kTgaHeaderSize - plain.size());
    if (type == ColorMapped) {
        plain.append(firstIndex * entrySize, '\0').append(map);
    }
    decodeWithStb(plain.append(body.rest), bitmap);

    if (type != Greyscale && field(type == ColorMapped ? 7 : 16) == 16 && opacityBits > 0) {
        applyOpacityBit(std::move(plain), type == ColorMapped ? firstIndex + mapLength : 0, bitmap);
    }
    // Many programs write zeros in bits that the header does not promise to be opacity.
    if (opacityBits < 8 && std::ranges::all_of(bitmap.texels, [](Texel texel) { return texel.a == 0; })) {
        std::ranges::for_each(bitmap.texels, [](Texel& texel) { texel.a = 255; });
    }
    for (int row = 0; startsAtRight && row < bitmap.height; ++row) {
        std::reverse(&bitmap.at(0, row), &bitmap.at(0, row) + bitmap.width);
    }
    return bitmap;
}

} // namespace weft::detail
