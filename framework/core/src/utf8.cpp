#include <weft/core/utf8.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace weft {
namespace {

/// The first character that needs each number of bytes.
constexpr std::array<char32_t, 5> kFirstOfLength{0, 0, 0x80, 0x800, 0x10000};

} // namespace

std::optional<char32_t> takeCharacter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return lead;
    }
    if (length == 1 || length > 4 || text.size() < length - 1) {
        return std::nullopt;
    }
    char32_t character = lead & (0x7FU >> length);
    for (const char next : text.substr(0, length - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if ((byte & 0xC0U) != 0x80U) {
            return std::nullopt;
        }
        character = (character << 6U) | (byte & 0x3FU);
    }
    if (character < kFirstOfLength[length] || !isCharacter(character)) {
        return std::nullopt;
    }
    text.remove_prefix(length - 1);
    return character;
}

void appendCharacter(std::string& text, char32_t character) {
    if (!isCharacter(character)) {
        character = 0xFFFD;
    }
    unsigned length = 4;
    while (character < kFirstOfLength[length]) {
        --length;
    }
    const unsigned marker = length == 1 ? 0 : 0xFF00U >> length;
    text += static_cast<char>(marker | (character >> (6 * (length - 1))));
    while (--length > 0) {
        text += static_cast<char>(0x80U | ((character >> (6 * (length - 1))) & 0x3FU));
    }
}

std::string excerpt(std::string_view text, std::size_t length) {
    std::string shown;
    for (; !text.empty() && length > 0; --length) {
        const char32_t character = takeCharacter(text).value_or(0xFFFD);
        appendCharacter(shown, character < 0x20 || character == 0x7F ? U' ' : character);
    }
    return text.empty() ? shown : shown + "...";
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        // Most text is ASCII, which is passed eight bytes at a time.
        if (std::uint64_t word = 0; text.size() >= sizeof word) {
            std::memcpy(&word, text.data(), sizeof word);
            if ((word & 0x8080'8080'8080'8080U) == 0) {
                text.remove_prefix(sizeof word);
                continue;
            }
        }
        if (!takeCharacter(text)) {
            return false;
        }
    }
    return true;
}

} // namespace weft
