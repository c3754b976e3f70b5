#include "name_checks.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// An entity whose model was not found has been reported, and may be anything.
bool isOfModel(const EntityPlan& entity, const std::string& model) {
    return model.empty() || entity.model->name.empty() || entity.model->ancestry.contains(foldCase(model));
}

bool hasProperty(const EntityPlan& entity, const std::string& property) {
    return property.empty() || entity.model->name.empty() || entity.find(property) != nullptr;
}

void checkNamedEntities(const EntityMention& mention, const std::vector<const EntityPlan*>& entities,
                        Diagnostics& diagnostics) {
    if (std::ranges::any_of(entities, [&mention](const EntityPlan* each) {
            return isOfModel(*each, mention.model) && hasProperty(*each, mention.property);
        })) {
        return;
    }
    const EntityPlan& first = *entities.front();
    if (isOfModel(first, mention.model)) {
        diagnostics.error(mention.where, fmt::format("{} has no property {}", first.name, mention.property),
                          first.model->suggestFor(mention.property));
    } else {
        diagnostics.error(mention.where, fmt::format("{} is no {}", first.name, mention.model),
                          fmt::format("its model is {}, at {}", first.model->name, first.where.text()));
    }
}

} // namespace

void checkMentions(std::span<const EntityMention> mentions, std::span<const WorldPlan> worlds,
                   Diagnostics& diagnostics) {
    std::vector<std::string> names;
    std::multimap<std::string, const EntityPlan*> byName;
    for (const WorldPlan& world : worlds) {
        for (const auto& entity : world.entities()) {
            names.push_back(entity->name);
            byName.emplace(entity->name, entity.get());
            byName.emplace(entity->id.hex(), entity.get());
        }
    }
    // A suggestion takes a search of all names, so only the first few unknown names get one.
    std::map<std::string, std::vector<std::string>> searched;
    for (const EntityMention& mention : mentions) {
        const std::optional<Guid> id = Guid::parse(mention.name);
        std::vector<const EntityPlan*> entities;
        for (auto [at, end] = byName.equal_range(id ? id->hex() : mention.name); at != end; ++at) {
            entities.push_back(at->second);
        }
        if (!entities.empty()) {
            checkNamedEntities(mention, entities, diagnostics);
            continue;
        }
        if (searched.size() < Diagnostics::kMaxSearches && !searched.contains(mention.name)) {
            searched[mention.name] = nearestNames(mention.name, names);
        }
        if (const auto nearest = searched.find(mention.name); nearest != searched.end() && !nearest->second.empty()) {
            diagnostics.warning(mention.where, fmt::format("no entity is named {}", mention.name),
                                didYouMean(nearest->second));
        }
    }
}

} // namespace weft::detail
