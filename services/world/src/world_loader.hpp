#pragma once

#include "world_state.hpp"

namespace weft::detail {

/// Gives the entity that a name or an id in a file refers to, or null.
using EntityFinder = std::function<Entity(const std::string&)>;

/// A value from a file, with entities in place of the text that refers to them.
[[nodiscard]] Value bindReferences(const AuthoredValue& authored, const EntityFinder& finder);

/// Turns files into entities, and applies later edits of those files. It keeps no data of its own.
class WorldLoader {
public:
    WorldLoader(Context& context, Assets& assets, ModelLibrary& models, WorldState& state)
        : context_(context), assets_(assets), models_(models), state_(state) {}

    /// Gives a new entity its values, sets and behaviours, and announces it.
    void initialize(Entity entity, const EntityFinder& finder);
    /// These make the entities of a world, or throw. `replaced` is unloaded once the load is certain.
    WorldId load(const std::string& urn, const Location& where, std::optional<WorldId> replaced);
    WorldId instantiate(const WorldBlock& block, std::optional<WorldId> replaced);
    void unload(WorldId world);
    /// Brings the living entities in line with their models and worlds as they are now.
    void reload();
    /// A function that puts every entity's values, and the loaded worlds, back as they are now.
    [[nodiscard]] std::function<void()> checkpoint();

private:
    /// Reports a world's faults, and gives nothing if it has errors. It cannot refer to the entities of `replaced`.
    [[nodiscard]] std::optional<WorldPlan> planFor(const WorldBlock& block, std::optional<WorldId> replaced);
    /// Reports the faults of an asset that has a WorldFormat, and gives nothing if it has errors or no such format.
    [[nodiscard]] std::optional<WorldBlock> convert(const AssetInfo& asset);
    /// Whether an entity will exist after this phase, if `replaced` is unloaded.
    [[nodiscard]] bool survives(Entity entity, std::optional<WorldId> replaced) const;
    /// `changed` holds the entities that the reload has made or destroyed.
    void applyPlan(Entity entity, const std::shared_ptr<const EntityPlan>& plan, const EntityFinder& finder,
                   const std::set<Entity>& changed);
    void reloadWorld(WorldId world, LoadedWorld& loaded, const WorldBlock& block);
    void reloadModel(Entity entity, std::shared_ptr<const Model> model);

    Context& context_;
    Assets& assets_;
    ModelLibrary& models_;
    WorldState& state_;
};

} // namespace weft::detail
