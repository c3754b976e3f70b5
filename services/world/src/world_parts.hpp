#pragma once

#include "world_loader.hpp"

#include <list>
#include <mutex>
#include <set>

namespace weft::detail {

/// Throws unless a property's value is finite and within the limit of coordinates.
void requireInRange(std::string_view property, const Value& value);

/// Cache: finds an entity's children with no pass over the others. Games write `Parent` in place, so it follows the
/// column a page at a time, and reads afresh the pages that may still be written through a reference.
class ChildIndex {
public:
    ChildIndex(const EntityStore& store, Column& parents) : store_(store), parents_(parents) { parents_.trackWrites(); }

    /// In slot order.
    [[nodiscard]] std::vector<Entity> childrenOf(Entity parent);
    /// Stops reading the open pages afresh. Call it where no system or handler is running.
    void closePages() { parents_.closePages(); }

private:
    const EntityStore& store_;
    Column& parents_;
    /// Asking is a read of the world, which a parallel loop may do.
    std::mutex mutex_;
    /// By slot, the parent that `links_` has for it.
    std::vector<Entity> indexed_;
    std::set<std::pair<Entity, std::uint32_t>> links_;
};

/// What `World::onDestroy` was given, and by whom.
struct DestroyHandler {
    std::string owner;
    std::function<void(Entity)> call;
};
/// Each is shared, so that it may end its own registration while it runs.
using DestroyHandlers = std::list<std::shared_ptr<DestroyHandler>>;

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
    std::shared_ptr<DestroyHandlers> destroyHandlers = std::make_shared<DestroyHandlers>();
    std::vector<Subscription> subscriptions;
};

} // namespace weft::detail
