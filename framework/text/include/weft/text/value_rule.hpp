// Which values of its type a property or a setting takes. A rule is data, so files declare it and tools read it.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/value.hpp>

#include <limits>
#include <span>

namespace weft {

/// Which of `words` a text is, ignoring case, spaces and dashes. Empty text gives 0; anything else gives nothing.
[[nodiscard]] std::optional<std::size_t> findChoice(std::string_view text, std::span<const std::string_view> words);

/// The numbers from `min` to `max`, both included.
struct NumberRange {
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();

    /// Whether a number, or each part of a point or a colour, is in the range. NaN is not. An opacity may be any
    /// amount below it, since a fade's last step passes 0. A value with no numbers is always in it.
    template <class T>
    [[nodiscard]] bool contains(const T& value) const {
        if constexpr (std::is_arithmetic_v<T>) {
            return value >= min && value <= max;
        } else if constexpr (std::is_same_v<T, Vec2>) {
            return contains(value.x) && contains(value.y);
        } else if constexpr (std::is_same_v<T, Vec3>) {
            return contains(value.x) && contains(value.y) && contains(value.z);
        } else if constexpr (std::is_same_v<T, Color>) {
            return contains(value.r) && contains(value.g) && contains(value.b);
        } else if constexpr (std::is_same_v<T, ColorA>) {
            return contains(value.r) && contains(value.g) && contains(value.b) && value.a <= max;
        } else if constexpr (std::is_same_v<T, Value>) {
            return std::visit([this](const auto& held) { return this->contains(held); }, value);
        } else {
            return true;
        }
    }

    friend bool operator==(const NumberRange&, const NumberRange&) = default;
};

/// One declaration of what a value may be.
struct ValueRule {
    NumberRange range;
    /// Whether the range's `min` itself is left out.
    bool excludesMin = false;
    /// A value that is allowed outside the range, such as a 0 that means none.
    std::optional<Value> also;
    /// A value that is refused although it is in the range.
    std::optional<Value> except;
    /// Unless empty, the words that a text may be, as `findChoice` compares them.
    std::vector<std::string> words;
    /// Unless empty, the kinds or tags of which an asset must have one. Only `weft check` holds a URN to them.
    std::vector<std::string> kinds;

    /// The range, with a `min` that is allowed.
    [[nodiscard]] NumberRange closedRange() const;
    /// Whether a value satisfies the rule.
    [[nodiscard]] bool allows(const Value& value) const;
    /// The error, with no location, for a value of the property or setting `name` that breaks the rule.
    [[nodiscard]] Diagnostic faultOf(std::string_view name, const Value& value) const;

    friend bool operator==(const ValueRule&, const ValueRule&) = default;
};

/// Whether values of a type have numbers for a NumberRange to hold.
[[nodiscard]] constexpr bool hasRange(ValueType type) {
    return type >= ValueType::UInt16 && type <= ValueType::ColorA;
}

} // namespace weft
