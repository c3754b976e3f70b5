#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace weft {
namespace {

/// The first character that needs each number of bytes.
constexpr std::array<char32_t, 5> kFirstOfLength{0, 0, 0x80, 0x800, 0x10000};

bool isTerminalControl(char32_t character) {
    const auto isIn = [character](char32_t first, char32_t last) { return character >= first && character <= last; };
    // The last two ranges are the separators of lines and paragraphs, and the overrides and isolates of direction.
    return (character < 0x20 && character != '\t') || isIn(0x7F, 0x9F) || isIn(0x2028, 0x202E) || isIn(0x2066, 0x2069);
}

std::string withControlsWrittenOut(std::string_view text, bool keepsLineFeeds) {
    std::string shown;
    shown.reserve(text.size());
    while (true) {
        const auto plain = static_cast<std::size_t>(
            std::ranges::find_if(text, [](unsigned char byte) { return byte < 0x20 || byte >= 0x7F; }) - text.begin());
        shown += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty()) {
            return shown;
        }
        const std::string_view before = text;
        // A terminal that is not set to UTF-8 takes a malformed byte for the character of that number.
        const char32_t character = takeCharacter(text).value_or(static_cast<unsigned char>(before.front()));
        if (isTerminalControl(character) && (character != '\n' || !keepsLineFeeds)) {
            shown += fmt::format("\\u{:04X}", static_cast<std::uint32_t>(character));
        } else {
            shown += before.substr(0, before.size() - text.size());
        }
    }
}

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
        appendCharacter(shown, character == '\t' || isTerminalControl(character) ? U' ' : character);
    }
    return text.empty() ? shown : shown + "...";
}

std::string printable(std::string_view text) {
    return withControlsWrittenOut(text, false);
}

std::string printableLines(std::string_view text) {
    return withControlsWrittenOut(text, true);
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
