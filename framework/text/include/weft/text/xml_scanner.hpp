// Finds the markup in XML without building or checking anything. tinyxml2 gives no offsets and builds a whole document
// first, so this serves what it cannot: limits, edits in place, and a look at the root of a file that may be damaged.
#pragma once

#include <weft/core/diagnostics.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace weft::detail {

/// The encoding in `<?xml ... encoding="name"?>`, or else UTF-8.
[[nodiscard]] std::string declaredXmlEncoding(std::string_view bytes);

/// `text`, which starts at `line`, with XML's five entities and its numeric references expanded. Any other `&name;` is
/// reported. An `&` that starts nothing of the kind, as in `Tom & Jerry`, stays.
[[nodiscard]] std::string expandEntities(std::string_view text, const std::string& file, int line,
                                         Diagnostics& diagnostics);

/// A cursor on one piece of markup, from its `<` to just past its `>`. It starts before the first.
struct XmlMarkup {
    /// `Other` is a declaration, a processing instruction or a DOCTYPE.
    enum class Kind { StartTag, EndTag, Comment, Cdata, Other };

    Kind kind = Kind::Other;
    std::size_t begin = 0;
    std::size_t end = 0;

    /// Moves to the next markup, and says whether there is one. Calls `onValue(begin, end)` with the offsets of what
    /// stands between the quotes of each attribute.
    template <class OnValue>
    bool advance(std::string_view xml, const OnValue& onValue) {
        begin = xml.find('<', end);
        if (begin == std::string_view::npos) {
            return false;
        }
        const std::string_view rest = xml.substr(begin);
        if (rest.starts_with("<!--")) {
            return skipTo(xml, 4, "-->", Kind::Comment);
        }
        if (rest.starts_with("<![CDATA[")) {
            return skipTo(xml, 2, "]]>", Kind::Cdata);
        }
        if (rest.starts_with("<?") || rest.starts_with("<!")) {
            return skipTo(xml, 2, rest[1] == '?' ? "?>" : ">", Kind::Other);
        }
        std::size_t at = begin;
        // Only a quote after `=` opens a value, or a single lost quote would make the rest of the file one tag.
        for (char last = 0; at < xml.size() && xml[at] != '>'; ++at) {
            const char letter = xml[at];
            if (last == '=' && (letter == '"' || letter == '\'')) {
                const std::size_t value = at + 1;
                at = std::min(xml.find(letter, value), xml.size());
                onValue(value, at);
            }
            last = static_cast<unsigned char>(letter) > ' ' ? letter : last;
        }
        kind = rest.starts_with("</") ? Kind::EndTag : Kind::StartTag;
        end = std::min(at + 1, xml.size());
        return true;
    }
    /// The same, for a caller that needs no attributes.
    bool advance(std::string_view xml) {
        return advance(xml, [](std::size_t /*begin*/, std::size_t /*end*/) {});
    }

    /// The element's name if this is a start tag, and otherwise empty.
    [[nodiscard]] std::string_view startTagName(std::string_view xml) const {
        const std::string_view tag = kind == Kind::StartTag ? xml.substr(begin + 1, end - begin - 1) : "";
        return tag.substr(0, tag.find_first_of(" \t\r\n/>"));
    }

private:
    bool skipTo(std::string_view xml, std::size_t skipped, std::string_view closing, Kind found) {
        kind = found;
        const std::size_t at = xml.find(closing, begin + skipped);
        end = at != std::string_view::npos ? at + closing.size() : xml.size();
        return true;
    }
};

} // namespace weft::detail
