// Brings living entities in line with models and worlds that were saved again. Only what differs between an entity's
// old plan and its new one is written, so all that the game has changed since stays.
#include "own_properties.hpp"
#include "property_format.hpp"
#include "world_loader.hpp"

#include <weft/world/world_format.hpp>

#include <algorithm>

namespace weft::detail {

void WorldLoader::applyPlan(Entity entity, const std::shared_ptr<const EntityPlan>& plan, const EntityFinder& finder,
                            const std::set<Entity>& changed) {
    const std::shared_ptr<const EntityPlan> old = state_.store.record(entity).plan;
    state_.store.setPlan(entity, plan);
    for (const AuthoredValue& declared : plan->model->properties) {
        const AuthoredValue& wanted = *plan->find(declared.name);
        const AuthoredValue* before = old->find(declared.name);
        const auto cameOrWent = [&](const std::string& reference) {
            return changed.contains(finder(reference)) || changed.contains(state_.store.resolve(reference));
        };
        if (before != nullptr && before->type == wanted.type && before->value == wanted.value &&
            std::ranges::none_of(entityReferences(wanted), cameOrWent)) {
            continue;
        }
        state_.store.columnOf(entity, declared.name).put(entity.index, bindReferences(wanted, finder));
        if (declared.name == "Position") {
            state_.transforms.countTeleport(entity);
        }
    }
    const std::set<std::string_view> oldSets(old->sets.begin(), old->sets.end());
    const std::set<std::string_view> newSets(plan->sets.begin(), plan->sets.end());
    for (const std::string& set : old->sets) {
        if (!newSets.contains(set)) {
            state_.store.leave(entity, set);
        }
    }
    for (const std::string& set : plan->sets) {
        if (!oldSets.contains(set)) {
            state_.store.join(entity, set);
        }
    }
    state_.behaviors.syncWithModel(entity);
}

void WorldLoader::reloadWorld(WorldId world, LoadedWorld& loaded, const WorldBlock& block) {
    const std::optional<WorldPlan> plan = planFor(block, world);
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
        if (state_.store.isAlive(entity) && state_.store.record(entity).plan->name.empty()) {
            nameless[{state_.store.record(entity).plan->model->name, state_.store.record(entity).birth}] = id;
        }
    }
    std::set<Entity> changed;
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const auto& each = plan->entities()[index];
        const auto match = nameless.lower_bound({each->model->name, 0});
        if (!entities[index] && each->name.empty() && match != nameless.end() &&
            match->first.first == each->model->name) {
            entities[index] = dropped.extract(nameless.extract(match).mapped()).mapped();
        } else if (!entities[index]) {
            changed.insert(entities[index] = state_.store.create(each, world));
        }
        loaded.entities[each->id] = entities[index];
    }
    for (const auto& [id, entity] : dropped) {
        state_.store.queueDestroy(entity);
        changed.insert(entity);
    }
    const EntityFinder finder = [&](const std::string& reference) {
        const std::optional<std::size_t> index = plan->find(reference);
        const Entity found = index ? entities[*index] : state_.store.resolve(reference);
        return index || survives(found, std::nullopt) ? found : Entity();
    };
    for (std::size_t index = 0; index < entities.size(); ++index) {
        if (changed.contains(entities[index])) {
            initialize(entities[index], finder);
        } else if (state_.store.isAlive(entities[index])) {
            applyPlan(entities[index], plan->entities()[index], finder, changed);
        }
    }
}

/// For an entity that no file of the web describes. It keeps the overrides that still suit its model.
void WorldLoader::reloadModel(Entity entity, std::shared_ptr<const Model> model) {
    EntityPlan plan = *state_.store.record(entity).plan;
    plan.model = std::move(model);
    std::erase_if(plan.overrides, [&plan](const AuthoredValue& value) {
        const AuthoredValue* declared = plan.model->find(value.name);
        return declared == nullptr ? !isExtensible(*plan.model) : declared->type != value.type;
    });
    declareOwnProperties(plan);
    applyPlan(entity, std::make_shared<const EntityPlan>(std::move(plan)),
              [this](const std::string& reference) { return state_.store.resolve(reference); }, {});
}

void WorldLoader::reload() {
    models_.refresh();
    const std::vector<std::string> tags = worldTags(context_.registry(), assets_);
    for (const WorldId world : state_.worlds.ids()) {
        LoadedWorld& loaded = state_.worlds.at(world);
        if (loaded.asset) {
            reloadWorld(world, loaded, *loaded.asset);
        } else if (const AssetInfo* info = assets_.web().find(loaded.convertedUrn, tags)) {
            if (const std::optional<WorldBlock> block = convert(*info)) {
                reloadWorld(world, loaded, *block);
            }
        }
    }
    std::map<std::string, std::shared_ptr<const Model>> current;
    for (const Entity entity : state_.store.list(state_.store.alive())) {
        if (state_.store.record(entity).isDestroyQueued) {
            continue;
        }
        const EntityPlan& plan = *state_.store.record(entity).plan;
        const auto [entry, isNew] = current.try_emplace(plan.model->name);
        if (isNew) {
            entry->second = models_.find(plan.model->name, plan.where);
        }
        if (entry->second && entry->second != plan.model) {
            reloadModel(entity, entry->second);
        }
    }
    context_.bus().post(WorldReloaded());
}

std::function<void()> WorldLoader::checkpoint() {
    std::map<Entity, std::pair<std::shared_ptr<const EntityPlan>, std::vector<Value>>> saved;
    for (const Entity entity : state_.store.list(state_.store.alive())) {
        auto& [plan, values] = saved[entity];
        plan = state_.store.record(entity).plan;
        for (const Column* column : state_.store.record(entity).layout->columns) {
            values.push_back(column->get(entity.index));
        }
    }
    return [this, worlds = state_.worlds, saved = std::move(saved)] {
        for (const WorldId world : state_.worlds.ids()) {
            if (worlds.contains(world)) {
                state_.worlds.at(world) = worlds.at(world);
            } else {
                unload(world);
            }
        }
        for (const Entity entity : state_.store.list(state_.store.alive())) {
            if (!saved.contains(entity)) {
                // No behaviour of the old code may start on what the new code made.
                state_.behaviors.finish(entity);
                state_.store.queueDestroy(entity);
                continue;
            }
            const auto& [plan, values] = saved.at(entity);
            state_.store.setPlan(entity, plan);
            for (std::size_t index = 0; index < values.size(); ++index) {
                state_.store.record(entity).layout->columns[index]->put(entity.index, values[index]);
            }
            state_.behaviors.syncWithModel(entity);
        }
        context_.bus().post(WorldReloaded());
    };
}

} // namespace weft::detail
