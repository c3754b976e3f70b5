// Reads Truevision's TGA files. The libraries that do so bring a display's libraries with them.
#include "raw_texels.hpp"

namespace weft::detail {
namespace {

struct TgaHeader {
    static constexpr std::size_t kSize = 18;
    static constexpr std::uint32_t kMapped = 1;
    static constexpr std::uint32_t kColors = 2;
    static constexpr std::uint32_t kGrey = 3;
    /// Is added to one of those.
    static constexpr std::uint32_t kRuns = 8;

    explicit TgaHeader(std::string_view file) : rest(file, 0) {}

    ByteCursor rest;
    std::uint32_t idSize = rest.number(1);
    std::uint32_t mapType = rest.number(1);
    std::uint32_t imageType = rest.number(1);
    std::uint32_t firstInMap = rest.number(2);
    std::uint32_t mapLength = rest.number(2);
    std::uint32_t mapDepth = rest.number(1);
    std::uint32_t placeOnScreen = rest.number(4);
    std::uint32_t width = rest.number(2);
    std::uint32_t height = rest.number(2);
    std::uint32_t depth = rest.number(1);
    std::uint32_t descriptor = rest.number(1);

    [[nodiscard]] std::uint32_t kind() const { return imageType & ~kRuns; }
    [[nodiscard]] std::uint32_t opacityBits() const { return descriptor & 0xFU; }
    [[nodiscard]] bool startsAtRight() const { return (descriptor & 0x10U) != 0; }
    [[nodiscard]] bool startsAtTop() const { return (descriptor & 0x20U) != 0; }

    /// How a colour of so many bits is packed.
    [[nodiscard]] BitFields fields(std::uint32_t bits) const {
        return kind() == kGrey || bits == 8 ? BitFields({0xFF, 0xFF, 0xFF, bits == 16 ? 0xFF00U : 0})
                                            : BitFields::usual(bits, bits == 32 || (bits == 16 && opacityBits() > 0));
    }
};

bool isTgaDepth(std::uint32_t bits) {
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// Fills the texels in the file's order. A run may go on into the next row.
template <class Next>
void readTgaTexels(TgaHeader& file, std::vector<Texel>& texels, const Next& next) {
    if ((file.imageType & TgaHeader::kRuns) == 0) {
        std::ranges::generate(texels, next);
        return;
    }
    for (auto at = texels.begin(); at != texels.end();) {
        const std::uint32_t packet = file.rest.number(1);
        const auto count = std::min<std::ptrdiff_t>((packet & 0x7FU) + 1, texels.end() - at);
        at = packet >= 0x80 ? std::fill_n(at, count, next()) : std::generate_n(at, count, next);
    }
}

} // namespace

bool looksLikeTga(std::string_view file) {
    if (file.size() < TgaHeader::kSize) {
        return false;
    }
    const TgaHeader header(file);
    const bool hasMap = header.mapType == 1 && isTgaDepth(header.mapDepth);
    const bool isDirect = header.kind() == TgaHeader::kColors || header.kind() == TgaHeader::kGrey;
    return isTgaDepth(header.depth) && header.width > 0 && header.height > 0 &&
           (isDirect ? hasMap || header.mapType == 0 : hasMap && header.kind() == TgaHeader::kMapped);
}

Bitmap decodeTga(std::string_view file) {
    TgaHeader tga(file);
    Bitmap bitmap = bitmapOfStatedSize(tga.width, tga.height);
    tga.rest.take(tga.idSize);
    std::vector<Texel> map(tga.mapType == 1 ? tga.mapLength : 0);
    std::ranges::generate(
        map, [&tga, fields = tga.fields(tga.mapDepth)] { return fields(tga.rest.number((tga.mapDepth + 7) / 8)); });
    const std::size_t size = (tga.depth + 7) / 8;
    const BitFields fields = tga.fields(tga.depth);
    const bool isMapped = tga.kind() == TgaHeader::kMapped;
    readTgaTexels(tga, bitmap.texels, [&] {
        const std::uint32_t packed = tga.rest.number(size);
        if (isMapped && packed - tga.firstInMap >= map.size()) {
            throw damagedImage("a texel is not in its colour map");
        }
        return isMapped ? map[packed - tga.firstInMap] : fields(packed);
    });
    for (int row = 0; !tga.startsAtTop() && row < bitmap.height / 2; ++row) {
        std::swap_ranges(&bitmap.at(0, row), &bitmap.at(0, row) + bitmap.width, &bitmap.at(0, bitmap.height - 1 - row));
    }
    for (int row = 0; tga.startsAtRight() && row < bitmap.height; ++row) {
        std::reverse(&bitmap.at(0, row), &bitmap.at(0, row) + bitmap.width);
    }
    if (tga.opacityBits() < 8) {
        makeOpaqueIfAllClear(bitmap);
    }
    return bitmap;
}

} // namespace weft::detail
