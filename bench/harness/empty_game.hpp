#pragma once

#include <weft/host/host.hpp>
#include <weft/world/world.hpp>

namespace weft::bench {

/// A running game with a world, the plugins that it is given, and the assets of one folder or none.
struct EmptyGame {
    explicit EmptyGame(const std::function<void(Registry&)>& plugins, const std::string& assets = "",
                       bool isHeadless = true)
        : game({.folder = "/", .settings = {"AssetWeb.Path=" + assets, "AssetWeb.Watch=false"}}),
          host(game, {isHeadless}) {
        game.addPlugin("assets", registerAssets);
        game.addPlugin("world", registerWorld);
        game.addPlugin("measured", plugins);
        host.start();
    }

    [[nodiscard]] World& world() const { return host.service<World>(); }

    Game game;
    Host host;
};

} // namespace weft::bench
