// How World shows its state.
#include "world_parts.hpp"

#include <weft/text/name_lists.hpp>

namespace weft {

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
    detail::showObjectList(visitor, "entities", entities(), [this](Entity entity, StateVisitor& fields) {
        const detail::EntityRecord& record = parts_->state.store.record(entity);
        fields.field("name", nameOf(entity));
        fields.field("id", record.id.hex());
        fields.field("model", record.plan->model->name);
        fields.object("properties", [&] {
            for (const detail::Column* column : record.layout->columns) {
                visitValue(fields, column->name(), column->get(entity.index));
            }
        });
        fields.field("world", record.world.number);
        detail::showValueList(fields, "sets", parts_->state.store.setsOf(entity));
    });
}

} // namespace weft
