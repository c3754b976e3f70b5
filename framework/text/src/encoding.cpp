#include "text_size.hpp"

#include <weft/core/registration.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/encoding.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace weft {
namespace {

using namespace std::string_view_literals;

/// The encoding that a byte-order mark names, or that the zero byte in a first ASCII character gives away.
std::string markedEncoding(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        return "UTF-8";
    }
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) {
        return "UTF-32LE";
    }
    if (bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return "UTF-32BE";
    }
    if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0)) {
        return "UTF-16LE";
    }
    if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0)) {
        return "UTF-16BE";
    }
    return "";
}

/// Converts as much as is valid into `text`, and says whether that was all.
bool convertToUtf8(std::string_view bytes, const std::string& encoding, std::string& text) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return false;
    }
    const Registration closer([converter] { iconv_close(converter); });
    text.reserve(bytes.size());
    char* in = const_cast<char*>(bytes.data()); // iconv only reads it
    std::size_t inLeft = bytes.size();
    std::array<char, 65536> piece{};
    for (std::size_t before = 0; inLeft > 0 && inLeft != before;) {
        before = inLeft;
        char* out = piece.data();
        std::size_t outLeft = piece.size();
        iconv(converter, &in, &inLeft, &out, &outLeft);
        text.append(piece.data(), out);
    }
    if (isUtf8(text)) {
        return inLeft == 0;
    }
    // glibc lets numbers past the end of Unicode through.
    std::string_view rest = text;
    while (takeCharacter(rest)) {
    }
    text.resize(text.size() - rest.size() - 1);
    return false;
}

void unifyLineEnds(std::string& text) {
    std::size_t length = std::min(text.find('\r'), text.size());
    char previous = 0;
    for (const char letter : std::string_view(text).substr(length)) {
        if (letter != '\n' || previous != '\r') {
            text[length++] = letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    text.resize(length);
}

/// Drops byte-order marks from the start of each line, where joining files leaves them, and DOS's end-of-file mark.
void dropMarks(std::string& text) {
    static constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    std::size_t length = std::min(text.find(kByteOrderMark), text.size());
    for (std::string_view rest = std::string_view(text).substr(length); !rest.empty();) {
        if ((length == 0 || text[length - 1] == '\n') && rest.starts_with(kByteOrderMark)) {
            rest.remove_prefix(kByteOrderMark.size());
        } else {
            text[length++] = rest.front();
            rest.remove_prefix(1);
        }
    }
    text.resize(length - (length > 0 && text[length - 1] == '\x1A' ? 1 : 0));
}

/// Text pasted from elsewhere can leave one line of a UTF-8 file in another encoding. Reading all of it in that one
/// would garble the rest, so this finds the first line that is not UTF-8, if another line is UTF-8 beyond ASCII.
std::optional<int> findForeignLine(std::string bytes) {
    unifyLineEnds(bytes);
    std::optional<int> foreign;
    bool hasUtf8 = false;
    std::string_view rest = bytes;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = takeLine(rest);
        if (!isUtf8(line)) {
            foreign = foreign.value_or(number);
        } else if (std::ranges::any_of(line, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; })) {
            hasUtf8 = true;
        }
    }
    return hasUtf8 ? foreign : std::nullopt;
}

int lastLineOf(std::string_view text) {
    return 1 + static_cast<int>(std::ranges::count(text, '\n'));
}

/// Any bytes can be read as Windows-1252. But its languages have no word of five unlike accented letters in a row, as
/// Russian, Greek or Chinese text seems to have when it is read so.
std::optional<int> findOtherScript(std::string_view bytes) {
    std::size_t run = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const bool isUnlike = at == 0 || bytes[at] != bytes[at - 1];
        run = static_cast<unsigned char>(bytes[at]) < 0x80 ? 0 : run + (isUnlike ? 1 : 0);
        if (run == 5) {
            return lastLineOf(bytes.substr(0, at));
        }
    }
    return std::nullopt;
}

/// Whether text in single bytes has too many lines, as far as can be told without decoding it.
bool hasTooManyLineEnds(std::string_view bytes) {
    return bytes.size() > kMaxTextLines && std::ranges::any_of("\n\r"sv, [bytes](char end) {
               std::size_t count = 0;
               for (std::size_t at = bytes.find(end); at != std::string_view::npos && count <= kMaxTextLines;
                    at = bytes.find(end, at + 1)) {
                   ++count;
               }
               return count > kMaxTextLines;
           });
}

void reportTooManyLines(const Source& source, Diagnostics& diagnostics) {
    diagnostics.error({source.file}, fmt::format("this file has more than the limit of {} lines", kMaxTextLines));
}

} // namespace

bool detail::checkTextSize(const Source& source, std::size_t limit, Diagnostics& diagnostics) {
    if (source.bytes.size() > limit) {
        diagnostics.error({source.file}, fmt::format("this file is larger than the limit of {} MB{}", limit >> 20U,
                                                     limit == kMaxTextBytes ? " for text" : ""));
    }
    return source.bytes.size() <= limit;
}

std::optional<std::string> decodeText(const Source& source, Diagnostics& diagnostics, const std::string& fallback) {
    if (!detail::checkTextSize(source, kMaxTextBytes, diagnostics)) {
        return std::nullopt;
    }
    std::string encoding = markedEncoding(source.bytes);
    const bool isWide = encoding.size() > "UTF-8"sv.size();
    if (!isWide && hasTooManyLineEnds(source.bytes)) {
        reportTooManyLines(source, diagnostics);
        return std::nullopt;
    }
    std::string text;
    bool isWhole = true;
    if (!isWide && isUtf8(source.bytes)) {
        text = source.bytes;
    } else {
        encoding = encoding.empty() ? fallback : encoding;
        isWhole = convertToUtf8(source.bytes, encoding, text);
    }
    unifyLineEnds(text);
    dropMarks(text);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        diagnostics.error({source.file, lastLineOf(std::string_view(text).substr(0, zero))},
                          "this is not text: it holds a zero byte");
        return std::nullopt;
    }
    if (!isWhole) {
        diagnostics.error({source.file, lastLineOf(text)}, fmt::format("this line cannot be read as {}", encoding),
                          "save the file as UTF-8");
        return std::nullopt;
    }
    if (std::cmp_greater(lastLineOf(text) - (text.ends_with('\n') ? 1 : 0), kMaxTextLines)) {
        reportTooManyLines(source, diagnostics);
        return std::nullopt;
    }
    if (encoding != "WINDOWS-1252") {
        return text;
    }
    if (const auto line = findForeignLine(std::string(source.bytes))) {
        diagnostics.error({source.file, *line}, "this line is not UTF-8, though others in the file are",
                          "type its accented letters again, and save the file as UTF-8");
        return std::nullopt;
    }
    if (const auto line = findOtherScript(source.bytes)) {
        diagnostics.warning({source.file, *line},
                            "this file is read as Windows-1252, but this line seems to be in another encoding",
                            "save the file as UTF-8");
    }
    return text;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

} // namespace weft
