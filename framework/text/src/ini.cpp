// inih parses the file. Left alone it would cut text in silence: a line after 199 bytes, a section's name after 49, a
// value at " ;" even in quotes, and whatever follows a "]". Only Debian's build has switches, and they are global. So
// what inih may have cut is read from the line itself. Lines are trimmed, or an indented one would continue the last.
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/ini.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>
#include <ini.h>

#include <algorithm>
#include <iomanip>
#include <optional>
#include <sstream>
#include <utility>

namespace weft {
namespace {

/// A `#` starts a comment only as a word of its own, so that `#fff` and `Level #2` are values.
std::string_view withoutComment(std::string_view text) {
    const auto isGap = [text](std::size_t at) { return at == text.size() || text[at] == ' ' || text[at] == '\t'; };
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (isGap(at - 1) && (text[at] == ';' || (text[at] == '#' && isGap(at + 1)))) {
            return trim(text.substr(0, at));
        }
    }
    return trim(text);
}

bool isBlankOrComment(std::string_view text) {
    text = trim(text);
    return text.empty() || text.front() == ';' || text.front() == '#';
}

/// The value in the text after a key's `=` or `:`, without its quotes and its comment.
std::string valueIn(std::string_view text) {
    if (const std::string_view quoted = trim(text); quoted.starts_with('"')) {
        std::string value;
        for (std::size_t at = 1; at < quoted.size(); ++at) {
            if (quoted.substr(at, 2) == "\"\"") {
                ++at;
            } else if (quoted[at] == '"') {
                if (isBlankOrComment(quoted.substr(at + 1))) {
                    return value;
                }
                break;
            }
            value += quoted[at];
        }
    }
    return std::string(withoutComment(text));
}

std::optional<std::string> decodeIni(const Source& source, Diagnostics& diagnostics) {
    return detail::checkTextSize(source, kMaxIniBytes, diagnostics) ? decodeText(source, diagnostics) : std::nullopt;
}

class IniParser {
public:
    IniParser(std::string_view text, const std::string& file, Diagnostics& diagnostics)
        : rest_(text), file_(file), diagnostics_(diagnostics) {}

    std::vector<IniEntry> parse() {
        const std::size_t errorsBefore = diagnostics_.errorCount();
        if (std::cmp_greater(std::ranges::count(rest_, '\n'), kMaxIniLines)) {
            diagnostics_.error({file_}, fmt::format("this file has more than the limit of {} lines", kMaxIniLines));
        } else if (const int faulty = ini_parse_stream(readLine, this, onEntry, this);
                   faulty != 0 && diagnostics_.errorCount() == errorsBefore) {
            diagnostics_.error({file_, faulty}, "cannot read this line", "a section's name holds no ; comment");
        }
        return std::move(entries_);
    }

private:
    /// inih's `fgets`. It gives as much of the next line as fits, and an empty line for a faulty header.
    static char* readLine(char* buffer, int size, void* self) {
        auto& parser = *static_cast<IniParser*>(self);
        parser.reportUnreadLine();
        if (parser.rest_.empty()) {
            return nullptr;
        }
        ++parser.line_;
        std::string_view line = trim(takeLine(parser.rest_));
        parser.unread_ = isBlankOrComment(line) ? "" : line;
        if (const std::size_t close = line.find(']'); line.starts_with('[')) {
            const bool isHeader = close <= kMaxIniNameBytes + 1 && isBlankOrComment(line.substr(close + 1));
            parser.section_ = isHeader ? line.substr(1, close - 1) : parser.section_;
            (isHeader ? parser.unread_ : line) = "";
        }
        const std::string start = std::string(line.substr(0, static_cast<std::size_t>(size) - 2)) + '\n';
        std::copy_n(start.c_str(), start.size() + 1, buffer);
        return buffer;
    }

    static int onEntry(void* self, const char* section, const char* key, const char* /*value*/) {
        auto& parser = *static_cast<IniParser*>(self);
        const std::size_t separator = withoutComment(parser.unread_).find_first_of("=:");
        if (separator != std::string_view::npos && trim(key).size() <= kMaxIniNameBytes) {
            parser.entries_.push_back(
                {std::string(trim(parser.section_.starts_with(section) ? parser.section_ : section)),
                 std::string(trim(key)), valueIn(parser.unread_.substr(separator + 1)), parser.line_});
            parser.unread_ = "";
        }
        return 1;
    }

    /// inih returns only its first faulty line, but any line that gave no entry and is no header is one.
    void reportUnreadLine() {
        if (unread_.empty()) {
            return;
        }
        const std::size_t nameEnd = unread_.find_first_of(unread_.starts_with('[') ? "]" : "=:");
        diagnostics_.error({file_, line_}, fmt::format("cannot read \"{}\"", excerpt(unread_)),
                           nameEnd != std::string_view::npos && nameEnd > kMaxIniNameBytes
                               ? fmt::format("the name is longer than the limit of {} bytes", kMaxIniNameBytes)
                               : "a line is [Section], Key = value, =value or a ; comment");
    }

    std::string_view rest_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    int line_ = 0;
    /// The current line, until it is known to be a comment, a header or an entry.
    std::string_view unread_;
    /// The whole of the section name of which inih keeps the start.
    std::string_view section_;
    std::vector<IniEntry> entries_;
};

std::string uncheckedLine(const IniEntry& entry) {
    if (valueIn(' ' + entry.value) == entry.value) {
        return fmt::format("{} = {}\n", entry.key, entry.value);
    }
    return (std::ostringstream() << entry.key << " = " << std::quoted(entry.value, '"', '"') << '\n').str();
}

std::string entryLine(const IniEntry& entry) {
    const std::string names = entry.section + entry.key;
    // The reader drops a byte-order mark at the start of a line, as it does a space.
    const bool hasOuterSpace =
        trim(entry.section) != entry.section || trim(entry.key) != entry.key || entry.key.starts_with("\uFEFF");
    if (hasOuterSpace || names.find_first_of("[]=:;#") != std::string::npos || !isUtf8(names + entry.value) ||
        (names + entry.value).find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
        throw Error(fmt::format("{}.{} cannot be written to an INI file", entry.section, entry.key),
                    "a value is one line of UTF-8, and a name holds none of []=:;# and has no space at either end");
    }
    if (std::max(entry.section.size(), entry.key.size()) > kMaxIniNameBytes) {
        throw Error(fmt::format("{}.{} cannot be written to an INI file", entry.section, entry.key),
                    fmt::format("a name is longer than the limit of {} bytes", kMaxIniNameBytes));
    }
    return uncheckedLine(entry);
}

} // namespace

std::vector<IniEntry> parseIni(const Source& source, Diagnostics& diagnostics) {
    const auto text = decodeIni(source, diagnostics);
    return text ? IniParser(*text, source.file, diagnostics).parse() : std::vector<IniEntry>();
}

std::string formatIni(const std::vector<IniEntry>& entries) {
    std::string text;
    std::string section;
    for (const IniEntry& entry : entries) {
        if (entry.section != section) {
            section = entry.section;
            text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", section);
        }
        // What was read from a line can be written to one.
        text += entry.line > 0 ? uncheckedLine(entry) : entryLine(entry);
    }
    return text;
}

std::string withIniEntry(const Source& source, const IniEntry& entry) {
    Diagnostics diagnostics;
    const std::string text = decodeIni(source, diagnostics).value_or("");
    std::vector<int> replaced;
    int lastInSection = 0;
    for (const IniEntry& old : IniParser(text, source.file, diagnostics).parse()) {
        if (sameName(old.section, entry.section)) {
            lastInSection = old.line;
            if (sameName(old.key, entry.key)) {
                replaced.push_back(old.line);
            }
        }
    }
    diagnostics.throwFirstError();
    const int insertAfter = replaced.empty() ? lastInSection : replaced.front();
    std::string result;
    std::string_view rest = text;
    for (int line = 1; !rest.empty(); ++line) {
        const std::string_view content = takeLine(rest);
        if (!std::ranges::binary_search(replaced, line)) {
            result.append(content).append("\n");
        }
        if (line == insertAfter) {
            result += entryLine(entry);
        }
    }
    if (insertAfter == 0) {
        result += fmt::format("{}[{}]\n{}", result.empty() ? "" : "\n", entry.section, entryLine(entry));
    }
    return result;
}

} // namespace weft
