// Edits an XML file in place. tinyxml2 can only print a document anew, which loses its layout, quotes and encoding, and
// it gives no offsets. So the tags are found here, in the file's own code units, and new text is spliced between them.
#pragma once

#include <weft/text/xml.hpp>

#include <memory>

namespace weft::detail {

/// An element, and where its tags lie, in code units.
struct PlacedElement {
    const XmlElement* element = nullptr;
    std::size_t begin = 0;
    /// Where its closing tag starts, if it has one.
    std::optional<std::size_t> closing;
    std::size_t end = 0;
    std::vector<PlacedElement> children;
};

/// One line of new markup, and how many levels deep it lies.
struct MarkupLine {
    std::string text;
    std::size_t depth = 0;
};

/// A well-formed file. Each edit gives the bytes of the file with that one change.
class XmlLayout {
public:
    /// The source must outlive the layout. Throws if it is malformed.
    explicit XmlLayout(const Source& source);

    [[nodiscard]] const PlacedElement& root() const { return root_; }

    /// Adds lines at the end of an element, indented like its other children.
    [[nodiscard]] std::string withAppended(const PlacedElement& parent, const std::vector<MarkupLine>& lines) const;
    /// Removes an element, but for comments in it, and its line if nothing else stands there.
    [[nodiscard]] std::string without(const PlacedElement& element) const;
    /// Puts the root inside a new one.
    [[nodiscard]] std::string withRootIn(std::string_view name) const;

private:
    [[nodiscard]] std::size_t endOfMarkup(std::size_t at) const;
    [[nodiscard]] std::size_t nextTag(std::size_t at) const;
    [[nodiscard]] PlacedElement place(const XmlElement& element, std::size_t from) const;
    [[nodiscard]] std::optional<std::string> indentBefore(std::size_t at) const;
    [[nodiscard]] std::string indentStep(const PlacedElement& element) const;
    [[nodiscard]] std::string encoded(std::string_view text) const;
    [[nodiscard]] std::string_view original(std::size_t begin, std::size_t end) const;
    [[nodiscard]] std::string spliced(std::size_t begin, std::size_t end, std::string_view bytes) const;

    std::string_view bytes_;
    std::size_t unitSize_ = 1;
    bool isBigEndian_ = false;
    bool isUtf8_ = false;
    /// One character for each code unit: itself if it is ASCII.
    std::string units_;
    std::string lineEnd_ = "\n";
    std::unique_ptr<XmlElement> tree_;
    PlacedElement root_;
};

} // namespace weft::detail
