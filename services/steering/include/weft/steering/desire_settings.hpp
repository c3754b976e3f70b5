// A desire's numbers by the names that files give them, for tools and scripts.
#pragma once

#include <weft/core/value.hpp>
#include <weft/steering/desire.hpp>

namespace weft {

/// The settings that concern a desire's type. Angles are degrees, and a limit or a sensor that is none is kUnlimited.
[[nodiscard]] std::vector<NamedValue> settingsOf(const Desire& desire);

/// The desire with another value for one of those, converted as by `convertValue`. Throws if it has no such setting or
/// the value does not suit it.
[[nodiscard]] Desire withSetting(Desire desire, std::string_view name, const Value& value);

} // namespace weft
