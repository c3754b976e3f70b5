#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/platform/transcode.hpp>
#include <weft/text/encoding.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace weft {
namespace {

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

int lastLineOf(std::string_view text) {
    return 1 + static_cast<int>(std::ranges::count(text, '\n'));
}

/// The offset of the first byte that is not well-formed UTF-8, or `npos`.
std::size_t findMalformed(std::string_view text) {
    for (std::string_view rest = isUtf8(text) ? "" : text; !rest.empty();) {
        if (!takeCharacter(rest)) {
            return text.size() - rest.size() - 1;
        }
    }
    return std::string_view::npos;
}

/// The command leaves the encoding to the user, since a wrong one would garble the file with no error.
std::string conversionHint(const Source& source, const std::string& declared) {
    const bool isMarked = !detail::encodingOf(source.bytes, "").empty();
    if (!isMarked && !sameName(declared, "UTF-8")) {
        return "save it as UTF-8, and declare that";
    }
    if (isMarked || !isFile(source.file)) {
        return "save it as UTF-8";
    }
    const std::string path = absolutePath(source.file);
    return fmt::format("save it as UTF-8, or if all of it is in one ENCODING, such as WINDOWS-1252 (western European), "
                       "WINDOWS-1250 (central European) or WINDOWS-1251 (Cyrillic), run "
                       "`iconv -f ENCODING -t UTF-8 {0} > {1} && mv {1} {0}`",
                       quoteShell(path), quoteShell(path + ".utf8"));
}

} // namespace

bool detail::checkTextSize(const Source& source, std::size_t limit, Diagnostics& diagnostics) {
    if (source.bytes.size() > limit) {
        diagnostics.error({source.file}, fmt::format("this file is larger than the limit of {} MB{}", limit >> 20U,
                                                     limit == kMaxTextBytes ? " for text" : ""));
    }
    return source.bytes.size() <= limit;
}

std::string detail::encodingOf(std::string_view bytes, const std::string& declared) {
    using Mark = std::pair<std::string_view, const char*>;
    // The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
    static constexpr std::array kMarks{Mark{"\xEF\xBB\xBF", "UTF-8"}, Mark{{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                                       Mark{{"\0\0\xFE\xFF", 4}, "UTF-32BE"}, Mark{"\xFF\xFE", "UTF-16LE"},
                                       Mark{"\xFE\xFF", "UTF-16BE"}};
    const auto* mark = std::ranges::find_if(kMarks, [bytes](Mark each) { return bytes.starts_with(each.first); });
    return mark != kMarks.end() ? mark->second : declared;
}

std::optional<std::string> decodeText(const Source& source, Diagnostics& diagnostics, const std::string& declared) {
    if (!detail::checkTextSize(source, kMaxTextBytes, diagnostics)) {
        return std::nullopt;
    }
    const std::string encoding = detail::encodingOf(source.bytes, declared);
    std::string text(sameName(encoding, "UTF-8") ? source.bytes : "");
    bool isWhole = sameName(encoding, "UTF-8") || platform::transcode(source.bytes, encoding, "UTF-8", text);
    // An XML declaration is found by reading the file as ASCII, so one that decodes to something else is false.
    if (source.bytes.starts_with("<?xml") && !text.starts_with("<?xml")) {
        text.clear();
        isWhole = false;
    }
    unifyLineEnds(text);
    dropMarks(text);
    if (std::cmp_greater(lastLineOf(text) - (text.ends_with('\n') ? 1 : 0), kMaxTextLines)) {
        diagnostics.error({source.file}, fmt::format("this file has more than the limit of {} lines", kMaxTextLines));
        return std::nullopt;
    }
    // iconv's result is checked too, since glibc lets numbers past the end of Unicode through.
    const std::size_t fault =
        std::min({text.find('\0'), findMalformed(text), isWhole ? std::string::npos : text.size()});
    if (fault == std::string::npos) {
        return text;
    }
    diagnostics.error({source.file, lastLineOf(std::string_view(text).substr(0, fault))},
                      fault == text.find('\0') ? "this is not text: it holds a zero byte"
                                               : "this line cannot be read as " + encoding,
                      conversionHint(source, declared));
    return std::nullopt;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

} // namespace weft
