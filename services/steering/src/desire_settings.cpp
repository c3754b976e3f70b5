#include "desire_traits.hpp"

#include <weft/core/names.hpp>
#include <weft/steering/desire_settings.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

/// Calls `visit(name, field)` for each field that the desire's type reads.
template <class AnyDesire, class Visit>
void forEachSetting(AnyDesire& desire, const Visit& visit) {
    using detail::Law;
    const detail::DesireTraits& traits = detail::traitsOf(desire.type);
    const auto visitIf = [&visit](bool applies, std::string_view name, auto& field) {
        if (applies) {
            visit(name, field);
        }
    };
    visit("Weight", desire.weight);
    visit("MaxForce", desire.maxForce);
    visitIf(!traits.isFirm(), "DesiredSpeed", desire.desiredSpeed);
    visitIf(traits.isFirm(), "TimeHorizon", desire.timeHorizon);
    visitIf(traits.hasSensor(), "SensorRange", desire.sensorRange);
    visitIf(traits.hasFieldOfView(), "SensorAngle", desire.sensorAngle);
    visitIf(traits.isFlocking(), "MaxNeighbors", desire.maxNeighbors);
    visitIf(traits.law == Law::Arrive, "StoppingRange", desire.stoppingRange);
    visitIf(traits.law == Law::Arrive || traits.isFollowing, "TargetRadius", desire.targetRadius);
    visitIf(traits.isFollowing, "Tolerance", desire.tolerance);
    visitIf(traits.law == Law::Head, "HeadingDirection", desire.headingDirection);
    visitIf(traits.law == Law::Wander, "TurnRate", desire.turnRate);
    visitIf(traits.law == Law::Contain, "Center", desire.center);
    visitIf(traits.law == Law::Contain, "Size", desire.size);
    visit("Priority", desire.priority);
    visit("Inverse", desire.isInverse);
}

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
    forEachSetting(desire, [&settings](std::string_view name, const auto& field) {
        settings.push_back({std::string(name), settingValue(field)});
    });
    return settings;
}

Desire withSetting(Desire desire, std::string_view name, const Value& value) {
    std::vector<std::string> others;
    bool isFound = false;
    forEachSetting(desire, [&](std::string_view known, auto& field) {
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
