#include <weft/core/names.hpp>
#include <weft/core/value.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace weft {
namespace {

template <std::size_t... Index>
std::array<Value, sizeof...(Index)> oneOfEachType(std::index_sequence<Index...> /*indices*/) {
    return {Value(std::in_place_index<Index>)...};
}

template <class T>
constexpr bool kIsNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <class T>
std::optional<Value> fitNumber(double number) {
    const bool fits = number >= static_cast<double>(std::numeric_limits<T>::lowest()) &&
                      number <= static_cast<double>(std::numeric_limits<T>::max());
    if (!fits || (std::is_integral_v<T> && number != std::floor(number))) {
        return std::nullopt;
    }
    return Value(static_cast<T>(number));
}

} // namespace

const std::vector<std::string>& typeNames() {
    static const std::vector<std::string> kNames{"Boolean",
                                                 "UInt16",
                                                 "UInt32",
                                                 "SInt32",
                                                 "Float32",
                                                 "Float64",
                                                 "Point2",
                                                 "Point3",
                                                 "Color",
                                                 "ColorA",
                                                 "String",
                                                 "EntityRef",
                                                 "AssetID",
                                                 "AssocString",
                                                 "AssocEntityRef",
                                                 "AssocPoint3",
                                                 "AssocUInt32",
                                                 "AssocSInt32",
                                                 "AssocAttachedNifAsset"};
    return kNames;
}

const std::string& typeName(ValueType type) {
    return typeNames().at(static_cast<std::size_t>(type));
}

std::optional<ValueType> typeNamed(std::string_view name) {
    for (std::size_t index = 0; index < typeNames().size(); ++index) {
        if (sameName(typeNames()[index], name)) {
            return static_cast<ValueType>(index);
        }
    }
    return std::nullopt;
}

Value defaultValue(ValueType type) {
    static const auto kDefaults = oneOfEachType(std::make_index_sequence<std::variant_size_v<Value>>());
    return kDefaults.at(static_cast<std::size_t>(type));
}

std::optional<Value> convertValue(const Value& value, ValueType type) {
    if (typeOf(value) == type) {
        return value;
    }
    if (const auto* text = std::get_if<std::string>(&value); text != nullptr && type == ValueType::AssetID) {
        return AssetId{*text};
    }
    if (const auto* color = std::get_if<Color>(&value); color != nullptr && type == ValueType::ColorA) {
        return ColorA{color->r, color->g, color->b, 1};
    }
    if (const auto* point = std::get_if<Vec2>(&value); point != nullptr && type == ValueType::Point3) {
        return Vec3(*point, 0);
    }
    // What is no number becomes NaN, which fits no type.
    const double number = std::visit(
        []<class From>(const From& from) {
            if constexpr (kIsNumber<From>) {
                return static_cast<double>(from);
            }
            return std::numeric_limits<double>::quiet_NaN();
        },
        value);
    return std::visit(
        [number]<class To>(const To& /*example*/) -> std::optional<Value> {
            if constexpr (kIsNumber<To>) {
                return fitNumber<To>(number);
            }
            return std::nullopt;
        },
        defaultValue(type));
}

} // namespace weft
