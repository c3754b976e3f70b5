#include "world_loader.hpp"

#include <weft/world/world_format.hpp>

#include <fmt/core.h>

namespace weft::detail {

Value bindReferences(const AuthoredValue& authored, const EntityFinder& finder) {
    const auto bind = [&finder](const std::string& reference) {
        return reference.empty() ? Entity() : finder(reference);
    };
    if (typeOf(authored.value) == authored.type) {
        return authored.value;
    }
    if (authored.type == ValueType::EntityRef) {
        return bind(std::get<std::string>(authored.value));
    }
    Assoc<Entity> entities;
    for (const auto& [key, reference] : std::get<Assoc<std::string>>(authored.value)) {
        entities[key] = bind(reference);
    }
    return entities;
}

void WorldLoader::initialize(Entity entity, const EntityFinder& finder) {
    const EntityRecord& record = state_.store.record(entity);
    const EntityPlan& plan = *record.plan;
    state_.transforms.reset(entity);
    auto own = plan.overrides.begin();
    for (std::size_t index = 0; index < record.layout->columns.size(); ++index) {
        const AuthoredValue& declared = plan.model->properties[index];
        while (own != plan.overrides.end() && own->name < declared.name) {
            ++own;
        }
        const bool isOverridden = own != plan.overrides.end() && own->name == declared.name;
        record.layout->columns[index]->put(entity.index, bindReferences(isOverridden ? *own : declared, finder));
    }
    for (const std::string& set : plan.sets) {
        state_.store.join(entity, set);
    }
    state_.behaviors.syncWithModel(entity);
    context_.bus().post(channelOf(entity), EntitySpawned{entity});
}

bool WorldLoader::survives(Entity entity, std::optional<WorldId> replaced) const {
    return entity && !state_.store.record(entity).isDestroyQueued && state_.store.record(entity).world != replaced;
}

std::optional<WorldPlan> WorldLoader::planFor(const WorldBlock& block, std::optional<WorldId> replaced) {
    Diagnostics& diagnostics = context_.diagnostics();
    const std::size_t errorsBefore = diagnostics.errorCount();
    WorldPlan plan(block, models_, diagnostics);
    if (!state_.store.checkLimitsFor(plan, diagnostics)) {
        return std::nullopt;
    }
    plan.checkReferences(
        [&](const std::string& reference) { return survives(state_.store.resolve(reference), replaced); }, diagnostics);
    return plan.hasItsModels() && diagnostics.errorCount() == errorsBefore ? std::optional(std::move(plan))
                                                                           : std::nullopt;
}

std::optional<WorldBlock> WorldLoader::convert(const AssetInfo& asset) {
    Diagnostics& diagnostics = context_.diagnostics();
    const std::size_t errorsBefore = diagnostics.errorCount();
    const WorldFormat* format = worldFormatOf(asset, context_.registry(), assets_);
    std::optional<WorldBlock> block =
        format != nullptr ? format->convert(asset, {context_.registry(), assets_, models_, diagnostics}) : std::nullopt;
    return diagnostics.errorCount() == errorsBefore ? std::move(block) : std::nullopt;
}

WorldId WorldLoader::instantiate(const WorldBlock& block, std::optional<WorldId> replaced) {
    const std::optional<WorldPlan> plan = planFor(block, replaced);
    if (!plan) {
        throw Error({block.file}, "the world has errors, and was not loaded");
    }
    if (replaced) {
        unload(*replaced);
    }
    const WorldId world = state_.worlds.add();
    LoadedWorld& loaded = state_.worlds.at(world);
    std::vector<Entity> made;
    for (const auto& each : plan->entities()) {
        made.push_back(loaded.entities[each->id] = state_.store.create(each, world));
    }
    const EntityFinder finder = [&](const std::string& reference) {
        const std::optional<std::size_t> index = plan->find(reference);
        const Entity found = index ? made[*index] : state_.store.resolve(reference);
        return survives(found, replaced) ? found : Entity();
    };
    for (const Entity entity : made) {
        initialize(entity, finder);
    }
    return world;
}

WorldId WorldLoader::load(const std::string& urn, const Location& where, std::optional<WorldId> replaced) {
    const Registry& registry = context_.registry();
    const AssetInfo* info = assets_.web().resolveOne(urn, where, context_.diagnostics(), worldTags(registry, assets_));
    const bool hasFormat = info != nullptr && worldFormatOf(*info, registry, assets_) != nullptr;
    const std::optional<WorldBlock> converted = hasFormat ? convert(*info) : std::nullopt;
    const auto asset = info != nullptr && !hasFormat ? assets_.load<WorldBlock>(urn, where) : Asset<WorldBlock>();
    if (!asset && !converted) {
        throw Error(where, fmt::format("the world {} did not load", urn));
    }
    const WorldId world = instantiate(converted ? *converted : *asset, replaced);
    state_.worlds.at(world).asset = asset;
    state_.worlds.at(world).convertedUrn = converted ? urn : "";
    return world;
}

void WorldLoader::unload(WorldId world) {
    state_.worlds.remove(world);
    for (const Entity entity : state_.store.listWorld(world)) {
        state_.store.queueDestroy(entity);
    }
}

} // namespace weft::detail
