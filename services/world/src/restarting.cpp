// Gives entities the models of a reloaded plugin before its services start, so that those find their new properties.
// If they then fail to start, the entities are put back as they were.
#include "world_parts.hpp"

namespace weft {
namespace {

/// Every entity's values, and the loaded worlds.
class WorldCheckpoint {
public:
    explicit WorldCheckpoint(detail::WorldParts& parts) : parts_(parts), worlds_(parts.worlds) {
        for (const Entity entity : parts.store.list(parts.store.alive())) {
            Saved& saved = entities_[entity];
            saved.plan = parts.store.record(entity).plan;
            for (const detail::Column* column : parts.store.record(entity).layout->columns) {
                saved.values.push_back(column->get(entity.index));
            }
        }
    }

    void restore() const {
        for (auto each = parts_.worlds.begin(); each != parts_.worlds.end();) {
            auto& [world, loaded] = *each++;
            if (const auto saved = worlds_.find(world); saved != worlds_.end()) {
                loaded = saved->second;
            } else {
                parts_.unload(world);
            }
        }
        for (const Entity entity : parts_.store.list(parts_.store.alive())) {
            if (const auto saved = entities_.find(entity); saved != entities_.end()) {
                restore(entity, saved->second);
            } else {
                // No behaviour of the old code may start on what the new code made.
                parts_.behaviors.finish(entity);
                parts_.doom(entity);
            }
        }
        parts_.context.bus().post(WorldReloaded());
    }

private:
    struct Saved {
        std::shared_ptr<const EntityPlan> plan;
        std::vector<Value> values;
    };

    void restore(Entity entity, const Saved& saved) const {
        parts_.store.replan(entity, saved.plan);
        const std::vector<detail::Column*>& columns = parts_.store.record(entity).layout->columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            columns[index]->put(entity.index, saved.values[index]);
        }
        parts_.behaviors.follow(entity);
    }

    detail::WorldParts& parts_;
    std::map<WorldId, detail::LoadedWorld> worlds_;
    std::map<Entity, Saved> entities_;
};

} // namespace

void World::beforeRestart(Restart& restart) {
    restart.undo.push_back(parts_->models.checkpoint());
    restart.undo.emplace_back([checkpoint = WorldCheckpoint(*parts_)] { checkpoint.restore(); });
    parts_->reload();
}

} // namespace weft
