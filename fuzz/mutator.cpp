#include "mutator.hpp"

#include <weft/core/names.hpp>
#include <weft/text/xml_writer.hpp>

#include <algorithm>

namespace weft::fuzz {
namespace {

/// Numbers at the edges of the types and of the documented limits.
const std::vector<std::string_view>& edgeNumbers() {
    static const std::vector<std::string_view> kNumbers =
        split("0 0 1 -1 2 3 7 -0 0.5 -0.5 255 256 360 4096 65535 65536 1048575 1048576 -1048576 16777217 1000000000 "
              "-1000000000 2147483647 -2147483648 2147483648 4294967295 9223372036854775807 18446744073709551615 "
              "1e-45 1e-38 1e-20 1e-9 0.0001 1e6 1e12 1e19 -1e19 3.4e38 -3.4e38 1e-320 1e300 -1e308 nan inf",
              " ");
    return kNumbers;
}

void gather(XmlElement& element, std::vector<XmlElement*>& all) {
    all.push_back(&element);
    for (XmlElement& child : element.children) {
        gather(child, all);
    }
}

void writeElement(const XmlElement& element, XmlWriter& xml) {
    xml.open(element.name);
    for (const XmlAttribute& attribute : element.attributes) {
        xml.attribute(attribute.name, attribute.value);
    }
    if (!trim(element.text).empty()) {
        xml.text(trim(element.text));
    }
    for (const XmlElement& child : element.children) {
        writeElement(child, xml);
    }
    xml.close();
}

} // namespace

Mutator::Mutator(const std::vector<std::string>& seeds, std::vector<std::string> words) : words_(std::move(words)) {
    words_.emplace_back();
    lines_.emplace_back();
    for (const std::string& seed : seeds) {
        const std::vector<std::string_view> lines = split(seed, "\n");
        lines_.insert(lines_.end(), lines.begin(), lines.end());
        Diagnostics unused;
        if (const std::optional<XmlElement> root = parseXml({seed, ""}, unused)) {
            learn(*root);
        }
    }
}

void Mutator::learn(const XmlElement& element) {
    auto& attributes = attributes_[element.name];
    attributes.insert(attributes.end(), element.attributes.begin(), element.attributes.end());
    for (const XmlElement& child : element.children) {
        children_[element.name].push_back(child);
        learn(child);
    }
}

void Mutator::changeNumber(std::string& text) {
    constexpr std::string_view kDigits = "0123456789";
    std::size_t digit = text.find_first_of(kDigits, below(text.size() + 1));
    digit = digit != std::string::npos ? digit : text.find_first_of(kDigits);
    if (digit != std::string::npos) {
        const std::size_t first = text.find_last_not_of("0123456789.-", digit) + 1;
        text.replace(first, text.find_first_not_of("0123456789.e-", digit) - first, oneOf(edgeNumbers()));
    }
}

std::string Mutator::changeText(std::string text, unsigned seed) {
    random_.seed(seed);
    const std::size_t at = below(text.size() + 1);
    const std::size_t line = text.rfind('\n', at) + 1;
    constexpr std::string_view kWordEnds = " \t\n\"=:,[]<>/()";
    const std::size_t word = text.find_last_of(kWordEnds, at) + 1;
    switch (below(6)) {
    case 0:
        return text.insert(line, oneOf(lines_) + '\n');
    case 1:
        return text.erase(line, text.find('\n', line) - line);
    case 2:
        return text.replace(word, text.find_first_of(kWordEnds, word) - word, oneOf(words_));
    default:
        changeNumber(text);
        return text;
    }
}

void Mutator::changeAttribute(XmlElement& element, const std::vector<XmlElement*>& all) {
    auto& own = element.attributes;
    const std::size_t choice = below(16);
    if (const auto& known = attributes_[element.name]; !known.empty() && (choice < 4 || own.empty())) {
        const XmlAttribute& donor = oneOf(known);
        std::erase_if(own, [&donor](const XmlAttribute& each) { return each.name == donor.name; });
        own.push_back(donor);
    } else if (choice == 4 || own.empty()) {
        own.push_back({oneOf(words_), std::string(oneOf(edgeNumbers()))});
    } else if (choice == 5) {
        own.erase(own.begin() + static_cast<std::ptrdiff_t>(below(own.size())));
    } else if (choice == 6) {
        XmlAttribute& changed = oneOf(own);
        changed.value = oneOf(words_);
    } else if (const XmlElement& other = *oneOf(all); choice == 7 && !other.attributes.empty()) {
        // This makes references, and loops of them.
        const std::string value = oneOf(other.attributes).value;
        oneOf(own).value = value;
    } else {
        const std::size_t first = below(own.size());
        for (std::size_t index = 0; index < own.size(); ++index) {
            if (std::string& value = own[(first + index) % own.size()].value;
                value.find_first_of("0123456789") != std::string::npos) {
                changeNumber(value);
                break;
            }
        }
    }
}

void Mutator::changeChildren(XmlElement& element) {
    auto& own = element.children;
    const auto place = own.begin() + static_cast<std::ptrdiff_t>(below(own.size() + 1));
    const std::size_t choice = below(4);
    if (const auto& known = children_[element.name]; choice < 2 && !known.empty()) {
        own.insert(place, oneOf(known));
    } else if (place == own.end()) {
        changeNumber(element.text);
    } else if (choice == 2) {
        own.erase(place);
    } else {
        own.push_back(*place);
    }
}

std::string Mutator::changeXml(const std::string& text, unsigned seed) {
    Diagnostics unused;
    std::optional<XmlElement> root = parseXml({text, ""}, unused);
    if (!root) {
        return changeText(text, seed);
    }
    random_.seed(seed);
    for (std::size_t changes = 1 + below(3); changes > 0; --changes) {
        std::vector<XmlElement*> all;
        gather(*root, all);
        XmlElement& element = *oneOf(all);
        below(4) == 0 ? changeChildren(element) : changeAttribute(element, all);
    }
    try {
        XmlWriter xml;
        writeElement(*root, xml);
        return xml.finish();
    } catch (const Error&) {
        // A word of the dictionary need not be text that XML can hold.
        return changeText(text, seed);
    }
}

} // namespace weft::fuzz
