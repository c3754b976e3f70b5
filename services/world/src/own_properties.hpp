// An entity whose model mixes in Extensible may declare properties of its own. It then has a copy of the model, with
// those added.
#pragma once

#include <weft/world/world_plan.hpp>

#include <algorithm>

namespace weft::detail {

/// What stands for the file of such a property in the copy, which holds its type and no value.
inline constexpr std::string_view kOwnPropertyMark = "<entity>";

[[nodiscard]] inline bool isExtensible(const Model& model) {
    return model.ancestry.contains("extensible");
}

[[nodiscard]] inline bool isOwnProperty(const AuthoredValue& declared) {
    return declared.where.file == kOwnPropertyMark;
}

/// Gives a plan a model that declares each of its overrides.
inline void declareOwnProperties(EntityPlan& plan) {
    std::shared_ptr<Model> extended;
    for (const AuthoredValue& own : plan.overrides) {
        if (plan.model->find(own.name) == nullptr) {
            extended = extended ? extended : std::make_shared<Model>(*plan.model);
            extended->properties.push_back(
                {own.name, own.type, defaultValue(own.type), {std::string(kOwnPropertyMark)}});
        }
    }
    if (extended) {
        std::vector<AuthoredValue>& all = extended->properties;
        std::ranges::inplace_merge(all, all.begin() + std::ssize(plan.model->properties), {}, &AuthoredValue::name);
        plan.model = std::move(extended);
    }
}

} // namespace weft::detail
