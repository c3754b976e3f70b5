// How World shows its state.
#include "world_parts.hpp"

namespace weft {
namespace {

void showEntity(StateVisitor& visitor, const World& world, const detail::EntityStore& store, Entity entity) {
    const detail::EntityRecord& record = store.record(entity);
    visitor.field("name", store.label(entity));
    visitor.field("id", record.id.hex());
    visitor.field("model", record.plan->model->name);
    visitor.object("properties", [&] {
        for (const detail::Column* column : record.layout->columns) {
            world.visitValue(visitor, column->name(), column->get(entity.index));
        }
    });
    visitor.field("world", record.world.number);
    visitor.list("sets", [&] {
        for (const std::string& set : store.setsOf(entity)) {
            visitor.field({}, set);
        }
    });
}

} // namespace

void World::visitValue(StateVisitor& visitor, std::string_view name, const Value& value) const {
    weft::visitValue(visitor, name, value, [&](std::string_view key, Entity entity) {
        isAlive(entity) ? visitor.field(key, nameOf(entity)) : visitor.null(key);
    });
}

void World::visitState(StateVisitor& visitor) const {
    if (visitor.takesBlocks()) {
        parts_->state.worlds.hash(visitor);
        parts_->state.transforms.hash(visitor);
        parts_->state.store.hash(visitor);
        return;
    }
    visitor.list("entities", [&] {
        for (const Entity entity : entities()) {
            visitor.object({}, [&] { showEntity(visitor, *this, parts_->state.store, entity); });
        }
    });
}

} // namespace weft
