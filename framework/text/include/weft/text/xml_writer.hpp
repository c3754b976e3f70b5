// The one XML writer. Whatever it is given as a value or as text reads back the same, here and in any conforming
// reader.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace weft {

/// Writes elements in order, as UTF-8, each on a line of its own and indented by two spaces a level. A value or a text
/// that is not UTF-8, or that XML cannot hold, is refused with an Error.
class XmlWriter {
public:
    XmlWriter();
    XmlWriter(const XmlWriter&) = delete;
    XmlWriter& operator=(const XmlWriter&) = delete;
    ~XmlWriter();

    /// Writes `<?xml ...?>`, which must come first.
    XmlWriter& declaration();
    /// Starts an element.
    XmlWriter& open(std::string_view name);
    /// Starts an element whose children stay on its line.
    XmlWriter& openOneLine(std::string_view name);
    /// Adds an attribute to the element that was just started.
    XmlWriter& attribute(std::string_view name, std::string_view value);
    /// Adds text to the open element.
    XmlWriter& text(std::string_view text);
    /// Ends the open element.
    XmlWriter& close();
    /// Ends all that are open, and gives what was written.
    [[nodiscard]] std::string finish();

private:
    /// Hides tinyxml2.
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
