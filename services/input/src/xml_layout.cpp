#include "xml_layout.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// The size of a code unit and whether it is big-endian, from a byte-order mark or from the zeros of an ASCII letter.
std::pair<std::size_t, bool> codeUnitOf(std::string_view bytes) {
    const auto isZero = [bytes](std::size_t at) { return at < bytes.size() && bytes[at] == 0; };
    if ((isZero(0) && isZero(1)) || (isZero(2) && isZero(3))) {
        return {4, isZero(0)};
    }
    const bool isBigEndian = isZero(0) || bytes.starts_with("\xFE\xFF");
    return {isBigEndian || isZero(1) || bytes.starts_with("\xFF\xFE") ? 2 : 1, isBigEndian};
}

} // namespace

XmlLayout::XmlLayout(const Source& source) : bytes_(source.bytes) {
    Diagnostics faults;
    std::optional<XmlElement> tree = parseXml(source, faults);
    if (!tree) {
        throw Error(*faults.firstError());
    }
    tree_ = std::make_unique<XmlElement>(std::move(*tree));
    std::tie(unitSize_, isBigEndian_) = codeUnitOf(bytes_);
    for (std::size_t at = 0; at + unitSize_ <= bytes_.size(); at += unitSize_) {
        const std::string_view unit = bytes_.substr(at, unitSize_);
        const char low = isBigEndian_ ? unit.back() : unit.front();
        const bool isAscii = (low & 0x80) == 0 && low != 0 && std::ranges::count(unit, 0) + 1 == std::ssize(unit);
        units_ += isAscii ? low : '\x80';
    }
    if (const std::size_t first = units_.find_first_of("\r\n"); first != std::string::npos) {
        lineEnd_ = units_.substr(first, units_.compare(first, 2, "\r\n") == 0 ? 2 : 1);
    }
    root_ = place(*tree_, 0);
    const std::string prologue = foldCase(units_.substr(0, root_.begin));
    isUtf8_ = unitSize_ == 1 && isUtf8(bytes_) &&
              (prologue.find("encoding") == std::string::npos || prologue.find("utf-8") != std::string::npos);
}

std::size_t XmlLayout::endOfMarkup(std::size_t at) const {
    const std::string_view rest = std::string_view(units_).substr(at);
    const auto after = [&](std::string_view opening, std::string_view closing) {
        const std::size_t found = rest.find(closing, opening.size());
        return found == std::string_view::npos ? units_.size() : at + found + closing.size();
    };
    using Brackets = std::pair<std::string_view, std::string_view>;
    for (const auto& [opening, closing] : {Brackets{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!", ">"}}) {
        if (rest.starts_with(opening)) {
            return after(opening, closing);
        }
    }
    char quote = 0;
    for (; at < units_.size() && (quote != 0 || units_[at] != '>'); ++at) {
        if (units_[at] == quote) {
            quote = 0;
        } else if (quote == 0 && (units_[at] == '"' || units_[at] == '\'')) {
            quote = units_[at];
        }
    }
    return std::min(at + 1, units_.size());
}

std::size_t XmlLayout::nextTag(std::size_t at) const {
    for (at = units_.find('<', at); at != std::string::npos; at = units_.find('<', endOfMarkup(at))) {
        if (units_[at + 1] != '!' && units_[at + 1] != '?') {
            return at;
        }
    }
    throw Error("the tags of this file cannot be told from its text");
}

PlacedElement XmlLayout::place(const XmlElement& element, std::size_t from) const {
    PlacedElement placed{.element = &element, .begin = nextTag(from)};
    placed.end = endOfMarkup(placed.begin);
    if (units_[placed.end - 2] != '/') {
        for (const XmlElement& child : element.children) {
            placed.children.push_back(place(child, placed.end));
            placed.end = placed.children.back().end;
        }
        placed.closing = nextTag(placed.end);
        placed.end = endOfMarkup(*placed.closing);
    }
    return placed;
}

/// The white space before a place, if nothing else is between it and the start of its line.
std::optional<std::string> XmlLayout::indentBefore(std::size_t at) const {
    const std::size_t last = at == 0 ? std::string::npos : units_.find_last_not_of(" \t", at - 1);
    const bool isByteOrderMark = last < 3 && units_[last] == '\x80';
    if (last != std::string::npos && units_[last] != '\n' && units_[last] != '\r' && !isByteOrderMark) {
        return std::nullopt;
    }
    return units_.substr(last + 1, at - (last + 1));
}

/// What the file adds for each level; empty if it never does.
std::string XmlLayout::indentStep(const PlacedElement& element) const {
    const std::string own = indentBefore(element.begin).value_or("");
    for (const PlacedElement& child : element.children) {
        const std::string deeper = indentBefore(child.begin).value_or("");
        if (std::string step = deeper.size() > own.size() ? deeper.substr(own.size()) : indentStep(child);
            !step.empty()) {
            return step;
        }
    }
    return "";
}

std::string XmlLayout::encoded(std::string_view text) const {
    if (isUtf8_) {
        return std::string(text);
    }
    std::string bytes;
    while (!text.empty()) {
        // A character reference suits every encoding.
        const auto code = static_cast<std::uint32_t>(takeCharacter(text).value_or(U'\uFFFD'));
        for (const char letter : code < 0x80 ? std::string(1, static_cast<char>(code)) : fmt::format("&#{};", code)) {
            std::string unit(unitSize_, '\0');
            (isBigEndian_ ? unit.back() : unit.front()) = letter;
            bytes += unit;
        }
    }
    return bytes;
}

std::string_view XmlLayout::original(std::size_t begin, std::size_t end) const {
    return bytes_.substr(begin * unitSize_, (end - begin) * unitSize_);
}

std::string XmlLayout::spliced(std::size_t begin, std::size_t end, std::string_view bytes) const {
    return std::string(original(0, begin)).append(bytes).append(bytes_.substr(end * unitSize_));
}

std::string XmlLayout::withAppended(const PlacedElement& parent, const std::vector<MarkupLine>& lines) const {
    const std::optional<std::string> ownIndent = indentBefore(parent.closing.value_or(parent.begin));
    std::string step = indentStep(root_);
    step = step.empty() ? "  " : step;
    const std::string usual = ownIndent.value_or("") + step;
    const std::string indent =
        parent.children.empty() ? usual : indentBefore(parent.children.back().begin).value_or(usual);
    std::string text;
    for (const MarkupLine& line : lines) {
        text += ownIndent ? indent : "";
        for (std::size_t level = 0; ownIndent && level < line.depth; ++level) {
            text += step;
        }
        text += line.text + (ownIndent ? lineEnd_ : "");
    }
    if (parent.closing) {
        const std::size_t at = *parent.closing - ownIndent.value_or("").size();
        return spliced(at, at, encoded(text));
    }
    const std::size_t nameEnd = units_.find_first_of(" \t\r\n/", parent.begin);
    const std::size_t slash = units_.find_last_not_of(" \t", parent.end - 3) + 1;
    return spliced(slash, parent.end,
                   encoded(fmt::format(">{}{}{}</", ownIndent ? lineEnd_ : "", text, ownIndent.value_or("")))
                       .append(original(parent.begin + 1, nameEnd))
                       .append(encoded(">")));
}

std::string XmlLayout::without(const PlacedElement& element) const {
    std::string comments;
    for (std::size_t at = element.begin; at < element.end; at = units_.find('<', endOfMarkup(at))) {
        comments += units_.compare(at, 4, "<!--") == 0 ? original(at, endOfMarkup(at)) : "";
    }
    const std::optional<std::string> indent = indentBefore(element.begin);
    if (!comments.empty() || !indent) {
        return spliced(element.begin, element.end, comments);
    }
    const std::size_t next = std::min(units_.find_first_not_of(" \t", element.end), units_.size());
    if (units_[next] != '\r' && units_[next] != '\n') {
        return spliced(element.begin, next, "");
    }
    return spliced(element.begin - indent->size(), next + (units_.compare(next, 2, "\r\n") == 0 ? 2 : 1), "");
}

std::string XmlLayout::withRootIn(std::string_view name) const {
    const std::string indent = indentBefore(root_.begin).value_or("");
    return spliced(root_.begin - indent.size(), root_.end,
                   encoded(fmt::format("<{}>{}{}", name, lineEnd_, indent))
                       .append(original(root_.begin, root_.end))
                       .append(encoded(fmt::format("{}</{}>", lineEnd_, name))));
}

} // namespace weft::detail
