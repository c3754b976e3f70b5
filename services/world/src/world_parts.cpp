#include "world_parts.hpp"

#include <weft/core/value_range.hpp>
#include <weft/text/value_text.hpp>
#include <weft/world/world_format.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {

void requireInRange(std::string_view property, const Value& value) {
    if (!isInRange(value)) {
        const ValueType type = typeOf(value);
        const bool hasPoint = type == ValueType::Point2 || type == ValueType::Point3 || isAssoc(type);
        throw Error(fmt::format("{} must be finite{}{}", property, hasPoint ? " and at most 1e9 from 0" : "",
                                isAssoc(type) ? "" : ", not " + formatValue(value)));
    }
}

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

WorldParts::WorldParts(Context& hostContext, Assets& gameAssets)
    : context(hostContext), assets(gameAssets), models(assets, context.registry(), context.diagnostics()),
      position(store.column("Position", ValueType::Point3)), rotation(store.column("Rotation", ValueType::Point3)),
      scale(store.column("Scale", ValueType::Float32)), parent(store.column("Parent", ValueType::EntityRef)),
      runsWhilePaused(store.column("RunsWhilePaused", ValueType::Boolean)), behaviors(context, store) {}

Entity WorldParts::lookUp(const std::string& reference) const {
    const Entity withId = store.find(Guid::parse(reference).value_or(Guid()));
    return withId ? withId : store.find(reference);
}

void WorldParts::fill(Entity entity, const EntityFinder& finder) {
    const EntityRecord& record = store.record(entity);
    const EntityPlan& plan = *record.plan;
    positionRemainders.resize(std::max<std::size_t>(positionRemainders.size(), entity.index + 1));
    turnRemainders.resize(positionRemainders.size());
    positionRemainders[entity.index] = Vec3(0);
    turnRemainders[entity.index] = 0;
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
        store.join(entity, set);
    }
    behaviors.follow(entity);
    context.bus().post(channelOf(entity), EntitySpawned{entity});
}

void WorldParts::checkWritesInPlace() {
    for (Column* column : store.uncheckedColumns) {
        for (const std::uint32_t slot : column->takeSuspects()) {
            const EntityPlan& plan = *store.record(store.at(slot)).plan;
            const AuthoredValue& declared = *plan.model->find(column->name());
            const Value value = column->get(slot);
            const auto allows = [&value](const ValueRule& rule) { return rule.allows(value); };
            // What a saved world gave has had its warning.
            if (!std::ranges::all_of(declared.rules, allows) && value != plan.find(column->name())->value &&
                reportedWrites.emplace(plan.model->name, column).second) {
                const Diagnostic fault = declared.faultOf(value).value();
                context.diagnostics().error(
                    plan.where, fmt::format("after a write to {}, {}", store.label(store.at(slot)), fault.message),
                    fault.hint);
            }
        }
    }
    store.uncheckedColumns.clear();
}

void WorldParts::require(WorldId world) const {
    if (world != WorldId() && !worlds.contains(world)) {
        throw Error(fmt::format("world {} is not loaded", world.number));
    }
}

bool WorldParts::stays(Entity entity, std::optional<WorldId> replaced) const {
    return entity && !store.record(entity).isDoomed && store.record(entity).world != replaced;
}

std::optional<WorldPlan> WorldParts::planFor(const WorldBlock& block, std::optional<WorldId> replaced) {
    Diagnostics& diagnostics = context.diagnostics();
    const std::size_t errorsBefore = diagnostics.errorCount();
    WorldPlan plan(block, models, diagnostics);
    if (!store.checkRoomFor(plan, diagnostics)) {
        return std::nullopt;
    }
    plan.checkReferences([&](const std::string& reference) { return stays(lookUp(reference), replaced); }, diagnostics);
    return plan.hasItsModels() && diagnostics.errorCount() == errorsBefore ? std::optional(std::move(plan))
                                                                           : std::nullopt;
}

std::optional<WorldBlock> WorldParts::convert(const AssetInfo& asset) {
    Diagnostics& diagnostics = context.diagnostics();
    const std::size_t errorsBefore = diagnostics.errorCount();
    const WorldFormat* format = worldFormatOf(asset, context.registry(), assets);
    std::optional<WorldBlock> block =
        format != nullptr ? format->convert(asset, {context.registry(), assets, models, diagnostics}) : std::nullopt;
    return diagnostics.errorCount() == errorsBefore ? std::move(block) : std::nullopt;
}

WorldId WorldParts::instantiate(const WorldBlock& block, std::optional<WorldId> replaced) {
    const std::optional<WorldPlan> plan = planFor(block, replaced);
    if (!plan) {
        throw Error({block.file}, "the world has errors, and was not loaded");
    }
    if (replaced) {
        unload(*replaced);
    }
    const WorldId world{++lastWorld.number};
    LoadedWorld& loaded = worlds[world];
    std::vector<Entity> made;
    for (const auto& each : plan->entities()) {
        made.push_back(loaded.entities[each->id] = store.create(each, world));
    }
    const EntityFinder finder = [&](const std::string& reference) {
        const std::optional<std::size_t> index = plan->find(reference);
        const Entity found = index ? made[*index] : lookUp(reference);
        return stays(found, replaced) ? found : Entity();
    };
    for (const Entity entity : made) {
        fill(entity, finder);
    }
    return world;
}

void WorldParts::unload(WorldId world) {
    require(world);
    for (const Entity entity : store.listWorld(world)) {
        doom(entity);
    }
    worlds.erase(world);
    mainWorld = mainWorld == world ? WorldId() : mainWorld;
}

void WorldParts::countTeleport(Entity entity) {
    teleports.resize(std::max<std::size_t>(teleports.size(), entity.index + 1));
    ++teleports[entity.index];
}

void WorldParts::doom(Entity entity) {
    if (store.doom(entity)) {
        doomed.push_back(entity);
    }
}

void WorldParts::destroyDoomed() {
    parent.column().endLoans();
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows while it is walked.
    for (std::size_t next = 0; next < doomed.size(); ++next) {
        for (const Entity child : children.childrenOf(doomed[next])) {
            doom(child);
        }
    }
    // What the behaviours destroy now goes in the bus's next round. They all finish first, so each can read the others.
    const std::vector<Entity> leaving = std::exchange(doomed, {});
    const Registration eraseAll([this, &leaving] {
        for (const Entity entity : leaving) {
            context.bus().post(channelOf(entity), EntityDestroyed{entity, store.label(entity)});
            store.erase(entity);
        }
    });
    const auto handlers = destroyHandlers;
    for (const Entity entity : leaving) {
        for (const auto& each : handlers) {
            const std::shared_ptr<DestroyHandler> handler = each.lock();
            try {
                if (handler) {
                    handler->call(entity);
                }
            } catch (...) {
                throw currentError(fmt::format(
                    "while telling {} that {} is destroyed: ", handler->owner.empty() ? "a handler" : handler->owner,
                    store.label(entity)));
            }
        }
        behaviors.finish(entity);
    }
}

} // namespace weft::detail
