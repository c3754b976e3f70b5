// inih splits lines over 199 bytes, cuts section names at 49, reads an indented line as a continuation and cuts a value
// at " ;" even in quotes, all in silence, and only Debian's build has switches for that. So it is fed each line trimmed
// and with every name and value swapped for a short token, and the tokens are swapped back in what it reports.
#include "text_size.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/ini.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>
#include <ini.h>

#include <algorithm>
#include <cstring>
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

/// The value in what follows the separator.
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

class IniFeed {
public:
    IniFeed(std::string_view text, const std::string& file, Diagnostics& diagnostics)
        : rest_(text), file_(file), diagnostics_(diagnostics) {}

    std::vector<IniEntry> parse() {
        if (std::cmp_greater(std::ranges::count(rest_, '\n'), kMaxIniLines)) {
            diagnostics_.error({file_}, fmt::format("this file has more than the limit of {} lines", kMaxIniLines));
            return {};
        }
        ini_parse_stream(readLine, this, takeEntry, this);
        return std::move(entries_);
    }

private:
    static char* readLine(char* buffer, int size, void* self) {
        auto& feed = *static_cast<IniFeed*>(self);
        feed.checkLineWasTaken();
        if (feed.rest_.empty()) {
            return nullptr;
        }
        ++feed.line_;
        const std::string line = feed.shorten(trim(takeLine(feed.rest_))) + '\n';
        std::memcpy(buffer, line.c_str(), std::min(line.size() + 1, static_cast<std::size_t>(size)));
        return buffer;
    }

    static int takeEntry(void* self, const char* section, const char* key, const char* value) {
        auto& feed = *static_cast<IniFeed*>(self);
        feed.entries_.push_back({feed.restore(section), feed.restore(key), feed.restore(value), feed.line_});
        feed.untaken_ = {};
        return 1;
    }

    // inih returns only its first faulty line; a line for which it made no call is each of them.
    void checkLineWasTaken() {
        if (!untaken_.empty()) {
            diagnostics_.error({file_, line_}, fmt::format("cannot read \"{}\"", excerpt(untaken_)),
                               "a line is [Section], Key = value, =value or a ; comment");
            untaken_ = {};
        }
    }

    std::string shorten(std::string_view line) {
        if (isBlankOrComment(line)) {
            return "";
        }
        const std::size_t close = line.find(']');
        if (line.front() == '[' && close != std::string_view::npos && isBlankOrComment(line.substr(close + 1))) {
            return '[' + token(trim(line.substr(1, close - 1))) + ']';
        }
        untaken_ = line;
        const std::string_view content = withoutComment(line);
        const std::size_t separator = content.find_first_of("=:");
        if (line.front() == '[' || separator == std::string_view::npos) {
            return token(line);
        }
        const std::string key = token(trim(line.substr(0, separator)));
        return key + line[separator] + token(valueIn(line.substr(separator + 1)));
    }

    std::string token(std::string_view text) {
        texts_.emplace_back(text);
        return std::to_string(texts_.size() - 1);
    }

    [[nodiscard]] std::string restore(const std::string& token) const {
        return token.empty() ? token : texts_[std::stoul(token)];
    }

    std::string_view rest_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    int line_ = 0;
    std::string_view untaken_;
    std::vector<std::string> texts_;
    std::vector<IniEntry> entries_;
};

std::string uncheckedLine(const IniEntry& entry) {
    if (valueIn(' ' + entry.value) == entry.value) {
        return fmt::format("{} = {}\n", entry.key, entry.value);
    }
    std::string quoted;
    for (const char letter : entry.value) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return fmt::format("{} = \"{}\"\n", entry.key, quoted);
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
    return uncheckedLine(entry);
}

} // namespace

std::vector<IniEntry> parseIni(const Source& source, Diagnostics& diagnostics) {
    const auto text = decodeIni(source, diagnostics);
    return text ? IniFeed(*text, source.file, diagnostics).parse() : std::vector<IniEntry>();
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
    for (const IniEntry& old : IniFeed(text, source.file, diagnostics).parse()) {
        if (sameName(old.section, entry.section)) {
            lastInSection = old.line;
            if (sameName(old.key, entry.key)) {
                replaced.push_back(old.line);
            }
        }
    }
    if (const Diagnostic* first = diagnostics.firstError()) {
        throw Error(*first);
    }
    const int place = replaced.empty() ? lastInSection : replaced.front();
    std::string result;
    std::string_view rest = text;
    for (int line = 1; !rest.empty(); ++line) {
        const std::string_view content = takeLine(rest);
        if (!std::ranges::binary_search(replaced, line)) {
            result.append(content).append("\n");
        }
        if (line == place) {
            result += entryLine(entry);
        }
    }
    if (place == 0) {
        result += fmt::format("{}[{}]\n{}", result.empty() ? "" : "\n", entry.section, entryLine(entry));
    }
    return result;
}

} // namespace weft
