
#include <weft/assets/ntriples.hpp>
#include <weft/core/from_chars.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// `text` with its escapes read; nothing if a backslash starts none.
std::optional<std::string> unescaped(std::string_view text) {
    static constexpr std::string_view kLetters = "tbnrf\"'\\";
    static constexpr std::string_view kMeanings = "\t\b\n\r\f\"'\\";
    std::string result;
    for (std::size_t slash = text.find('\\'); slash != std::string_view::npos; slash = text.find('\\')) {
        result += text.substr(0, slash);
        const char letter = slash + 1 < text.size() ? text[slash + 1] : '\0';
        text.remove_prefix(std::min(slash + 2, text.size()));
        if (const std::size_t simple = kLetters.find(letter); simple != std::string_view::npos) {
            result += kMeanings[simple];
            continue;
        }
        const std::size_t length = letter == 'u' ? 4 : 8;
        const auto code = fromChars<std::uint32_t>(text.substr(0, length), 16);
        if ((letter != 'u' && letter != 'U') || text.size() < length || !code || !isCharacter(*code)) {
            return std::nullopt;
        }
        appendCharacter(result, *code);
        text.remove_prefix(length);
    }
    return result.append(text);
}

/// Removes an IRI or a blank node from the start of `line`.
std::optional<std::string> takeNode(std::string_view& line) {
    line = trim(line);
    std::string_view node;
    if (line.starts_with("_:")) {
        node = line.substr(0, line.find_first_of(" \t<\"#"));
        node = node.substr(0, node.find_last_not_of('.') + 1);
        line.remove_prefix(node.size());
    } else if (const std::size_t end = line.find('>'); line.starts_with('<') && end != std::string_view::npos) {
        node = line.substr(1, end - 1);
        line.remove_prefix(end + 1);
    } else {
        return std::nullopt;
    }
    return unescaped(node).value_or(std::string(node));
}

bool endsStatement(std::string_view rest) {
    rest = trim(rest);
    rest = trim(rest.substr(rest.starts_with('.') ? 1 : 0));
    return rest.empty() || rest.starts_with('#');
}

/// Whether this can follow a literal's closing quote.
bool endsLiteral(std::string_view rest) {
    rest = trim(rest);
    if (rest.starts_with('@')) {
        rest.remove_prefix(std::min(rest.find_first_of(" \t.#\""), rest.size()));
    } else if (rest.starts_with("^^")) {
        rest.remove_prefix(2);
        return takeNode(rest) && endsStatement(rest);
    }
    return endsStatement(rest);
}

/// What stands between the quotes of the literal that starts `line` and ends its statement.
std::optional<std::string_view> literalIn(std::string_view line) {
    std::size_t close = 1;
    while (close < line.size() && line[close] != '"') {
        close += line[close] == '\\' ? 2 : 1;
    }
    if (close >= line.size() || !endsLiteral(line.substr(close + 1))) {
        close = line.rfind('"');
    }
    return close > 0 && endsLiteral(line.substr(close + 1)) ? std::optional(line.substr(1, close - 1)) : std::nullopt;
}

std::optional<Triple> tripleIn(std::string_view line) {
    const std::optional<std::string> subject = takeNode(line);
    const std::optional<std::string> predicate = takeNode(line);
    if (!subject || !predicate) {
        return std::nullopt;
    }
    if (line = trim(line); !line.starts_with('"')) {
        const std::optional<std::string> object = takeNode(line);
        return object && endsStatement(line) ? std::optional(Triple{*subject, *predicate, *object, *object})
                                             : std::nullopt;
    }
    const std::optional<std::string_view> literal = literalIn(line);
    if (!literal) {
        return std::nullopt;
    }
    const std::string written(*literal);
    return Triple{*subject, *predicate, unescaped(written).value_or(written), written};
}

/// A literal may hold a zero byte, which no other text may. Only a file that has one is copied to escape it.
std::optional<std::string> decodeStatements(const Source& source, Diagnostics& diagnostics) {
    std::string_view bytes = source.bytes;
    const bool hasZeroBeforeLiterals = bytes.find('\0') < bytes.find('"');
    std::string escaped;
    while (!hasZeroBeforeLiterals && escaped.size() + bytes.size() <= kMaxTextBytes) {
        const std::size_t zero = bytes.find('\0');
        if (zero == std::string_view::npos) {
            break;
        }
        escaped.append(bytes.substr(0, zero)).append("\\u0000");
        bytes.remove_prefix(zero + 1);
    }
    return decodeText(escaped.empty() ? source : Source{escaped.append(bytes), source.file}, diagnostics);
}

} // namespace

std::vector<Triple> parseNTriples(const Source& source, Diagnostics& diagnostics) {
    const std::string text = decodeStatements(source, diagnostics).value_or("");
    std::vector<Triple> triples;
    std::string_view rest = text;
    const std::size_t errorsBefore = diagnostics.errorCount();
    for (int number = 1; !rest.empty() && diagnostics.errorCount() - errorsBefore <= Diagnostics::kMaxKept; ++number) {
        const std::string_view line = trim(takeLine(rest));
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        if (std::optional<Triple> triple = tripleIn(line)) {
            triple->line = number;
            triples.push_back(std::move(*triple));
        } else {
            diagnostics.error({source.file, number}, "this line is no statement",
                              "one looks like <subject> <predicate> \"value\".");
        }
    }
    return triples;
}

std::string nTriplesLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') {
            literal += fmt::format("\\u{:04X}", static_cast<int>(letter));
        } else {
            literal.append(letter == '"' || letter == '\\' ? "\\" : "").append(1, letter);
        }
    }
    return literal + '"';
}

} // namespace weft::detail
