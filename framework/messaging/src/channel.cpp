#include <weft/core/from_chars.hpp>
#include <weft/core/names.hpp>
#include <weft/messaging/channel.hpp>

#include <fmt/core.h>

namespace weft {

std::optional<Channel> Channel::parse(std::string_view text) {
    text = trim(text);
    if (text.empty()) {
        return std::nullopt;
    }
    const auto first = static_cast<unsigned char>(text.front());
    if (first == '_' || first >= 0x80 || (first >= 'A' && first <= 'Z') || (first >= 'a' && first <= 'z')) {
        const bool lacksHexPrefix =
            text.size() == 16 && text.find_first_not_of("0123456789ABCDEFabcdef") == std::string_view::npos;
        return lacksHexPrefix ? std::nullopt : std::optional(named(text));
    }
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    const auto number = detail::fromChars<std::uint64_t>(text.substr(isHex ? 2 : 0), isHex ? 16 : 10);
    return number ? std::optional(Channel{*number}) : std::nullopt;
}

std::string Channel::text() const {
    return fmt::format("0x{:016X}", id);
}

} // namespace weft
