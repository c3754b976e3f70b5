// World's functions for whole worlds: loading, switching and saving.
#include "own_properties.hpp"
#include "property_format.hpp"
#include "world_parts.hpp"

#include <weft/text/limits.hpp>
#include <weft/text/xml_size.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// Whether the entity, or an ancestor, goes at the end of the phase.
bool isBeingDestroyed(const detail::WorldState& state, Entity entity) {
    for (std::size_t depth = 0; state.store.isAlive(entity); ++depth, entity = state.transforms.parentOf(entity)) {
        if (depth > kMaxParentDepth) {
            throw Error(fmt::format("{} cannot be saved: its parents form a loop, or nest more than {} deep",
                                    state.store.label(entity), kMaxParentDepth));
        }
        if (state.store.record(entity).isDestroyQueued) {
            return true;
        }
    }
    return false;
}

/// A value with the ids of entities in their place. One that has gone, or is about to, is null.
Value withIds(const detail::WorldState& state, const Value& value) {
    const auto idText = [&state](Entity entity) {
        const bool survives = state.store.isAlive(entity) && !isBeingDestroyed(state, entity);
        return (survives ? state.store.record(entity).id : Guid()).dashed();
    };
    if (const auto* entity = std::get_if<Entity>(&value)) {
        return idText(*entity);
    }
    if (const auto* entities = std::get_if<Assoc<Entity>>(&value)) {
        Assoc<std::string> ids;
        for (const auto& [key, entity] : *entities) {
            ids[key] = idText(entity);
        }
        return ids;
    }
    return value;
}

EntityText captureEntity(const detail::WorldState& state, Entity entity) {
    const detail::EntityStore& store = state.store;
    const detail::EntityRecord& record = store.record(entity);
    const Model& model = *record.plan->model;
    EntityText text{record.id, model.name, record.plan->name, {}, store.setsOf(entity)};
    for (const AuthoredValue& declared : model.properties) {
        PropertyText property{declared.name,
                              detail::isOwnProperty(declared) ? std::optional(declared.type) : std::nullopt,
                              detail::setsFor(withIds(state, store.columnOf(entity, declared.name).get(entity.index)))};
        // Reading it back finds what no file can hold, before a save is written that could not be loaded.
        Diagnostics faults;
        const std::optional<AuthoredValue> readBack = detail::typeProperty(property, declared.type, {}, faults);
        if (!readBack) {
            throw Error(fmt::format("{} cannot be saved: {}", store.label(entity), faults.all().front().message));
        }
        // By text, which tells -0 from 0.
        if (property.type || detail::setsFor(readBack->value) != detail::setsFor(declared.value)) {
            text.properties.push_back(std::move(property));
        }
    }
    return text;
}

} // namespace

WorldId World::load(const std::string& urn, const Location& where) {
    return parts_->loader.load(urn, where, std::nullopt);
}

WorldId World::load(const WorldBlock& block) {
    return parts_->loader.instantiate(block, std::nullopt);
}

void World::unload(WorldId world) {
    parts_->loader.unload(world);
}

WorldId World::switchTo(const std::string& urn, const Location& where) {
    return parts_->state.worlds.setMain(parts_->loader.load(urn, where, mainWorld()));
}

WorldId World::switchTo(const WorldBlock& block) {
    return parts_->state.worlds.setMain(parts_->loader.instantiate(block, mainWorld()));
}

WorldId World::mainWorld() const {
    return parts_->state.worlds.main();
}

std::vector<WorldId> World::worlds() const {
    return parts_->state.worlds.ids();
}

WorldBlock World::capture(WorldId world) const {
    parts_->state.worlds.require(world);
    WorldBlock block{.isSaved = true};
    for (const Entity entity : parts_->state.store.listWorld(world)) {
        if (!isBeingDestroyed(parts_->state, entity)) {
            block.entities.push_back(captureEntity(parts_->state, entity));
        }
    }
    return block;
}

void World::save(const std::string& name) const {
    const std::string xml = capture(mainWorld()).xml();
    if (Diagnostics faults; xml.size() > kMaxTextBytes || !checkXmlSize({xml, name}, faults)) {
        throw Error({name}, "the world is too large to be saved, since it could not be read again",
                    faults.all().empty() ? fmt::format("the limit is {} MB", kMaxTextBytes >> 20U)
                                         : faults.all().front().message);
    }
    context().store().write(name, xml);
}

WorldId World::restore(const std::string& name) {
    const std::string path = context().store().pathOf(name);
    const std::optional<std::string> bytes = context().store().read(name);
    if (!bytes) {
        throw Error({path}, "there is no such saved world");
    }
    // A game that catches the exception has not failed.
    Diagnostics faults([this](Diagnostic fault) {
        fault.severity = std::min(fault.severity, Severity::Warning);
        context().diagnostics().report(std::move(fault));
    });
    try {
        if (const std::optional<WorldBlock> block = WorldBlock::load({*bytes, path}, faults)) {
            return switchTo(*block);
        }
        throw Error({path}, "the saved world has errors, and was not loaded");
    } catch (const Error&) {
        context().store().markDamaged(name);
        throw;
    }
}

} // namespace weft
