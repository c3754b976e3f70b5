// Changes that leave a text well-formed. A random byte mostly ends at the first check of the syntax, and playing an
// input takes milliseconds, so without these few inputs would get far.
#pragma once

#include <weft/text/xml.hpp>

#include <map>
#include <random>

namespace weft::fuzz {

/// Learns a format from its seeds: which children and attributes each element has, and which values each attribute.
class Mutator {
public:
    Mutator(const std::vector<std::string>& seeds, std::vector<std::string> words);

    /// Changes a number, a word or a line.
    [[nodiscard]] std::string changeText(std::string text, unsigned seed);
    /// Changes a few attributes or elements. What is not XML is changed as text.
    [[nodiscard]] std::string changeXml(const std::string& text, unsigned seed);

private:
    void learn(const XmlElement& element);
    void changeNumber(std::string& text);
    void changeAttribute(XmlElement& element, const std::vector<XmlElement*>& all);
    void changeChildren(XmlElement& element);
    std::size_t below(std::size_t count) { return random_() % count; }
    template <class List>
    auto& oneOf(List& list) {
        return list[below(list.size())];
    }

    std::mt19937 random_;
    std::vector<std::string> words_;
    std::vector<std::string> lines_;
    /// By the name of the element.
    std::map<std::string, std::vector<XmlElement>> children_;
    std::map<std::string, std::vector<XmlAttribute>> attributes_;
};

} // namespace weft::fuzz
