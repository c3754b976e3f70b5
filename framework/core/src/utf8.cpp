#include <weft/core/utf8.hpp>

#include <boost/nowide/utf/utf.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iterator>

namespace weft {
namespace {

using Utf8 = boost::nowide::utf::utf_traits<char>;

bool isTerminalControl(char32_t character) {
    const auto isIn = [character](char32_t first, char32_t last) { return character >= first && character <= last; };
    // The last two ranges are the separators of lines and paragraphs, and the overrides and isolates of direction.
    return (character < 0x20 && character != '\t') || isIn(0x7F, 0x9F) || isIn(0x2028, 0x202E) || isIn(0x2066, 0x2069);
}

std::string escapeControls(std::string_view text, bool keepsLineFeeds) {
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
    const char* end = text.data();
    // For malformed bytes, Boost gives a number past the end of Unicode.
    const char32_t character = Utf8::decode(end, text.data() + text.size());
    text.remove_prefix(isCharacter(character) ? static_cast<std::size_t>(end - text.data()) : 1);
    return isCharacter(character) ? std::optional(character) : std::nullopt;
}

void appendCharacter(std::string& text, char32_t character) {
    Utf8::encode(isCharacter(character) ? character : U'\uFFFD', std::back_inserter(text));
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
    return escapeControls(text, false);
}

std::string printableLines(std::string_view text) {
    return escapeControls(text, true);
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
