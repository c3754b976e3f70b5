#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace weft::detail {

/// The number that `std::from_chars` reads with these options, such as a base; nothing unless that is all of `text`.
template <class T, class... Options>
[[nodiscard]] std::optional<T> fromChars(std::string_view text, Options... options) {
    T value{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value, options...);
    return result.ec == std::errc() && result.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

} // namespace weft::detail
