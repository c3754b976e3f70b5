#include "port_values.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/value_text.hpp>

#include <algorithm>

namespace weft::detail {

bool isConvertibleForPort(ValueType from, ValueType to) {
    return (from == ValueType::Point3 && to == ValueType::Point2) || convertValue(defaultValue(from), to).has_value();
}

std::optional<Value> convertForPort(const Value& value, ValueType type) {
    if (const auto* point = std::get_if<Vec3>(&value); point != nullptr && type == ValueType::Point2) {
        return Vec2(*point);
    }
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) {
        return convertValue(value, type);
    }
    if (type != ValueType::Point2 && type != ValueType::Point3) {
        return parseValue(type, *text);
    }
    // BehaviorTree.CPP's users write points with semicolons.
    std::string numbers = *text;
    if (numbers.find(',') == std::string::npos) {
        std::ranges::replace(numbers, ';', ',');
    }
    const std::optional<Value> flat = parseValue(ValueType::Point2, numbers);
    return flat ? convertValue(*flat, type) : parseValue(type, numbers);
}

std::optional<std::size_t> findChoice(const Port& port, std::string_view word) {
    return indexOfName(split(port.choices, "|"), trim(word));
}

std::string choiceFault(const Port& port, const std::string& text) {
    return wrongValueMessage(port.name, "one of " + std::string(port.choices), text);
}

std::string textFault(std::string_view name, ValueType type, const std::string& text) {
    return type == ValueType::EntityRef || convertForPort(text, type)
               ? ""
               : wrongValueMessage(name, expectedText(type), text);
}

} // namespace weft::detail
