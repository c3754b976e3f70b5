#include <weft/core/from_chars.hpp>
#include <weft/core/guid.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

namespace weft {

std::optional<Guid> Guid::parse(std::string_view text) {
    text = trim(text);
    if (text.starts_with('{') && text.ends_with('}')) {
        text = text.substr(1, text.size() - 2);
    }
    std::string digits(text);
    if (text.size() == 36 && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-') {
        std::erase(digits, '-');
    }
    const auto high = detail::fromChars<std::uint64_t>(std::string_view(digits).substr(0, 16), 16);
    const auto low =
        digits.size() == 32 ? detail::fromChars<std::uint64_t>(std::string_view(digits).substr(16), 16) : std::nullopt;
    return high && low ? std::optional(Guid{*high, *low}) : std::nullopt;
}

Guid Guid::derive(std::string_view key) {
    return {hashBytes(key, 1), hashBytes(key, 2)};
}

std::string Guid::hex() const {
    return fmt::format("{:016x}{:016x}", high, low);
}

std::string Guid::dashed() const {
    std::string text = hex();
    for (const std::size_t place : {20U, 16U, 12U, 8U}) {
        text.insert(place, 1, '-');
    }
    return text;
}

} // namespace weft
