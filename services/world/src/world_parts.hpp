#pragma once

#include "child_index.hpp"
#include "world_loader.hpp"

namespace weft::detail {

/// Throws unless a property's value is finite and within the limit of coordinates.
void requireInRange(std::string_view property, const Value& value);

/// What `World::onDestroy` was given, and by whom.
struct DestroyHandler {
    std::string owner;
    std::function<void(Entity)> call;
};

/// The parts of the World service, by their kind of data.
struct WorldParts {
    WorldParts(Context& hostContext, Assets& assets)
        : context(hostContext), models(assets, context.registry(), context.diagnostics()), state(context),
          loader(context, assets, models, state) {}
    /// The behaviours go first, since their destructors may use the world.
    ~WorldParts() { state.behaviors.clear(); }

    Context& context;
    /// Cache of the `.flat` assets.
    ModelLibrary models;
    WorldState state;
    ChildIndex children{state.store, state.store.column("Parent", ValueType::EntityRef)};
    WorldLoader loader;
    Property<bool> runsWhilePaused{state.store.column("RunsWhilePaused", ValueType::Boolean)};

    // Ties to code and assets, which are not state. Only world.cpp uses these.
    bool isReloadDue = false;
    /// The columns that have ever been watched, by name and type. Shared, so that a watch may outlive the world.
    std::shared_ptr<std::map<std::string, Column*>> watched = std::make_shared<std::map<std::string, Column*>>();
    /// Each is owned by its Registration.
    std::vector<std::weak_ptr<DestroyHandler>> destroyHandlers;
    std::vector<Subscription> subscriptions;
};

} // namespace weft::detail
