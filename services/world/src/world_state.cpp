// How World shows its state.
#include "world_parts.hpp"

namespace weft {
namespace {

template <class T>
void showValue(StateVisitor& visitor, const detail::EntityStore& store, std::string_view name, const T& value) {
    if constexpr (kIsAssoc<T>) {
        visitor.object(name, [&] {
            for (const auto& [key, entry] : value) {
                showValue(visitor, store, key, entry);
            }
        });
    } else if constexpr (std::is_same_v<T, Entity>) {
        store.isAlive(value) ? visitor.field(name, store.label(value)) : visitor.null(name);
    } else if constexpr (std::is_same_v<T, Color>) {
        visitor.field(name, Vec3(value.r, value.g, value.b));
    } else if constexpr (std::is_same_v<T, ColorA>) {
        visitor.list(name, [&] {
            for (const float part : {value.r, value.g, value.b, value.a}) {
                visitor.field({}, part);
            }
        });
    } else if constexpr (std::is_same_v<T, AssetId>) {
        visitor.field(name, value.urn);
    } else if constexpr (std::is_same_v<T, AttachedNifAsset>) {
        visitor.field(name, value.text);
    } else {
        visitor.field(name, value);
    }
}

void showEntity(StateVisitor& visitor, const detail::EntityStore& store, Entity entity) {
    const detail::EntityRecord& record = store.record(entity);
    visitor.field("name", store.label(entity));
    visitor.field("id", record.id.hex());
    visitor.field("model", record.plan->model->name);
    visitor.object("properties", [&] {
        for (const detail::Column* column : record.layout->columns) {
            std::visit([&](const auto& value) { showValue(visitor, store, column->name(), value); },
                       column->get(entity.index));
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

void World::visitState(StateVisitor& visitor) const {
    if (visitor.takesBlocks()) {
        visitor.field("main", mainWorld().number);
        visitor.field("last", parts_->lastWorld.number);
        for (const auto& [world, loaded] : parts_->worlds) {
            visitor.field("loaded", world.number);
        }
        visitor.block<std::uint32_t>("teleports", parts_->teleports);
        parts_->store.hash(visitor);
        return;
    }
    visitor.list("entities", [&] {
        for (const Entity entity : entities()) {
            visitor.object({}, [&] { showEntity(visitor, parts_->store, entity); });
        }
    });
}

} // namespace weft
