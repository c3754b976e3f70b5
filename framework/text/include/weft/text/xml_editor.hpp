// The one XML editor. It splices changes into a file's own text, so that comments, layout, quotes, encoding and line
// ends stay. It does not check that the file is well-formed; `parseXml` does.
#pragma once

#include <weft/text/text_editor.hpp>

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// Collects edits to one file, which must not overlap. Elements and values show the file as it was before them.
class XmlEditor {
public:
    /// An attribute's value, or the text between two pieces of markup.
    struct Value {
        /// The attribute's name; empty for text.
        std::string_view name;
        /// As it is written, without quotes and with no entity expanded.
        std::string_view raw;

        /// `raw` with its entities expanded.
        [[nodiscard]] std::string text() const;
    };

    /// An element, with the offsets of its tags in `text()`.
    struct Element {
        std::string_view name;
        /// Null for the root.
        const Element* parent = nullptr;
        std::vector<const Element*> children;
        /// Its attributes, and then its texts.
        std::vector<Value> values;
        std::size_t begin = 0;
        /// Where its end tag starts, if it has one.
        std::optional<std::size_t> endTag;
        std::size_t end = 0;

        /// The attribute with this name, in any letter case, or null.
        [[nodiscard]] const Value* find(std::string_view attribute) const;
    };

    /// Throws if the file cannot be decoded.
    explicit XmlEditor(const Source& source);
    XmlEditor(const XmlEditor&) = delete;
    XmlEditor& operator=(const XmlEditor&) = delete;

    /// The file as UTF-8, into which all names and values point.
    [[nodiscard]] std::string_view text() const { return file_.text(); }
    /// Every element in the order of the file, and so the root first.
    [[nodiscard]] const std::deque<Element>& elements() const { return elements_; }

    /// Replaces `part`, which lies in a value's `raw`, with a text that it escapes, as `TextEditor::replace` does.
    bool replace(std::string_view part, std::string_view replacement);
    /// Adds what an XmlWriter wrote at the end of an element, indented like the element's other children.
    void append(const Element& parent, std::string_view markup);
    /// Removes an element, but for comments in it, and its line if nothing else stands there.
    void remove(const Element& element);
    /// Puts the root inside a new one.
    void wrapRoot(std::string_view name);

    /// The file with the edits, in its own encoding.
    [[nodiscard]] std::string bytes() const { return file_.bytes(); }

private:
    void splice(std::size_t begin, std::size_t end, std::string markup);
    [[nodiscard]] std::optional<std::string> indentBefore(std::size_t at) const;
    [[nodiscard]] std::string indentStep() const;
    [[nodiscard]] std::string storable(std::string_view markup) const;

    TextEditor file_;
    std::string_view lineEnd_ = "\n";
    std::deque<Element> elements_;
};

} // namespace weft::detail
