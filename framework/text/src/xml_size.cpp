// tinyxml2 builds the whole document before anything can be counted, and compares each attribute with all before it.
#include <weft/core/names.hpp>
#include <weft/text/limits.hpp>
#include <weft/text/xml_scanner.hpp>
#include <weft/text/xml_size.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

bool endsWithValueName(std::string_view beforeQuote) {
    static constexpr std::string_view kName = "value";
    const std::string_view name = trim(beforeQuote.substr(0, beforeQuote.rfind('=')));
    return sameName(name.substr(name.size() - std::min(name.size(), kName.size())), kName);
}

} // namespace

bool checkXmlSize(const Source& text, Diagnostics& diagnostics) {
    const std::string_view xml = text.bytes;
    std::size_t elements = 0;
    std::size_t attributes = 0;
    std::size_t own = 0;
    bool hasLongAttribute = false;
    const auto onValue = [&](std::size_t begin, std::size_t end) {
        hasLongAttribute |= end - begin > kMaxAttributeBytes && !endsWithValueName(xml.substr(0, begin - 1));
        ++own;
    };
    for (detail::XmlMarkup markup; markup.advance(xml, onValue); own = 0) {
        elements += markup.kind == detail::XmlMarkup::Kind::EndTag ? 0U : 1U;
        attributes += own;
        const auto refuse = [&](std::string_view whole, std::size_t limit, std::string_view parts) {
            diagnostics.error({text.file, 1 + static_cast<int>(std::ranges::count(xml.substr(0, markup.begin), '\n'))},
                              fmt::format("this {} has more than the limit of {} {}", whole, limit, parts));
            return false;
        };
        if (hasLongAttribute) {
            return refuse("element", kMaxAttributeBytes >> 20U, "MB in one attribute");
        }
        if (own > kMaxElementAttributes) {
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
    // No tag is shorter than `<name>`, so nearly every file is too small to need counting.
    const std::string_view xml = source.bytes.size() / (name.size() + 2) > limit ? source.bytes : "";
    std::size_t count = 0;
    for (detail::XmlMarkup markup; markup.advance(xml);) {
        if (markup.startTagName(xml) == name && ++count > limit) {
            diagnostics.error({source.file},
                              fmt::format("this file has more than the limit of {} <{}> elements", limit, name));
            return false;
        }
    }
    return true;
}

} // namespace weft
