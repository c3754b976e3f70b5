#pragma once

#include <charconv>
#include <memory>
#include <string_view>

namespace weft::detail {

/// Reads `text` into `value`, and says whether it was exactly `digits` hex digits.
template <class Unsigned>
[[nodiscard]] bool readHex(std::string_view text, std::size_t digits, Unsigned& value) {
    const char* end = std::to_address(text.end());
    return text.size() == digits && std::from_chars(std::to_address(text.begin()), end, value, 16).ptr == end;
}

} // namespace weft::detail
