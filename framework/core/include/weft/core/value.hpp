// The closed set of types that a property can have. No code of a plugin is needed to copy or destroy a Value, so
// values outlive the plugin that made them.
#pragma once

#include <weft/core/entity.hpp>
#include <weft/core/math.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace weft {

/// Red, green and blue, from 0 to 1.
struct Color {
    float r = 1, g = 1, b = 1;
    friend bool operator==(const Color&, const Color&) = default;
};

/// Red, green, blue and opacity, from 0 to 1.
struct ColorA {
    float r = 1, g = 1, b = 1, a = 1;
    friend bool operator==(const ColorA&, const ColorA&) = default;
};

/// Refers to an asset by URN; empty is none.
struct AssetId {
    std::string urn;
    friend bool operator==(const AssetId&, const AssetId&) = default;
};

/// An attachment to a Gamebryo scene graph. Weft keeps its text and gives it no meaning.
struct AttachedNifAsset {
    std::string text;
    friend bool operator==(const AttachedNifAsset&, const AttachedNifAsset&) = default;
};

/// A map from text to values, in the order of its keys.
template <class T>
using Assoc = std::map<std::string, T>;

/// Any property's value. The alternatives are in the order of ValueType.
using Value = std::variant<bool, std::uint16_t, std::uint32_t, std::int32_t, float, double, Vec2, Vec3, Color, ColorA,
                           std::string, Entity, AssetId, Assoc<std::string>, Assoc<Entity>, Assoc<Vec3>,
                           Assoc<std::uint32_t>, Assoc<std::int32_t>, Assoc<AttachedNifAsset>>;

/// The property types, as `.flat` files name them.
enum class ValueType : std::uint8_t {
    Boolean,
    UInt16,
    UInt32,
    SInt32,
    Float32,
    Float64,
    Point2,
    Point3,
    Color,
    ColorA,
    String,
    EntityRef,
    AssetID,
    AssocString,
    AssocEntityRef,
    AssocPoint3,
    AssocUInt32,
    AssocSInt32,
    AssocAttachedNifAsset,
};

namespace detail {
template <class T, class... Alternatives>
consteval std::size_t alternativeIndex(const std::variant<Alternatives...>* /*set*/) {
    static_assert((std::is_same_v<T, Alternatives> || ...), "a property's type must be one of weft::Value's");
    std::size_t index = 0;
    static_cast<void>(((!std::is_same_v<T, Alternatives> && (++index, true)) && ...));
    return index;
}
} // namespace detail

/// The ValueType of the C++ type T.
template <class T>
inline constexpr auto kTypeOf = static_cast<ValueType>(detail::alternativeIndex<T>(static_cast<Value*>(nullptr)));

/// Whether T is one of the Assoc types.
template <class T>
inline constexpr bool kIsAssoc = requires { typename T::mapped_type; };

/// The type of what `value` holds.
[[nodiscard]] inline ValueType typeOf(const Value& value) {
    return static_cast<ValueType>(value.index());
}

/// Whether `type` is one of the Assoc types.
[[nodiscard]] constexpr bool isAssoc(ValueType type) {
    return type >= ValueType::AssocString;
}

/// The name that files give a type.
[[nodiscard]] const std::string& typeName(ValueType type);
/// Every type's name.
[[nodiscard]] const std::vector<std::string>& typeNames();
/// The type with this name, in any letter case.
[[nodiscard]] std::optional<ValueType> typeNamed(std::string_view name);
/// A type's value where none is given: false, zero, white, empty or null.
[[nodiscard]] Value defaultValue(ValueType type);
/// `value` as another type: between numbers where it fits, text to an asset, a Color to a ColorA, a Point2 to a Point3.
[[nodiscard]] std::optional<Value> convertValue(const Value& value, ValueType type);

/// A value with a name: a property override, or an argument of an event.
struct NamedValue {
    std::string name;
    Value value;
};

} // namespace weft
