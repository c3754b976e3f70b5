#pragma once

#include "behavior_runner.hpp"
#include "child_index.hpp"
#include "entity_store.hpp"

namespace weft::detail {

/// Throws unless a value may enter the game.
void requireInRange(std::string_view property, const Value& value);

/// Gives the entity that a name or an id in a file refers to, or null.
using EntityFinder = std::function<Entity(const std::string&)>;

/// A world that is loaded.
struct LoadedWorld {
    /// Empty unless it came from an `.xblock` file of the asset web.
    Asset<WorldBlock> asset;
    /// Empty unless it came from an asset that has a WorldFormat.
    std::string convertedUrn;
    /// By the ids of their plans, the entities that the file made, living or not.
    std::map<Guid, Entity> entities;
};

/// What `World::onDestroy` was given, and by whom.
struct DestroyHandler {
    std::string owner;
    std::function<void(Entity)> call;
};

/// What World's functions share.
struct WorldParts {
    WorldParts(Context& hostContext, Assets& gameAssets);

    /// The living entity with this name or id.
    [[nodiscard]] Entity lookUp(const std::string& reference) const;
    /// Gives a new entity its values, sets and behaviours, and announces it.
    void fill(Entity entity, const EntityFinder& finder);
    /// Reports a world's faults, and gives nothing if it has errors. It cannot refer to the entities of `replaced`.
    [[nodiscard]] std::optional<WorldPlan> planFor(const WorldBlock& block, std::optional<WorldId> replaced);
    /// Reports the faults of an asset that has a WorldFormat, and gives nothing if it has errors or no such format.
    [[nodiscard]] std::optional<WorldBlock> convert(const AssetInfo& asset);
    /// Whether an entity will be there after this phase, if `replaced` is unloaded.
    [[nodiscard]] bool stays(Entity entity, std::optional<WorldId> replaced) const;
    /// Makes the entities of a world, or throws. `replaced` is unloaded once the load is certain.
    WorldId instantiate(const WorldBlock& block, std::optional<WorldId> replaced);
    void unload(WorldId world);
    void doom(Entity entity);
    void destroyDoomed();
    void countTeleport(Entity entity);
    void reload();
    /// Reports the values that a Property or a query has stored, and that their models do not allow.
    void checkWritesInPlace();
    /// Throws unless the world is loaded.
    void require(WorldId world) const;

    Context& context;
    Assets& assets;
    ModelLibrary models;
    EntityStore store;
    Property<Vec3> position;
    Property<Vec3> rotation;
    Property<float> scale;
    Property<Entity> parent;
    Property<bool> runsWhilePaused;
    ChildIndex children{store, parent.column()};

    /// By slot; those past its end have had none.
    std::vector<std::uint32_t> teleports;
    /// By slot, what rounding has dropped from `Position` and from the z of `Rotation`.
    std::vector<Vec3> positionRemainders;
    std::vector<float> turnRemainders;
    std::vector<Entity> doomed;
    std::map<WorldId, LoadedWorld> worlds;
    WorldId mainWorld;
    WorldId lastWorld;
    bool isReloadDue = false;
    /// The models and properties that `checkWritesInPlace` has reported. A value that keeps changing is one fault.
    std::set<std::pair<std::string, const Column*>> reportedWrites;
    /// The columns that have ever been watched, by name and type. Shared, so that a watch may outlive the world.
    std::shared_ptr<std::map<std::string, Column*>> watched = std::make_shared<std::map<std::string, Column*>>();
    /// Each is owned by its Registration.
    std::vector<std::weak_ptr<DestroyHandler>> destroyHandlers;
    std::vector<Subscription> subscriptions;
    BehaviorRunner behaviors;
};

/// A value from a file, with entities in place of the text that refers to them.
[[nodiscard]] Value bindReferences(const AuthoredValue& authored, const EntityFinder& finder);

} // namespace weft::detail
