// Prepares a BMP file for stb_image. That misreads OS/2's header and the one of 56 bytes, leaves the end of a short
// palette uninitialised, and has no run-length coding. So it is given a version 4 header, 256 colours and plain rows.
#include "byte_cursor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace weft::detail {
namespace {

constexpr std::size_t kInfoHeaderOffset = 14;
constexpr std::size_t kV4HeaderSize = 108;
enum BmpCompression : std::uint32_t { Uncompressed = 0, Rle8 = 1, Rle4 = 2, BitFields = 3, AlphaBitFields = 6 };

/// Expands runs of 4 or 8 bits an index into rows of a byte an index. Texels that are skipped get the first colour,
/// as in paint programs.
std::string expandBmpRuns(ByteCursor runs, std::uint32_t depth, const Bitmap& bitmap) {
    enum Escape : std::uint32_t { EndOfRow, EndOfImage, Delta };
    const std::size_t pitch = (static_cast<std::size_t>(bitmap.width) + 3) / 4 * 4;
    std::string rows(pitch * static_cast<std::size_t>(bitmap.height), '\0');
    std::size_t x = 0;
    for (std::size_t row = 0; row < rows.size();) {
        // A run repeats one byte, and a literal uses each of its bytes once. Some programs code past a row's end.
        const auto put = [&](std::size_t count, std::string_view bytes) {
            for (std::size_t at = 0; at < count && x < pitch; ++at, ++x) {
                const unsigned byte = static_cast<unsigned char>(bytes[at * depth / 8 % bytes.size()]);
                rows[row + x] = static_cast<char>(depth == 8 ? byte : byte >> (4 - at % 2 * 4) & 0xFU);
            }
        };
        if (const std::uint32_t count = runs.number(1); count > 0) {
            put(count, runs.take(1));
        } else if (const std::uint32_t escape = runs.number(1); escape == Delta) {
            x += runs.number(1);
            row += runs.number(1) * pitch;
        } else if (escape > Delta) {
            put(escape, runs.take((std::size_t{escape} * depth + 15) / 16 * 2));
        } else {
            x = 0;
            row = escape == EndOfImage ? rows.size() : row + pitch;
        }
    }
    return rows;
}

/// Each colour in four bytes, with black for those that the file leaves out.
std::string fullBmpPalette(std::string_view stored, std::size_t entrySize) {
    std::string palette(std::size_t{4} * 256, '\0');
    for (std::size_t entry = 0; entry < std::min<std::size_t>(stored.size() / entrySize, 256); ++entry) {
        stored.copy(&palette[4 * entry], 3, entry * entrySize);
    }
    return palette;
}

} // namespace

Bitmap decodeBmp(std::string_view file) {
    const std::size_t headerSize = ByteCursor(file, kInfoHeaderOffset).number(4);
    const auto field = [&](std::size_t at, std::size_t size = 4) {
        return at + size <= headerSize ? ByteCursor(file, kInfoHeaderOffset + at).number(size) : 0;
    };
    const bool isOs2 = headerSize == 12;
    const std::uint32_t width = isOs2 ? field(4, 2) : field(4);
    const std::uint32_t height = isOs2 ? field(6, 2) : field(8);
    const std::uint32_t depth = field(isOs2 ? 10 : 14, 2);
    const std::uint32_t compression = field(16);
    const bool hasRuns = (compression == Rle8 && depth == 8) || (compression == Rle4 && depth == 4);
    const bool hasMasks = (compression == BitFields || compression == AlphaBitFields) && (depth == 16 || depth == 32);
    const bool isPlain = compression == Uncompressed && (depth == 1 || depth == 4 || (depth % 8 == 0 && depth <= 32));
    if (!hasRuns && !hasMasks && !isPlain) {
        throw Error(fmt::format("Weft does not read a BMP file of {} bits with compression {}", depth, compression),
                    "save it as PNG");
    }
    // A negative height means that the top row is first.
    Bitmap bitmap =
        allocateBitmap(static_cast<std::int32_t>(width), std::abs(std::int64_t{static_cast<std::int32_t>(height)}));
    const std::size_t texelOffset = ByteCursor(file, 10).number(4);
    const ByteCursor texels(file, texelOffset);
    // A file is cut short too if it lacks the stated length of its runs, or a colour profile, which is not used.
    ByteCursor(texels).take(hasRuns ? field(20) : 0);
    if (constexpr std::uint32_t kEmbeddedProfile = 0x4D424544; field(56) == kEmbeddedProfile) {
        ByteCursor(file, kInfoHeaderOffset + field(112)).take(field(116));
    }

    const std::string_view colors =
        file.substr(0, texelOffset).substr(std::min(kInfoHeaderOffset + headerSize, texelOffset));
    const std::string palette = depth <= 8 ? fullBmpPalette(colors, isOs2 ? 3 : 4) : "";
    std::string plain = "BM" + littleEndian(0, 8) + littleEndian(kInfoHeaderOffset + kV4HeaderSize + palette.size()) +
                        littleEndian(kV4HeaderSize) + littleEndian(width) + littleEndian(height) + littleEndian(1, 2) +
                        littleEndian(hasRuns ? 8 : depth, 2) + littleEndian(hasMasks ? BitFields : Uncompressed) +
                        std::string(20, '\0');
    if (hasMasks) {
        // The masks follow a header of 40 bytes, and lie at the same offset within a longer one.
        plain += ByteCursor(file, plain.size()).take(compression == AlphaBitFields || headerSize >= 56 ? 16 : 12);
    }
    plain.resize(kInfoHeaderOffset + kV4HeaderSize);
    decodeWithStb(plain.append(palette).append(hasRuns ? expandBmpRuns(texels, depth, bitmap) : texels.rest), bitmap);
    return bitmap;
}

} // namespace weft::detail
