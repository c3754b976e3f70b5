#pragma once

#include "slot_set.hpp"

#include <weft/world/world.hpp>
#include <weft/world/world_plan.hpp>

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace weft::detail {

/// How much of the limits in limits.hpp some entities use.
struct EntityBudget {
    std::size_t entities = 0;
    std::size_t bytes = 0;

    void add(EntityBudget more) { *this = {entities + more.entities, bytes + more.bytes}; }
    void remove(EntityBudget less) { *this = {entities - less.entities, bytes - less.bytes}; }
};

/// Where the entities of one model are stored.
struct Layout {
    std::shared_ptr<const Model> model;
    /// In the order of the model's properties.
    std::vector<Column*> columns;
    /// The index's sets for the model and each of its mixins.
    std::vector<SlotSet*> modelSets;
    /// What each entity uses of the limits.
    EntityBudget budget;
};

/// All about an entity but its properties.
struct EntityRecord {
    std::shared_ptr<const EntityPlan> plan;
    const Layout* layout = nullptr;
    /// The plan's id, unless another entity had that.
    Guid id;
    std::uint64_t birth = 0;
    WorldId world;
    /// Whether it is destroyed at the end of the phase.
    bool isDestroyQueued = false;
};

/// State: the entities, their properties and their sets. It posts no message.
class EntityStore {
public:
    EntityStore() = default;
    EntityStore(const EntityStore&) = delete;
    EntityStore& operator=(const EntityStore&) = delete;
    ~EntityStore() = default;

    /// Reports a world whose entities would pass a limit, beside those that are here. Says whether they fit.
    bool checkLimitsFor(const WorldPlan& plan, Diagnostics& diagnostics) const;
    /// Takes the lowest free slot, which keeps the columns dense. The caller gives it its values. Throws past a limit.
    Entity create(std::shared_ptr<const EntityPlan> plan, WorldId world);
    /// Gives an entity another plan, and drops the properties that the new model lacks. The caller sets the rest.
    void setPlan(Entity entity, std::shared_ptr<const EntityPlan> plan);
    void erase(Entity entity);

    [[nodiscard]] bool isAlive(Entity entity) const {
        return alive_.test(entity.index) && generations_[entity.index] == entity.generation;
    }
    /// Throws unless the entity is alive.
    [[nodiscard]] const EntityRecord& record(Entity entity) const;
    /// Queues an entity for destruction at the end of the phase, unless it has gone or is queued already.
    void queueDestroy(Entity entity);
    [[nodiscard]] const std::vector<Entity>& destroyQueue() const { return destroyQueue_; }
    /// Empties that queue. The caller erases its entities.
    [[nodiscard]] std::vector<Entity> takeDestroyQueue() { return std::exchange(destroyQueue_, {}); }
    [[nodiscard]] Entity at(std::uint32_t index) const { return {index, generations_[index]}; }
    [[nodiscard]] std::string label(Entity entity) const;
    [[nodiscard]] Entity find(std::string_view name) const;
    [[nodiscard]] Entity find(Guid id) const;
    /// The entity with this id or, failing that, this name.
    [[nodiscard]] Entity resolve(const std::string& reference) const;
    /// The entities of a mask, oldest first.
    [[nodiscard]] std::vector<Entity> list(const EntityMask& mask) const;
    [[nodiscard]] std::vector<Entity> listSet(const std::string& set) const { return list(sets_, set); }
    [[nodiscard]] std::vector<Entity> listWorld(WorldId world) const { return list(index_.byWorld, world); }

    [[nodiscard]] Column& column(const std::string& name, ValueType type);
    /// The column of one of an entity's properties. Throws, with a suggestion, if it has none of that name.
    [[nodiscard]] Column& columnOf(Entity entity, std::string_view property) const;
    [[nodiscard]] const EntityMask& modelMask(const std::string& folded) { return index_.byModel[folded].mask(); }
    [[nodiscard]] const EntityMask& alive() const { return alive_; }
    [[nodiscard]] const std::vector<std::uint32_t>& generations() const { return generations_; }
    [[nodiscard]] const EntityMask& setMask(const std::string& set) { return sets_[set].mask(); }
    void join(Entity entity, const std::string& set);
    void leave(Entity entity, const std::string& set);
    /// The names of the sets that hold an entity, sorted.
    [[nodiscard]] std::vector<std::string> setsOf(Entity entity) const;

    /// Shows everything to a visitor that takes blocks.
    void hash(StateVisitor& visitor) const;
    /// Reports the values that a Property or a query has stored since the last call, and that their models forbid.
    void checkWritesInPlace(Diagnostics& diagnostics);

private:
    struct GuidHash {
        std::size_t operator()(Guid id) const { return id.high * 0x9e3779b97f4a7c15U ^ id.low; }
    };
    /// Cache: it can be rebuilt by adding each entity, oldest first.
    struct Index {
        /// It is never iterated, so its order cannot reach the simulation.
        std::unordered_map<Guid, Entity, GuidHash> byId;
        /// By name and birth.
        std::map<std::pair<std::string, std::uint64_t>, Entity> byName;
        /// By the lower-case name of a model or a mixin. The sets never move.
        std::map<std::string, SlotSet> byModel;
        std::map<WorldId, SlotSet> byWorld;
    };

    [[nodiscard]] const Layout& layoutOf(const std::shared_ptr<const Model>& model);
    /// Throws if these models have too many properties that have no column yet.
    void requireColumnsFor(std::span<const Model* const> models, const Location& where) const;
    template <class Key>
    [[nodiscard]] std::vector<Entity> list(const std::map<Key, SlotSet>& sets, const Key& key) const {
        std::vector<Entity> entities;
        if (const auto found = sets.find(key); found != sets.end()) {
            std::ranges::transform(found->second.slots(), std::back_inserter(entities),
                                   [this](std::uint32_t slot) { return at(slot); });
        }
        return oldestFirst(std::move(entities));
    }
    [[nodiscard]] std::vector<Entity> oldestFirst(std::vector<Entity> entities) const;
    [[nodiscard]] Guid uniqueId(Guid wanted) const;
    void attach(Entity entity, std::shared_ptr<const EntityPlan> plan);
    void detach(Entity entity, const Layout* next);

    std::vector<std::uint32_t> generations_;
    std::vector<EntityRecord> records_;
    EntityMask alive_;
    std::uint64_t births_ = 0;
    std::vector<Entity> destroyQueue_;
    std::map<std::pair<std::string, ValueType>, Column> columns_;
    std::map<std::string, SlotSet> sets_;

    // Caches of the above.
    Index index_;
    std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> freeSlots_;
    EntityBudget usedBudget_;
    /// `sets_` by slot, so that an entity's sets are found with no pass over all of them. The names are its keys.
    std::map<std::pair<std::uint32_t, std::string_view>, SlotSet*> memberships_;
    /// Its order cannot reach the simulation.
    std::unordered_map<const Model*, Layout> layouts_;
    /// How many layouts were left when the unused ones were last dropped.
    std::size_t layoutsKept_ = 0;

    // For `checkWritesInPlace`, which only reports.
    std::vector<Column*> uncheckedColumns_;
    /// By model and property, since a value that keeps changing is one fault.
    std::set<std::pair<std::string, const Column*>> reportedWrites_;
};

} // namespace weft::detail
