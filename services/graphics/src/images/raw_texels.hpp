// What BMP and TGA files have in common: numbers with the low byte first, and texels as fields of bits.
#pragma once

#include "image_formats.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace weft::detail {

/// Reads through a file, and throws at an attempt to pass its end.
class ByteCursor {
public:
    ByteCursor(std::string_view file, std::size_t start) : rest_(file) { take(start); }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            throw damagedImage("it ends early");
        }
        const std::string_view taken(rest_.data(), count);
        rest_.remove_prefix(count);
        return taken;
    }

    /// A number of up to four bytes.
    std::uint32_t number(std::size_t size) {
        const std::string_view bytes = take(size);
        std::uint32_t value = 0;
        while (size-- > 0) {
            value = value << 8U | static_cast<unsigned char>(bytes[size]);
        }
        return value;
    }

private:
    std::string_view rest_;
};

/// Turns a packed number into a texel. A part with no bits is 0, or opaque.
class BitFields {
public:
    /// The bits of red, green, blue and opacity.
    explicit BitFields(const std::array<std::uint32_t, 4>& masks) {
        for (std::size_t part = 0; part < masks.size(); ++part) {
            Field& field = fields_.at(part);
            const std::uint32_t mask = masks.at(part);
            // Only the highest eight bits count.
            field.shift = mask != 0 ? std::max(std::countr_zero(mask), 24 - std::countl_zero(mask)) : 0;
            field.mask = mask >> field.shift;
            field.levels[0] = part == 3 && mask == 0 ? 255 : 0;
            for (std::uint32_t level = 1; level <= field.mask; ++level) {
                field.levels.at(level) = static_cast<std::uint8_t>((level * 255 + field.mask / 2) / field.mask);
            }
        }
    }

    /// Five bits a colour in 16 bits or fewer, and else eight; blue is lowest. The rest may be opacity.
    [[nodiscard]] static BitFields usual(std::uint32_t depth, bool hasOpacity) {
        return depth <= 16 ? BitFields({0x7C00, 0x3E0, 0x1F, hasOpacity ? 0x8000U : 0})
                           : BitFields({0xFF0000, 0xFF00, 0xFF, hasOpacity ? 0xFF000000 : 0});
    }

    [[nodiscard]] Texel operator()(std::uint32_t packed) const {
        const auto level = [packed](const Field& field) { return field.levels[packed >> field.shift & field.mask]; };
        return {level(fields_[0]), level(fields_[1]), level(fields_[2]), level(fields_[3])};
    }

private:
    struct Field {
        int shift = 0;
        std::uint32_t mask = 0;
        std::array<std::uint8_t, 256> levels{};
    };

    std::array<Field, 4> fields_;
};

/// Many programs write zeros in bits that the header does not promise to be opacity.
inline void makeOpaqueIfAllClear(Bitmap& bitmap) {
    if (std::ranges::all_of(bitmap.texels, [](Texel texel) { return texel.a == 0; })) {
        std::ranges::for_each(bitmap.texels, [](Texel& texel) { texel.a = 255; });
    }
}

} // namespace weft::detail
