// The one JSON reader. It gives a tree that keeps the order of members and the line of each value.
#pragma once

#include <weft/text/encoding.hpp>

#include <span>
#include <vector>

namespace weft {

/// Any JSON value.
struct JsonValue {
    /// Which of the fields below counts.
    enum class Kind { Null, Boolean, Number, Text, List, Object };
    /// The deepest nesting that is read.
    static constexpr std::size_t kMaxDepth = 100;

    Kind kind = Kind::Null;
    int line = 0;
    /// Its name, if it is a member of an object.
    std::string key;
    bool isTrue = false;
    double number = 0;
    /// Text, or a number as it would be written.
    std::string text;
    /// A list's items or an object's members.
    std::vector<JsonValue> items;

    /// An object's member, in this letter case or else in another, or null.
    [[nodiscard]] const JsonValue* find(std::string_view name) const;
    /// The items of a member; none if it is absent.
    [[nodiscard]] std::span<const JsonValue> itemsOf(std::string_view name) const;
    /// A kind, for a message: `a number`.
    [[nodiscard]] static std::string_view kindName(Kind kind);
};

/// Reads a file, which may have comments. Reports an error and gives nothing if it is malformed or nests too deep.
[[nodiscard]] std::optional<JsonValue> parseJson(const Source& source, Diagnostics& diagnostics);

/// The same, for a format with long lists of whole numbers, such as a map's cells. Where a member called `listName` is
/// such a list, it comes as the text between its brackets, and counts as one value.
[[nodiscard]] std::optional<JsonValue> parseJson(const Source& source, std::string_view listName,
                                                 Diagnostics& diagnostics);

} // namespace weft
