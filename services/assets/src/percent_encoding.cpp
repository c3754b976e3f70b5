#include "percent_encoding.hpp"

#include <weft/core/from_chars.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

namespace weft::detail {

std::string percentEncoded(std::string_view text, std::string_view reserved) {
    const std::string_view inner = trim(text);
    const bool isWellFormed = isUtf8(text);
    std::string encoded;
    for (const char& letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool isOuter = &letter < inner.data() || &letter >= inner.data() + inner.size();
        if (letter == '%' || byte < ' ' || isOuter || (byte >= 0x80 && !isWellFormed) ||
            reserved.find(letter) != std::string_view::npos) {
            encoded += fmt::format("%{:02X}", byte);
        } else {
            encoded += letter;
        }
    }
    return encoded;
}

std::string percentDecoded(std::string_view text) {
    std::string decoded;
    for (std::size_t sign = text.find('%'); sign != std::string_view::npos; sign = text.find('%')) {
        const auto byte = fromChars<unsigned char>(text.substr(sign + 1, 2), 16);
        const bool isEscape = byte && sign + 2 < text.size();
        decoded.append(text.substr(0, sign)).append(1, isEscape ? static_cast<char>(*byte) : '%');
        text.remove_prefix(sign + (isEscape ? 3 : 1));
    }
    return decoded.append(text);
}

} // namespace weft::detail
