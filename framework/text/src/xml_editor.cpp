#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/xml.hpp>
#include <weft/text/xml_editor.hpp>
#include <weft/text/xml_scanner.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace weft::detail {
namespace {

/// The name of the attribute whose value starts at an offset. The space before a name may be missing.
std::string_view attributeNameBefore(std::string_view xml, std::size_t value) {
    const std::string_view head = trim(xml.substr(0, xml.rfind('=', value - 1)));
    return head.substr(head.find_last_of(" \t\r\n\"'<") + 1);
}

} // namespace

std::string XmlEditor::Value::text() const {
    Diagnostics reportedByTheReader;
    return expandEntities(raw, "", 0, reportedByTheReader);
}

const XmlEditor::Value* XmlEditor::Element::find(std::string_view attribute) const {
    const auto found = std::ranges::find_if(values, [&](const Value& each) { return sameName(each.name, attribute); });
    return found != values.end() ? &*found : nullptr;
}

XmlEditor::XmlEditor(const Source& source) : file_(source, declaredXmlEncoding(source.bytes)) {
    const std::string_view xml = text();
    if (const std::size_t first = xml.find_first_of("\r\n"); first != std::string_view::npos) {
        lineEnd_ = xml.substr(first, xml.substr(first).starts_with("\r\n") ? 2 : 1);
    }
    std::vector<Element*> open;
    std::vector<Value> attributes;
    const auto onValue = [&](std::size_t begin, std::size_t end) {
        attributes.push_back({attributeNameBefore(xml, begin), xml.substr(begin, end - begin)});
    };
    std::size_t textBegin = 0;
    for (XmlMarkup markup; markup.advance(xml, onValue); attributes.clear()) {
        Element* parent = open.empty() ? nullptr : open.back();
        // CDATA stays a part of the text around it.
        if (markup.kind != XmlMarkup::Kind::Cdata) {
            const std::string_view between = xml.substr(textBegin, markup.begin - textBegin);
            textBegin = markup.end;
            if (parent != nullptr && !trim(between).empty()) {
                parent->values.push_back({"", between});
            }
        }
        if (markup.kind == XmlMarkup::Kind::EndTag && parent != nullptr) {
            parent->endTag = markup.begin;
            parent->end = markup.end;
            open.pop_back();
        } else if (markup.kind == XmlMarkup::Kind::StartTag) {
            elements_.push_back({markup.startTagName(xml), parent, {}, attributes, markup.begin, {}, markup.end});
            if (parent != nullptr) {
                parent->children.push_back(&elements_.back());
            }
            if (!xml.substr(0, markup.end).ends_with("/>")) {
                open.push_back(&elements_.back());
            }
        }
    }
}

/// The white space before an offset, if nothing else is between it and the start of its line.
std::optional<std::string> XmlEditor::indentBefore(std::size_t at) const {
    const std::string_view before = text().substr(0, text().substr(0, at).find_last_not_of(" \t") + 1);
    const bool startsLine = before.empty() || before == "\uFEFF" || before.ends_with('\n') || before.ends_with('\r');
    return startsLine ? std::optional<std::string>(text().substr(before.size(), at - before.size())) : std::nullopt;
}

/// The indentation that the file adds for each level, or two spaces if it never indents.
std::string XmlEditor::indentStep() const {
    for (const Element& element : elements_) {
        const std::string own = indentBefore(element.begin).value_or("");
        const std::string outer = element.parent != nullptr ? indentBefore(element.parent->begin).value_or("") : own;
        if (own.size() > outer.size()) {
            return own.substr(outer.size());
        }
    }
    return "  ";
}

/// New markup as the file's encoding can hold it. A character reference suits every encoding.
std::string XmlEditor::storable(std::string_view markup) const {
    std::string stored;
    for (const bool isUnicode = foldCase(file_.encoding()).starts_with("utf"); !markup.empty();) {
        const char32_t character = takeCharacter(markup).value_or(U'\uFFFD');
        if (isUnicode || character < 0x80) {
            appendCharacter(stored, character);
        } else {
            stored += fmt::format("&#{};", static_cast<std::uint32_t>(character));
        }
    }
    return stored;
}

void XmlEditor::splice(std::size_t begin, std::size_t end, std::string markup) {
    file_.replace(text().substr(begin, end - begin), std::move(markup));
}

bool XmlEditor::replace(std::string_view part, std::string_view replacement) {
    const std::string quoted = quoteXml(replacement);
    return file_.replace(part, storable(std::string_view(quoted).substr(1, quoted.size() - 2)));
}

void XmlEditor::append(const Element& parent, std::string_view markup) {
    // An element that shares its line gets its new children on that line.
    const std::optional<std::string> own = indentBefore(parent.endTag.value_or(parent.begin));
    const std::string step = own ? indentStep() : "";
    const std::string_view lineEnd = own ? lineEnd_ : "";
    std::string indent = own.value_or("") + step;
    if (own && !parent.children.empty()) {
        indent = indentBefore(parent.children.back()->begin).value_or(indent);
    }
    std::string lines;
    while (!markup.empty()) {
        std::string_view line = takeLine(markup);
        for (lines += indent; line.starts_with("  "); line.remove_prefix(2)) {
            lines += step;
        }
        lines.append(storable(line)).append(lineEnd);
    }
    if (parent.endTag) {
        const std::size_t at = *parent.endTag - own.value_or("").size();
        splice(at, at, lines);
    } else {
        const std::size_t slash = text().find_last_not_of(" \t", parent.end - 3) + 1;
        splice(slash, parent.end, fmt::format(">{}{}{}</{}>", lineEnd, lines, own.value_or(""), parent.name));
    }
}

void XmlEditor::remove(const Element& element) {
    const std::string_view own = text().substr(element.begin, element.end - element.begin);
    std::string comments;
    for (XmlMarkup markup; markup.advance(own);) {
        comments += markup.kind == XmlMarkup::Kind::Comment ? own.substr(markup.begin, markup.end - markup.begin) : "";
    }
    const std::optional<std::string> indent = indentBefore(element.begin);
    const std::size_t next = std::min(text().find_first_not_of(" \t", element.end), text().size());
    const std::string_view rest = text().substr(next);
    if (!comments.empty() || !indent) {
        splice(element.begin, element.end, comments);
    } else if (rest.starts_with('\r') || rest.starts_with('\n')) {
        splice(element.begin - indent->size(), next + (rest.starts_with("\r\n") ? 2 : 1), "");
    } else {
        splice(element.begin, next, "");
    }
}

void XmlEditor::wrapRoot(std::string_view name) {
    const Element& root = elements_.at(0);
    const std::size_t lineStart = root.begin - indentBefore(root.begin).value_or("").size();
    splice(lineStart, lineStart, fmt::format("<{}>{}", name, lineEnd_));
    splice(root.end, root.end, fmt::format("{}</{}>", lineEnd_, name));
}

} // namespace weft::detail
