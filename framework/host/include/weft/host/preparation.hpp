#pragma once

#include <weft/host/game.hpp>

namespace weft {

/// Work that needs a game's files and comes before its descriptors are used, such as loading a plugin that its assets
/// call for. It may add plugins, and must be safe to run again.
struct Preparation {
    static constexpr std::string_view kTable = "preparation";

    std::string name;
    std::function<void(Game&)> run;
};

/// Runs every Preparation, by name. `Host::start` and `checkGame` do it themselves.
inline void prepareGame(Game& game) {
    for (const std::string& name : game.registry().names<Preparation>()) {
        game.registry().find<Preparation>(name)->run(game);
    }
}

} // namespace weft
