#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// Whether Unicode can give this number to a character: it is in range, and no half of a UTF-16 pair.
[[nodiscard]] constexpr bool isCharacter(char32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code >= 0xE000);
}

/// Removes the first character from non-empty `text` and returns it. At a malformed byte, removes that byte alone.
[[nodiscard]] std::optional<char32_t> takeCharacter(std::string_view& text);

/// Appends a character to `text`, as UTF-8. A number that is none becomes U+FFFD.
void appendCharacter(std::string& text, char32_t character);

/// At most `length` characters of `text` as one line of well-formed UTF-8, to quote in a message.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t length = 60);

/// `text` with each character that a terminal would act on written out, as in `\u001B`: line ends, the other control
/// characters but the tab, and those that reorder a line. JSON stays JSON, with the same values.
[[nodiscard]] std::string printable(std::string_view text);

/// `printable` for text of several lines, whose line feeds stay.
[[nodiscard]] std::string printableLines(std::string_view text);

/// Whether all of `text` is well-formed UTF-8.
[[nodiscard]] bool isUtf8(std::string_view text);

} // namespace weft
