// Values to and from text, the same in every locale. The whole text must be the value: `12abc` is no number, and
// neither are `nan` and `inf`.
#pragma once

#include <weft/core/value.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// Reads a bool, a 16, 32 or 64-bit integer, a float, a double, a point, a colour, a string or an AssetId.
template <class T>
[[nodiscard]] std::optional<T> parse(std::string_view text);

/// What `parse<T>` takes, for a message: `a whole number from 0 to 65535`.
template <class T>
[[nodiscard]] std::string expectedText();

/// The message for a failed `parse`: `Speed must be a number, not "fast"`.
[[nodiscard]] std::string wrongValueMessage(std::string_view name, std::string_view expected, std::string_view text);

/// `parse` for a type known at run time. EntityRef and the Assoc types have no text of their own, and give nothing.
[[nodiscard]] std::optional<Value> parseValue(ValueType type, std::string_view text);

/// `expectedText` for a type known at run time.
[[nodiscard]] std::string expectedText(ValueType type);

/// The shortest text that `parseValue` reads back as exactly `value`.
[[nodiscard]] std::string formatValue(const Value& value);

} // namespace weft
