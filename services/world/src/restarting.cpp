// Gives entities the models of a reloaded plugin before its services start, so that those find their new properties.
// If they then fail to start, the entities are put back as they were.
#include "world_parts.hpp"

namespace weft {
namespace {

/// Every entity's values, and the loaded worlds.
class WorldCheckpoint {
public:
    explicit WorldCheckpoint(detail::WorldParts& parts) : parts_(parts), state_(parts.state), worlds_(state_.worlds) {
        for (const Entity entity : state_.store.list(state_.store.alive())) {
            Saved& saved = entities_[entity];
            saved.plan = state_.store.record(entity).plan;
            for (const detail::Column* column : state_.store.record(entity).layout->columns) {
                saved.values.push_back(column->get(entity.index));
            }
        }
    }

    void restore() const {
        for (const WorldId world : state_.worlds.ids()) {
            if (worlds_.contains(world)) {
                state_.worlds.at(world) = worlds_.at(world);
            } else {
                parts_.loader.unload(world);
            }
        }
        for (const Entity entity : state_.store.list(state_.store.alive())) {
            if (const auto saved = entities_.find(entity); saved != entities_.end()) {
                restore(entity, saved->second);
            } else {
                // No behaviour of the old code may start on what the new code made.
                state_.behaviors.finish(entity);
                state_.store.queueDestroy(entity);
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
        state_.store.setPlan(entity, saved.plan);
        const std::vector<detail::Column*>& columns = state_.store.record(entity).layout->columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            columns[index]->put(entity.index, saved.values[index]);
        }
        state_.behaviors.syncWithModel(entity);
    }

    detail::WorldParts& parts_;
    detail::WorldState& state_;
    detail::LoadedWorlds worlds_;
    std::map<Entity, Saved> entities_;
};

} // namespace

void World::beforeRestart(Restart& restart) {
    restart.undo.push_back(parts_->models.checkpoint());
    restart.undo.emplace_back([checkpoint = WorldCheckpoint(*parts_)] { checkpoint.restore(); });
    parts_->loader.reload();
}

} // namespace weft
