#pragma once

#include "behavior_runner.hpp"
#include "loaded_worlds.hpp"
#include "transforms.hpp"

namespace weft::detail {

/// State: all of the World service that the next step depends on.
struct WorldState {
    explicit WorldState(Context& context) : behaviors(context, store) {}

    EntityStore store;
    Transforms transforms{store};
    LoadedWorlds worlds;
    BehaviorRunner behaviors;
};

} // namespace weft::detail
