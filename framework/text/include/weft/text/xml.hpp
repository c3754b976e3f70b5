// The one XML reader. It gives a tree of elements with their lines, and typed reads that report what is wrong.
// Names of elements and attributes are compared without regard to letter case.
#pragma once

#include <weft/text/encoding.hpp>
#include <weft/text/value_text.hpp>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// An attribute, with its entities expanded.
struct XmlAttribute {
    std::string name;
    std::string value;
    int line = 0;
};

/// An element. Comments are dropped, and `text` joins all the text that stands directly in it.
struct XmlElement {
    std::string name;
    int line = 0;
    std::vector<XmlAttribute> attributes;
    std::vector<XmlElement> children;
    std::string text;
};

/// The one root element. Reports an error and gives nothing if the file is malformed or nests more than 98 deep.
[[nodiscard]] std::optional<XmlElement> parseXml(const Source& source, Diagnostics& diagnostics);

/// Reads one element of a format, and remembers what the format asked for, so that it can point out the rest.
class XmlReader {
public:
    /// The element, the file's name and the diagnostics must outlive the reader.
    XmlReader(const XmlElement& element, const std::string& file, Diagnostics& diagnostics)
        : element_(&element), file_(&file), diagnostics_(&diagnostics) {}

    /// Whether the element has this name.
    [[nodiscard]] bool is(std::string_view name) const;
    /// Whether the element has this name; reports an error if not.
    [[nodiscard]] bool expect(std::string_view name) const;
    /// The element's location or, given the name of an attribute that it has, that attribute's.
    [[nodiscard]] Location where(std::string_view attribute = {}) const;
    /// The diagnostics to which the reader reports.
    [[nodiscard]] Diagnostics& diagnostics() const { return *diagnostics_; }

    /// An attribute's value, if it is there. One that is not a T is reported, and gives nothing.
    template <class T = std::string>
    [[nodiscard]] std::optional<T> get(std::string_view name) {
        const XmlAttribute* attribute = ask(name);
        std::optional<T> value = attribute != nullptr ? parse<T>(attribute->value) : std::nullopt;
        if (attribute != nullptr && !value) {
            diagnostics_->error(where(name), wrongValueMessage(name, expectedText<T>(), attribute->value));
        }
        return value;
    }
    /// The trimmed text of an attribute that must be there and not be empty; reports an error if it is not.
    [[nodiscard]] std::string require(std::string_view name);
    /// Accepts attributes that the format has, but that mean nothing to Weft.
    void ignore(std::initializer_list<std::string_view> names);

    /// The children with one of these names, in order. Any other child, and any text, is reported.
    [[nodiscard]] std::vector<XmlReader> children(const std::vector<std::string>& names,
                                                  Severity otherwise = Severity::Error) const;
    /// Reports each attribute that nothing has asked for, with the nearest that was.
    void reportUnknownAttributes(Severity severity) const;

private:
    [[nodiscard]] const XmlAttribute* find(std::string_view name) const;
    const XmlAttribute* ask(std::string_view name);

    const XmlElement* element_;
    const std::string* file_;
    Diagnostics* diagnostics_;
    std::vector<std::string> asked_;
};

/// `text` as a quoted attribute value that reads back the same. Throws if it is not UTF-8, or XML cannot hold it.
[[nodiscard]] std::string quoteXml(std::string_view text);

} // namespace weft
