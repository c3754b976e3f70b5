#pragma once

#include <weft/graphics/image.hpp>
#include <weft/testing/virtual_display.hpp>

namespace weft::testing {

/// What the X server shows of a window, from xwd's dump: a header, a palette, and rows of blue, green, red and a
/// spare.
[[nodiscard]] inline Bitmap pictureOf(const VirtualDisplay& display, const std::string& window) {
    const std::string dump = run(display.on({{"xwd", "-nobdrs", "-id", window}})).out;
    const auto byte = [&dump](std::size_t at) { return static_cast<std::uint8_t>(dump.at(at)); };
    const auto field = [&byte](std::size_t index) {
        return std::size_t{byte(4 * index + 2)} << 8U | byte(4 * index + 3);
    };
    Bitmap shown{static_cast<int>(field(4)), static_cast<int>(field(5)), {}};
    for (std::size_t pixel = 0; pixel < field(4) * field(5); ++pixel) {
        const std::size_t at =
            field(0) + 12 * field(19) + pixel / field(4) * field(12) + pixel % field(4) * field(11) / 8;
        shown.texels.push_back({byte(at + 2), byte(at + 1), byte(at), 255});
    }
    return shown;
}

} // namespace weft::testing
