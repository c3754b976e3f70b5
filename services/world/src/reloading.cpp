// Brings living entities in line with models and worlds that were saved again. Only what differs between an entity's
// old plan and its new one is written, so all that the game has changed since stays.
#include "own_properties.hpp"
#include "property_format.hpp"
#include "world_parts.hpp"

#include <weft/world/world_format.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

void applyPlan(WorldParts& parts, Entity entity, const std::shared_ptr<const EntityPlan>& plan,
               const EntityFinder& finder, const std::set<Entity>& changed) {
    const std::shared_ptr<const EntityPlan> old = parts.store.record(entity).plan;
    parts.store.replan(entity, plan);
    for (const AuthoredValue& declared : plan->model->properties) {
        const AuthoredValue& wanted = *plan->find(declared.name);
        const AuthoredValue* before = old->find(declared.name);
        const auto cameOrWent = [&](const std::string& reference) {
            return changed.contains(finder(reference)) || changed.contains(parts.lookUp(reference));
        };
        if (before != nullptr && before->type == wanted.type && before->value == wanted.value &&
            std::ranges::none_of(entityReferences(wanted), cameOrWent)) {
            continue;
        }
        parts.store.columnOf(entity, declared.name).put(entity.index, bindReferences(wanted, finder));
        if (declared.name == parts.position.name()) {
            parts.countTeleport(entity);
        }
    }
    const std::set<std::string_view> oldSets(old->sets.begin(), old->sets.end());
    const std::set<std::string_view> newSets(plan->sets.begin(), plan->sets.end());
    for (const std::string& set : old->sets) {
        if (!newSets.contains(set)) {
            parts.store.leave(entity, set);
        }
    }
    for (const std::string& set : plan->sets) {
        if (!oldSets.contains(set)) {
            parts.store.join(entity, set);
        }
    }
    parts.behaviors.follow(entity);
}

void reloadWorld(WorldParts& parts, WorldId world, LoadedWorld& loaded, const WorldBlock& block) {
    const std::optional<WorldPlan> plan = parts.planFor(block, world);
    if (!plan) {
        return;
    }
    std::map<Guid, Entity> dropped = std::exchange(loaded.entities, {});
    std::vector<Entity> entities;
    for (const auto& each : plan->entities()) {
        auto known = dropped.extract(each->id);
        entities.push_back(known ? known.mapped() : Entity());
    }
    // An entity with no name gets another id when it is edited. Those that are left over pair off, oldest first.
    std::map<std::pair<std::string, std::uint64_t>, Guid> nameless;
    for (const auto& [id, entity] : dropped) {
        if (parts.store.isAlive(entity) && parts.store.record(entity).plan->name.empty()) {
            nameless[{parts.store.record(entity).plan->model->name, parts.store.record(entity).birth}] = id;
        }
    }
    std::set<Entity> changed;
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const auto& each = plan->entities()[index];
        const auto twin = nameless.lower_bound({each->model->name, 0});
        if (!entities[index] && each->name.empty() && twin != nameless.end() &&
            twin->first.first == each->model->name) {
            entities[index] = dropped.extract(nameless.extract(twin).mapped()).mapped();
        } else if (!entities[index]) {
            changed.insert(entities[index] = parts.store.create(each, world));
        }
        loaded.entities[each->id] = entities[index];
    }
    for (const auto& [id, entity] : dropped) {
        parts.doom(entity);
        changed.insert(entity);
    }
    const EntityFinder finder = [&](const std::string& reference) {
        const std::optional<std::size_t> index = plan->find(reference);
        const Entity found = index ? entities[*index] : parts.lookUp(reference);
        return index || parts.stays(found, std::nullopt) ? found : Entity();
    };
    for (std::size_t index = 0; index < entities.size(); ++index) {
        if (changed.contains(entities[index])) {
            parts.fill(entities[index], finder);
        } else if (parts.store.isAlive(entities[index])) {
            applyPlan(parts, entities[index], plan->entities()[index], finder, changed);
        }
    }
}

/// For an entity that no file of the web describes. It keeps the overrides that still suit its model.
void reloadModel(WorldParts& parts, Entity entity, std::shared_ptr<const Model> model) {
    EntityPlan plan = *parts.store.record(entity).plan;
    plan.model = std::move(model);
    std::erase_if(plan.overrides, [&plan](const AuthoredValue& value) {
        const AuthoredValue* declared = plan.model->find(value.name);
        return declared == nullptr ? !isExtensible(*plan.model) : declared->type != value.type;
    });
    declareOwnProperties(plan);
    applyPlan(parts, entity, std::make_shared<const EntityPlan>(std::move(plan)),
              [&parts](const std::string& reference) { return parts.lookUp(reference); }, {});
}

} // namespace

void WorldParts::reload() {
    models.refresh();
    const std::vector<std::string> tags = worldTags(context.registry(), assets);
    for (auto& [world, loaded] : worlds) {
        if (loaded.asset) {
            reloadWorld(*this, world, loaded, *loaded.asset);
        } else if (const AssetInfo* info = assets.web().find(loaded.convertedUrn, tags)) {
            if (const std::optional<WorldBlock> block = convert(*info)) {
                reloadWorld(*this, world, loaded, *block);
            }
        }
    }
    std::map<std::string, std::shared_ptr<const Model>> current;
    for (const Entity entity : store.list(store.alive())) {
        if (store.record(entity).isDoomed) {
            continue;
        }
        const EntityPlan& plan = *store.record(entity).plan;
        const auto [entry, isNew] = current.try_emplace(plan.model->name);
        if (isNew) {
            entry->second = models.find(plan.model->name, plan.where);
        }
        if (entry->second && entry->second != plan.model) {
            reloadModel(*this, entity, entry->second);
        }
    }
    context.bus().post(WorldReloaded());
}

} // namespace weft::detail
