// A `<property>` as `.flat` and `.xblock` files write it. It stays text until a model gives it a type.
#pragma once

#include <weft/assets/asset_type.hpp>
#include <weft/text/value_rule.hpp>

#include <optional>
#include <string>
#include <vector>

namespace weft {

/// One `<set>`, or the `value` attribute of the short form.
struct SetText {
    /// The key, in a map.
    std::optional<std::string> index;
    std::string value;
    int line = 0;

    friend bool operator==(const SetText&, const SetText&) = default;
};

/// An attribute by which a model narrows the values of a property, such as `min="0"`.
struct RuleText {
    std::string attribute;
    std::string text;
    int line = 0;
};

/// One `<property>`.
struct PropertyText {
    std::string name;
    std::optional<ValueType> type;
    std::vector<SetText> sets;
    int line = 0;
    /// Empty but in a model's property.
    std::vector<RuleText> rules;
};

/// A value with its type and its place. A reference to an entity that comes from a file is still the text of a name or
/// an id, so its `value` is a String or an AssocString.
struct AuthoredValue {
    std::string name;
    ValueType type = ValueType::String;
    Value value;
    Location where;
    /// In a model, what it and its mixins declare of the property. A value must keep them all.
    std::vector<ValueRule> rules;

    /// The error, with no place, for a value that breaks one of `rules`.
    [[nodiscard]] std::optional<Diagnostic> faultOf(const Value& given) const;
};

namespace detail {
/// The sets that are read back as `value`, in which entities have been replaced by text.
[[nodiscard]] std::vector<SetText> setsFor(const Value& value);
} // namespace detail

} // namespace weft
