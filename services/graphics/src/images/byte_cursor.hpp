// Little-endian fields, as the headers of BMP and TGA files have them.
#pragma once

#include "image_formats.hpp"

#include <numeric>
#include <utility>

namespace weft::detail {

/// Reads through a file, and throws at an attempt to pass its end.
struct ByteCursor {
    std::string_view rest;

    ByteCursor(std::string_view file, std::size_t start) : rest(file) { take(start); }

    std::string_view take(std::size_t count) {
        if (count > rest.size()) {
            throw damagedImage("it ends early");
        }
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }

    /// An unsigned number of up to four bytes.
    std::uint32_t number(std::size_t size) {
        const std::string_view bytes = take(size);
        return std::accumulate(bytes.rbegin(), bytes.rend(), std::uint32_t{0}, [](std::uint32_t high, char byte) {
            return high << 8U | static_cast<unsigned char>(byte);
        });
    }
};

/// The `size` bytes of a field, at most eight.
[[nodiscard]] inline std::string littleEndian(std::uint64_t value, std::size_t size = 4) {
    std::string bytes;
    for (; bytes.size() < size; value >>= 8U) {
        bytes += static_cast<char>(value);
    }
    return bytes;
}

} // namespace weft::detail
