#include "entity_store.hpp"
#include "own_properties.hpp"
#include "property_format.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/world/world_plan.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

void addOverrides(EntityPlan& plan, const EntityText& entity, Severity ruleSeverity, Diagnostics& diagnostics) {
    const std::string& file = plan.where.file;
    for (const PropertyText& property : entity.properties) {
        const AuthoredValue* declared = plan.model->find(property.name);
        if (declared == nullptr && !plan.model->hasItsMixins) {
            continue;
        }
        if (declared == nullptr && property.type && detail::isExtensible(*plan.model)) {
            if (auto value = detail::typeProperty(property, *property.type, file, diagnostics)) {
                plan.overrides.push_back(std::move(*value));
            }
        } else if (declared == nullptr) {
            diagnostics.reportWithHint(
                {Severity::Error,
                 {file, property.line},
                 fmt::format("the model {} has no property {}", plan.model->name, property.name)},
                [&] { return plan.model->suggestFor(property.name); });
        } else if (property.sets.empty() && !isAssoc(declared->type)) {
            diagnostics.warning({file, property.line},
                                fmt::format("{} has no value here, and keeps its model's", property.name));
        } else if (auto value = detail::typeOverride(property, declared->type, file, diagnostics)) {
            detail::checkAuthored(*value, *declared, ruleSeverity, diagnostics);
            plan.overrides.push_back(std::move(*value));
        }
    }
    std::ranges::stable_sort(plan.overrides, {}, &AuthoredValue::name);
    plan.overrides.erase(std::ranges::unique(plan.overrides, {}, &AuthoredValue::name).begin(), plan.overrides.end());
    detail::declareOwnProperties(plan);
}

/// What an id is derived from: the name or, for want of one, all that is written. Never the file, which can be renamed.
std::string identityOf(const EntityText& entity) {
    if (!entity.name.empty()) {
        return entity.name;
    }
    std::string text = '\n' + entity.model;
    for (const PropertyText& property : entity.properties) {
        for (const SetText& set : property.sets) {
            text += '\n' + property.name + '\n' + set.index.value_or("") + '\n' + set.value;
        }
    }
    return text;
}

/// Calls `visit(authored, reference, isOwn)` for each reference to an entity, those of the models included.
template <class Visit>
void forEachReference(const WorldPlan& world, const Visit& visit) {
    std::map<const Model*, std::vector<const AuthoredValue*>> ofModels;
    for (const auto& plan : world.entities()) {
        const auto [known, isNew] = ofModels.try_emplace(plan->model.get());
        for (const AuthoredValue& declared : isNew ? plan->model->properties : std::span<const AuthoredValue>()) {
            if (declared.type == ValueType::EntityRef || declared.type == ValueType::AssocEntityRef) {
                known->second.push_back(&declared);
            }
        }
        for (const AuthoredValue* declared : known->second) {
            const AuthoredValue& authored = *plan->find(declared->name);
            for (const std::string& reference : detail::entityReferences(authored)) {
                visit(authored, reference, &authored != declared);
            }
        }
    }
}

} // namespace

const AuthoredValue* EntityPlan::find(std::string_view property) const {
    const auto own = std::ranges::lower_bound(overrides, property, std::less(), &AuthoredValue::name);
    return own != overrides.end() && own->name == property ? &*own : model->find(property);
}

Location EntityPlan::origin(std::string_view property) const {
    const AuthoredValue* authored = find(property);
    return authored != nullptr && !authored->where.file.starts_with(kBuiltInModelFolder) ? authored->where : where;
}

WorldPlan::WorldPlan(const WorldBlock& block, ModelLibrary& models, Diagnostics& diagnostics) {
    std::map<std::string, std::size_t> duplicates;
    for (const EntityText& entity : block.entities) {
        const Location where{block.file, entity.line};
        const auto model = entity.model.empty() ? nullptr : models.find(entity.model, where);
        EntityPlan plan{model, entity.name, entity.id, {}, entity.sets, where};
        if (!plan.id) {
            const std::string key = identityOf(entity);
            plan.id = Guid::derive(fmt::format("{}\n{}", key, duplicates[key]++));
        }
        hasItsModels_ = hasItsModels_ && plan.model;
        if (plan.model) {
            // A save is the player's, and must open whatever the game had put in it.
            addOverrides(plan, entity, block.isSaved ? Severity::Warning : Severity::Error, diagnostics);
        } else {
            plan.model = std::make_shared<Model>();
        }
        byId_.emplace(plan.id, entities_.size());
        byName_.emplace(plan.name, entities_.size());
        entities_.push_back(std::make_shared<const EntityPlan>(std::move(plan)));
    }
    checkParents(diagnostics);
}

std::optional<std::size_t> WorldPlan::find(const std::string& reference) const {
    if (const auto withId = byId_.find(Guid::parse(reference).value_or(Guid())); withId != byId_.end()) {
        return withId->second;
    }
    const auto named = byName_.lower_bound(reference);
    return named != byName_.end() && named->first == reference ? std::optional(named->second) : std::nullopt;
}

std::string WorldPlan::suggestFor(const std::string& reference) const {
    const auto nameOf = [](const auto& each) { return each.first; };
    return didYouMean(nearestNames(reference, detail::collectNames(byName_, nameOf)));
}

bool WorldPlan::checkLimits(Diagnostics& diagnostics) const {
    return detail::EntityStore().checkLimitsFor(*this, diagnostics);
}

void WorldPlan::checkReferences(const std::function<bool(const std::string&)>& isElsewhere, Diagnostics& diagnostics,
                                Severity lostId) const {
    // Counting takes a pass over the entities of that name, so it is done once for each name.
    std::map<std::string, std::size_t> counts;
    forEachReference(*this, [&](const AuthoredValue& authored, const std::string& reference, bool isOwn) {
        const auto [known, isNew] = counts.try_emplace(reference);
        known->second = isNew ? byName_.count(reference) : known->second;
        if (const std::size_t count = known->second; count > 1) {
            diagnostics.error(
                authored.where,
                fmt::format("{} refers to {}, but {} entities have that name", authored.name, reference, count),
                "rename them, or refer to one by its id");
        } else if (!find(reference) && !isElsewhere(reference)) {
            const bool isId = Guid::parse(reference).has_value();
            const Severity ownSeverity = isId ? lostId : Severity::Error;
            diagnostics.reportWithHint(
                {isOwn ? ownSeverity : Severity::Warning, authored.where,
                 fmt::format("{} refers to {}, but there is no such entity", authored.name, reference)},
                [&] { return isId ? "" : suggestFor(reference); });
        }
    });
}

void WorldPlan::checkParents(Diagnostics& diagnostics) const {
    std::vector<std::optional<std::size_t>> parents;
    for (const auto& plan : entities_) {
        const AuthoredValue* parent = plan->find("Parent");
        const auto references = parent != nullptr ? detail::entityReferences(*parent) : std::vector<std::string>();
        parents.push_back(references.size() == 1 ? find(references.front()) : std::nullopt);
    }
    for (std::size_t start = 0; start < parents.size(); ++start) {
        std::optional<std::size_t> ancestor = parents[start];
        for (std::size_t depth = 0; ancestor && ancestor != start && depth < kMaxParentDepth; ++depth) {
            ancestor = parents[*ancestor];
        }
        if (ancestor) {
            const EntityPlan& plan = *entities_[start];
            diagnostics.error(plan.find("Parent")->where,
                              ancestor == start
                                  ? fmt::format("{} is its own ancestor", plan.name)
                                  : fmt::format("the parents of {} form a loop, or nest more than {} deep", plan.name,
                                                kMaxParentDepth));
            parents[start].reset();
        }
    }
}

} // namespace weft
