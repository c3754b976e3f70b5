#include <weft/core/names.hpp>
#include <weft/messaging/channel.hpp>

#include <fmt/core.h>

#include <charconv>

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
    Channel channel;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data() + (isHex ? 2 : 0), end, channel.id, isHex ? 16 : 10);
    return result.ec == std::errc() && result.ptr == end ? std::optional(channel) : std::nullopt;
}

std::string Channel::text() const {
    return fmt::format("0x{:016X}", id);
}

} // namespace weft
