#pragma once

#include "behavior_runner.hpp"
#include "transforms.hpp"

#include <fmt/core.h>

#include <ranges>

namespace weft::detail {

/// Where a loaded world came from, for reloading it.
struct LoadedWorld {
    /// Empty unless it came from an `.xblock` file of the asset web.
    Asset<WorldBlock> asset;
    /// Empty unless it came from an asset that has a WorldFormat.
    std::string convertedUrn;
    /// By the ids of their plans, the entities that the file made, living or not.
    std::map<Guid, Entity> entities;
};

/// State: which worlds are loaded. World 0 always is, and has no entry.
class LoadedWorlds {
public:
    [[nodiscard]] WorldId main() const { return main_; }
    [[nodiscard]] bool contains(WorldId world) const { return worlds_.contains(world); }
    [[nodiscard]] LoadedWorld& at(WorldId world) { return worlds_.at(world); }
    [[nodiscard]] const LoadedWorld& at(WorldId world) const { return worlds_.at(world); }
    /// Oldest first.
    [[nodiscard]] std::vector<WorldId> ids() const {
        const auto keys = std::views::keys(worlds_);
        return {keys.begin(), keys.end()};
    }
    /// Throws unless the world is loaded.
    void require(WorldId world) const {
        if (world != WorldId() && !contains(world)) {
            throw Error(fmt::format("world {} is not loaded", world.number));
        }
    }

    [[nodiscard]] WorldId add() { return worlds_.try_emplace(WorldId{++lastNumber_}).first->first; }
    WorldId setMain(WorldId world) { return main_ = world; }
    /// Throws as `require` does.
    void remove(WorldId world) {
        require(world);
        worlds_.erase(world);
        main_ = main_ == world ? WorldId() : main_;
    }

    void hash(StateVisitor& visitor) const {
        visitor.field("main", main_.number);
        visitor.field("last", lastNumber_);
        for (const auto& [world, loaded] : worlds_) {
            visitor.field("loaded", world.number);
        }
    }

private:
    std::map<WorldId, LoadedWorld> worlds_;
    WorldId main_;
    std::uint32_t lastNumber_ = 0;
};

/// State: all of the World service that the next step depends on.
struct WorldState {
    explicit WorldState(Context& context) : behaviors(context, store) {}

    EntityStore store;
    Transforms transforms{store};
    LoadedWorlds worlds;
    BehaviorRunner behaviors;
};

} // namespace weft::detail
