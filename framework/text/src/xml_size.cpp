// tinyxml2 builds the whole document before anything can be counted, and compares each attribute with all before it.
#include "text_size.hpp"

#include <weft/core/names.hpp>
#include <weft/text/limits.hpp>
#include <weft/text/xml_size.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace weft {
namespace {

/// What ends the markup that starts `rest`; empty for an element's tag.
std::string_view endOfSpecialMarkup(std::string_view rest) {
    if (rest.starts_with("<!")) {
        return rest.starts_with("<!--") ? "-->" : (rest.starts_with("<![CDATA[") ? "]]>" : ">");
    }
    return rest.starts_with("<?") ? "?>" : "";
}

struct TagSize {
    std::size_t attributes = 0;
    bool hasLongAttribute = false;
};

bool endsWithValueName(std::string_view beforeQuote) {
    static constexpr std::string_view kName = "value";
    const std::string_view name = trim(beforeQuote.substr(0, beforeQuote.rfind('=')));
    return sameName(name.substr(name.size() - std::min(name.size(), kName.size())), kName);
}

/// Moves `at` to the end of its tag. Only a quote after `=` opens a value, or a single lost quote would make the rest
/// of the file one tag.
TagSize skipTag(std::string_view text, std::size_t& at) {
    TagSize size;
    for (char last = 0; at < text.size() && text[at] != '>'; ++at) {
        const char letter = text[at];
        if (last == '=' && (letter == '"' || letter == '\'')) {
            const std::size_t opening = std::exchange(at, std::min(text.find(letter, at + 1), text.size() - 1));
            size.hasLongAttribute |=
                at - opening > kMaxAttributeBytes + 1 && !endsWithValueName(text.substr(0, opening));
            ++size.attributes;
        }
        last = static_cast<unsigned char>(letter) > ' ' ? letter : last;
    }
    return size;
}

} // namespace

bool checkXmlSize(const Source& text, Diagnostics& diagnostics) {
    const std::string_view xml = text.bytes;
    std::size_t elements = 0;
    std::size_t attributes = 0;
    for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at)) {
        const std::size_t start = at;
        const std::string_view end = endOfSpecialMarkup(xml.substr(at));
        elements += xml.substr(at).starts_with("</") ? 0U : 1U;
        const TagSize own = end.empty() ? skipTag(xml, at) : TagSize();
        at = end.empty() ? at : xml.find(end, at);
        attributes += own.attributes;
        const auto refuse = [&](std::string_view whole, std::size_t limit, std::string_view parts) {
            diagnostics.error({text.file, 1 + static_cast<int>(std::ranges::count(xml.substr(0, start), '\n'))},
                              fmt::format("this {} has more than the limit of {} {}", whole, limit, parts));
            return false;
        };
        if (own.hasLongAttribute) {
            return refuse("element", kMaxAttributeBytes >> 20U, "MB in one attribute");
        }
        if (own.attributes > kMaxElementAttributes) {
            return refuse("element", kMaxElementAttributes, "attributes");
        }
        if (elements > kMaxXmlElements) {
            return refuse("file", kMaxXmlElements, "elements");
        }
        if (attributes > kMaxXmlAttributes) {
            return refuse("file", kMaxXmlAttributes, "attributes");
        }
    }
    return true;
}

bool checkTagCount(const Source& source, std::string_view name, std::size_t limit, Diagnostics& diagnostics) {
    if (!detail::checkTextSize(source, kMaxTextBytes, diagnostics)) {
        return false;
    }
    const std::string tag = fmt::format("<{} ", name);
    const std::string_view xml = source.bytes;
    std::size_t count = 0;
    for (std::size_t at = xml.find(tag); at != std::string_view::npos; at = xml.find(tag, at + 1)) {
        if (++count > limit) {
            diagnostics.error({source.file},
                              fmt::format("this file has more than the limit of {} <{}> elements", limit, name));
            return false;
        }
    }
    return true;
}

} // namespace weft
