#pragma once

#include <algorithm>
#include <string_view>

namespace weft::detail {

/// The number in `size` bytes, as fonts store it. Bytes past the end are left out.
[[nodiscard]] inline std::size_t bigEndianAt(std::string_view bytes, std::size_t at, std::size_t size = 2) {
    std::size_t value = 0;
    for (const char byte : bytes.substr(std::min(at, bytes.size()), size)) {
        value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
}

} // namespace weft::detail
