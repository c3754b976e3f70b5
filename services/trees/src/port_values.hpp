// Which values fit which ports.
#pragma once

#include <weft/trees/port.hpp>

namespace weft::detail {

/// The word for the thinker itself, where a port takes an entity's name.
inline constexpr std::string_view kSelf = "self";

/// Whether some values of one type fit the other: any number another, a point of either size the other, and so on.
[[nodiscard]] bool isConvertibleForPort(ValueType from, ValueType to);

/// `convertValue`, but text is also parsed, and a Point3 also gives its x and y. Text gives no EntityRef here.
[[nodiscard]] std::optional<Value> convertForPort(const Value& value, ValueType type);

/// The index of a word among a port's choices.
[[nodiscard]] std::optional<std::size_t> findChoice(const Port& port, std::string_view word);

/// The message for text that does not suit a port or an entry of this type; empty if it does.
[[nodiscard]] std::string textFault(std::string_view name, ValueType type, const std::string& text);

/// The message for text that is none of a port's choices.
[[nodiscard]] std::string choiceFault(const Port& port, const std::string& text);

} // namespace weft::detail
