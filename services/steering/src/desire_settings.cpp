#include "desire_traits.hpp"

#include <weft/core/names.hpp>
#include <weft/steering/desire_settings.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

template <class T>
Value settingValue(const T& field) {
    if constexpr (std::is_same_v<T, Angle>) {
        return static_cast<float>(field.inDegrees());
    } else if constexpr (requires { field.has_value(); }) {
        return field ? settingValue(*field) : Value(kUnlimited);
    } else {
        return field;
    }
}

/// The value has the type that `settingValue` gives.
template <class T>
void assignSetting(T& field, const Value& value) {
    if constexpr (std::is_same_v<T, Angle>) {
        field = Angle::degrees(std::get<float>(value));
    } else if constexpr (requires { field.has_value(); }) {
        std::get<float>(value) == kUnlimited ? field.reset() : assignSetting(field.emplace(), value);
    } else {
        field = std::get<T>(value);
    }
}

} // namespace

std::vector<NamedValue> settingsOf(const Desire& desire) {
    std::vector<NamedValue> settings;
    detail::forEachSetting(desire, [&settings](std::string_view name, const auto& field) {
        settings.push_back({std::string(name), settingValue(field)});
    });
    return settings;
}

Desire withSetting(Desire desire, std::string_view name, const Value& value) {
    std::vector<std::string> others;
    bool isFound = false;
    detail::forEachSetting(desire, [&](std::string_view known, auto& field) {
        if (!sameName(known, name)) {
            others.emplace_back(known);
            return;
        }
        const ValueType type = typeOf(settingValue(field));
        const std::optional<Value> converted = typeOf(value) == type ? value : convertValue(value, type);
        if (!converted) {
            throw Error(fmt::format("{} is a {}, not a {}", known, typeName(type), typeName(typeOf(value))));
        }
        assignSetting(field, *converted);
        isFound = true;
    });
    if (!isFound) {
        throw Error(fmt::format("{} has no setting {}", detail::traitsOf(desire.type).name, name),
                    suggest(name, others));
    }
    desire.validate();
    return desire;
}

} // namespace weft
