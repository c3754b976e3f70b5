#pragma once

#include "entity_room.hpp"
#include "roster.hpp"

#include <weft/world/world.hpp>
#include <weft/world/world_plan.hpp>

#include <queue>
#include <unordered_map>

namespace weft::detail {

/// Where the entities of one model are stored.
struct Layout {
    std::shared_ptr<const Model> model;
    /// In the order of the model's properties.
    std::vector<Column*> columns;
    /// Those of its ancestry.
    std::vector<Roster*> rosters;
    /// Of each entity.
    EntityRoom room;
};

/// All about an entity but its properties.
struct EntityRecord {
    std::shared_ptr<const EntityPlan> plan;
    const Layout* layout = nullptr;
    /// The plan's, unless another entity had that.
    Guid id;
    std::uint64_t birth = 0;
    WorldId world;
    /// Whether it goes at the end of the phase.
    bool isDoomed = false;
};

/// Slots, columns and the indexes over them. It posts nothing and defers nothing.
class EntityStore {
public:
    EntityStore() = default;
    EntityStore(const EntityStore&) = delete;
    EntityStore& operator=(const EntityStore&) = delete;
    ~EntityStore() = default;

    /// Reports a world whose entities would pass a limit, beside those that are here. Says whether they fit.
    bool checkRoomFor(const WorldPlan& plan, Diagnostics& diagnostics) const;
    /// Takes the lowest free slot, which keeps the columns dense. The caller gives it its values. Throws past a limit.
    Entity create(std::shared_ptr<const EntityPlan> plan, WorldId world);
    /// Gives an entity another plan, and drops the properties that the new model lacks. The caller sets the rest.
    void replan(Entity entity, std::shared_ptr<const EntityPlan> plan);
    void erase(Entity entity);

    [[nodiscard]] bool isAlive(Entity entity) const {
        return alive_.test(entity.index) && generations_[entity.index] == entity.generation;
    }
    /// Throws unless the entity is alive.
    [[nodiscard]] const EntityRecord& record(Entity entity) const;
    /// Marks an entity to go, and says whether that is news.
    bool doom(Entity entity);
    [[nodiscard]] Entity at(std::uint32_t index) const { return {index, generations_[index]}; }
    [[nodiscard]] std::string label(Entity entity) const;
    [[nodiscard]] Entity find(std::string_view name) const;
    [[nodiscard]] Entity find(Guid id) const;
    /// The entities of a mask, oldest first.
    [[nodiscard]] std::vector<Entity> list(const EntityMask& mask) const;
    [[nodiscard]] std::vector<Entity> listSet(const std::string& set) const;
    [[nodiscard]] std::vector<Entity> listWorld(WorldId world) const;

    [[nodiscard]] Column& column(const std::string& name, ValueType type);
    /// The column of one of an entity's properties. Throws, with a suggestion, if it has none of that name.
    [[nodiscard]] Column& columnOf(Entity entity, std::string_view property) const;
    [[nodiscard]] const EntityMask& modelMask(const std::string& foldedName) { return ofModels_[foldedName].mask(); }
    [[nodiscard]] const EntityMask& alive() const { return alive_; }
    [[nodiscard]] const std::vector<std::uint32_t>& generations() const { return generations_; }
    [[nodiscard]] const EntityMask& setMask(const std::string& set) { return sets_[set].mask(); }
    void join(Entity entity, const std::string& set);
    void leave(Entity entity, const std::string& set);
    /// The names of the sets that hold an entity, sorted.
    [[nodiscard]] std::vector<std::string> setsOf(Entity entity) const;

    /// Shows everything to a visitor that takes blocks.
    void hash(StateVisitor& visitor) const;

    /// The columns with rules that have been written in place since their suspects were last taken.
    std::vector<Column*> uncheckedColumns;

private:
    struct GuidHash {
        std::size_t operator()(Guid id) const { return id.high * 0x9e3779b97f4a7c15U ^ id.low; }
    };

    [[nodiscard]] const Layout& layoutOf(const std::shared_ptr<const Model>& model);
    /// Throws if these models have too many properties that have no column yet.
    void requireColumnsFor(std::span<const Model* const> models, const Location& where) const;
    [[nodiscard]] std::vector<Entity> oldestFirst(std::vector<Entity> entities) const;
    [[nodiscard]] std::vector<Entity> list(const Roster& roster) const;
    [[nodiscard]] Guid freeId(Guid wanted) const;
    void attach(Entity entity, std::shared_ptr<const EntityPlan> plan);
    void detach(Entity entity, const Layout* next);

    std::vector<std::uint32_t> generations_;
    std::vector<EntityRecord> records_;
    EntityMask alive_;
    std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> freeSlots_;
    std::uint64_t births_ = 0;
    EntityRoom takenRoom_;

    std::map<std::pair<std::string, ValueType>, Column> columns_;
    std::map<std::string, Roster> ofModels_;
    std::map<std::string, Roster> sets_;
    /// The same by slot, so that an entity's sets are found with no pass over all of them. The names are those keys.
    std::map<std::pair<std::uint32_t, std::string_view>, Roster*> memberships_;
    /// Only those that have an entity.
    std::map<WorldId, Roster> worlds_;
    /// How many layouts were left when the unused ones were last dropped.
    std::size_t layoutsKept_ = 0;
    // These two are looked up and never walked, so their order cannot reach the simulation.
    std::unordered_map<const Model*, Layout> layouts_;
    std::unordered_map<Guid, Entity, GuidHash> byId_;
    /// By name, then birth.
    std::map<std::pair<std::string, std::uint64_t>, Entity> byName_;
};

} // namespace weft::detail
