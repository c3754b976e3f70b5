// tinyxml2 reads only UTF-8, accepts two roots, none, or text beside the root, garbles what follows an unknown entity
// and reads numbers by the locale. So text is decoded first, the root is checked and entities are expanded here, and
// values go through value_text. It also accepts a missing space between attributes, which real action maps need.
#include <weft/core/from_chars.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/xml.hpp>
#include <weft/text/xml_scanner.hpp>
#include <weft/text/xml_size.hpp>

#include <fmt/core.h>
#include <tinyxml2.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>

namespace weft {
namespace {

/// The limit of tinyxml2 9, kept for later versions so that a file reads the same everywhere.
constexpr int kMaxXmlDepth = 98;
constexpr std::string_view kTooDeep = "elements are nested deeper than the limit of 98";

std::string describeXmlError(const tinyxml2::XMLDocument& document) {
    static const std::map<tinyxml2::XMLError, std::string_view> kCauses{
        {tinyxml2::XML_ERROR_EMPTY_DOCUMENT, "the file is empty"},
        {tinyxml2::XML_ERROR_MISMATCHED_ELEMENT,
         "the element that starts here is not closed by a tag of the same name"},
        {tinyxml2::XML_ERROR_PARSING_ATTRIBUTE,
         "an attribute here is repeated, or is not name=\"value\" in straight quotes"},
        {tinyxml2::XML_ERROR_PARSING_ELEMENT, "a tag here is malformed or not finished"},
        {tinyxml2::XML_ERROR_PARSING_COMMENT, "the comment that starts here has no end"},
        {tinyxml2::XML_ERROR_PARSING_DECLARATION, "<?...?> must be closed, and come first in the file"},
        {tinyxml2::XML_ERROR_PARSING_TEXT, "there is text here outside any element"},
        {tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED, kTooDeep}};
    const auto cause = kCauses.find(document.ErrorID());
    return std::string(cause != kCauses.end() ? cause->second : "what starts here is not closed");
}

/// tinyxml2 gives the line of the first character that is no space.
int firstLineOf(const tinyxml2::XMLText& text) {
    const std::string_view value = text.Value();
    const std::string_view spaces = value.substr(0, value.find_first_not_of(" \t\n"));
    return text.GetLineNum() - static_cast<int>(std::ranges::count(spaces, '\n'));
}

XmlElement copyElement(const tinyxml2::XMLElement& from, int depth, const std::string& file, Diagnostics& diagnostics) {
    XmlElement element{.name = from.Name(), .line = from.GetLineNum()};
    if (depth > kMaxXmlDepth) {
        diagnostics.error({file, element.line}, fmt::format("malformed XML: {}", kTooDeep));
        return element;
    }
    for (const auto* attribute = from.FirstAttribute(); attribute != nullptr; attribute = attribute->Next()) {
        const int line = attribute->GetLineNum();
        element.attributes.push_back(
            {attribute->Name(), detail::expandEntities(attribute->Value(), file, line, diagnostics), line});
    }
    for (const auto* node = from.FirstChild(); node != nullptr; node = node->NextSibling()) {
        if (const auto* child = node->ToElement()) {
            element.children.push_back(copyElement(*child, depth + 1, file, diagnostics));
        } else if (const auto* text = node->ToText()) {
            element.text += text->CData()
                                ? text->Value()
                                : detail::expandEntities(text->Value(), file, firstLineOf(*text), diagnostics);
        }
    }
    return element;
}

/// The character that `&name;` stands for.
std::optional<char32_t> characterNamed(std::string_view name) {
    static constexpr std::array<std::pair<std::string_view, char32_t>, 5> kEntities{
        {{"amp", U'&'}, {"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"apos", U'\''}}};
    for (const auto& [entity, character] : kEntities) {
        if (entity == name) {
            return character;
        }
    }
    if (!name.starts_with('#')) {
        return std::nullopt;
    }
    const bool isHex = name.starts_with("#x") || name.starts_with("#X");
    const auto code = detail::fromChars<std::uint32_t>(name.substr(isHex ? 2 : 1), isHex ? 16 : 10);
    return code && *code != 0 && isCharacter(*code) ? std::optional<char32_t>(*code) : std::nullopt;
}

} // namespace

std::string detail::expandEntities(std::string_view text, const std::string& file, int line, Diagnostics& diagnostics) {
    static constexpr std::string_view kNameLetters = "#0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
    std::string expanded;
    for (std::size_t start = text.find('&'); start != std::string_view::npos; start = text.find('&')) {
        expanded += text.substr(0, start);
        line += static_cast<int>(std::ranges::count(text.substr(0, start), '\n'));
        text.remove_prefix(start + 1);
        const std::string_view name = text.substr(0, text.find_first_not_of(kNameLetters));
        if (name.empty() || !text.substr(name.size()).starts_with(';')) {
            expanded += '&';
            continue;
        }
        if (const auto character = characterNamed(name)) {
            appendCharacter(expanded, *character);
        } else {
            diagnostics.error({file, line}, fmt::format("malformed XML: &{}; stands for no character", excerpt(name)),
                              "type the character itself, or write &amp; for an &");
        }
        text.remove_prefix(name.size() + 1);
    }
    return expanded.append(text);
}

std::string detail::declaredXmlEncoding(std::string_view bytes) {
    bytes = bytes.substr(0, 200);
    const auto words = split(bytes.substr(0, bytes.find("?>")), " \t\r\n=\"'/");
    const auto key = std::ranges::find(words, "encoding");
    return std::string(bytes.starts_with("<?xml") && words.end() - key >= 2 ? key[1] : "UTF-8");
}

std::optional<XmlElement> parseXml(const Source& source, Diagnostics& diagnostics) {
    auto text = decodeText(source, diagnostics, detail::declaredXmlEncoding(source.bytes));
    if (!text || !checkXmlSize({*text, source.file}, diagnostics)) {
        return std::nullopt;
    }
    // tinyxml2 stops without a word at a closing tag that matches nothing. A last comment shows that it read it all.
    static constexpr std::string_view kEndMark = "weft:end";
    tinyxml2::XMLDocument document(/*processEntities=*/false);
    if (!trim(*text).empty()) {
        text->append("<!--").append(kEndMark).append("-->");
    }
    document.Parse(text->data(), text->size());
    text.reset();
    const auto refuse = [&](int line, const std::string& cause, const std::string& hint = {}) {
        diagnostics.error({source.file, line}, "malformed XML: " + cause, hint);
        return std::nullopt;
    };
    if (document.Error()) {
        return refuse(document.ErrorLineNum(), describeXmlError(document));
    }
    const tinyxml2::XMLElement* root = document.RootElement();
    if (root == nullptr) {
        return refuse(1, "there is no element");
    }
    if (const auto* second = root->NextSiblingElement()) {
        return refuse(second->GetLineNum(), "this is a second root element", "put them all inside one element");
    }
    if (document.LastChild()->Value() != kEndMark) {
        return refuse(root->GetLineNum(),
                      "a stray closing tag or an open comment follows the element that starts here");
    }
    for (const auto* node = document.FirstChild(); node != nullptr; node = node->NextSibling()) {
        // tinyxml2 ends a DOCTYPE at the first `>`, and takes its closing `]>` for text.
        if (const std::string_view stray = node->ToText() != nullptr ? trim(node->Value()) : "";
            !stray.empty() && stray != "]>") {
            return refuse(node->GetLineNum(), fmt::format("\"{}\" stands outside any element", excerpt(stray)),
                          "remove it, or put it in <!-- -->");
        }
    }
    const std::size_t errorsBefore = diagnostics.errorCount();
    XmlElement element = copyElement(*root, 1, source.file, diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(element)) : std::nullopt;
}

bool XmlReader::is(std::string_view name) const {
    return sameName(element_->name, name);
}

bool XmlReader::expect(std::string_view name) const {
    if (!is(name)) {
        diagnostics_->error(where(), fmt::format("expected <{}> here, not <{}>", name, element_->name));
    }
    return is(name);
}

Location XmlReader::where(std::string_view attribute) const {
    const XmlAttribute* found = find(attribute);
    return {*file_, found != nullptr ? found->line : element_->line};
}

const XmlAttribute* XmlReader::find(std::string_view name) const {
    const auto found = std::ranges::find_if(element_->attributes,
                                            [name](const XmlAttribute& each) { return sameName(each.name, name); });
    return found != element_->attributes.end() ? &*found : nullptr;
}

const XmlAttribute* XmlReader::ask(std::string_view name) {
    if (std::ranges::find(asked_, name) == asked_.end()) {
        asked_.emplace_back(name);
    }
    return find(name);
}

std::string XmlReader::require(std::string_view name) {
    std::string value(trim(get(name).value_or("")));
    if (value.empty()) {
        diagnostics_->error(where(), fmt::format("<{}> needs the attribute {}", element_->name, name));
    }
    return value;
}

void XmlReader::ignore(std::initializer_list<std::string_view> names) {
    asked_.insert(asked_.end(), names.begin(), names.end());
}

std::vector<XmlReader> XmlReader::children(const std::vector<std::string>& names, Severity otherwise) const {
    if (const std::string_view text = trim(element_->text); !text.empty()) {
        diagnostics_->error(where(), fmt::format("<{}> holds the text \"{}\"", element_->name, excerpt(text)),
                            "values go in attributes");
    }
    std::vector<XmlReader> known;
    std::size_t unknown = 0;
    for (const XmlElement& child : element_->children) {
        XmlReader reader(child, *file_, *diagnostics_);
        if (std::ranges::any_of(names, [&reader](const std::string& name) { return reader.is(name); })) {
            known.push_back(std::move(reader));
        } else if (unknown++ <= Diagnostics::kMaxKept) {
            diagnostics_->report({otherwise, reader.where(),
                                  fmt::format("<{}> means nothing inside <{}>", child.name, element_->name),
                                  suggest(child.name, names)});
        }
    }
    return known;
}

void XmlReader::reportUnknownAttributes(Severity severity) const {
    for (const XmlAttribute& attribute : element_->attributes) {
        const Location location{*file_, attribute.line};
        const bool isAsked =
            std::ranges::any_of(asked_, [&](const auto& name) { return sameName(name, attribute.name); });
        const bool isForXmlTools = attribute.name.starts_with("xml") || attribute.name.find(':') != std::string::npos;
        if (isAsked && find(attribute.name) != &attribute) {
            diagnostics_->error(location,
                                fmt::format("<{}> has the attribute {} twice", element_->name, attribute.name));
        } else if (!isAsked && !isForXmlTools) {
            diagnostics_->report({severity, location,
                                  fmt::format("<{}> has no attribute {}", element_->name, attribute.name),
                                  suggest(attribute.name, asked_)});
        }
    }
}

} // namespace weft
