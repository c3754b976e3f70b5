#pragma once

#include "tour.hpp"

#include <weft/graphics/graphics.hpp>

namespace swarm {

/// Draws all but the agents: the rocks, the scene's name and the keys.
class Hud final : public weft::Service {
public:
    static constexpr std::string_view kName = "SwarmHud";

    Hud(weft::Context& context, weft::World& world, weft::Graphics& graphics, weft::Input& input, Tour& tour);

private:
    void paintRocks(weft::Canvas& canvas) const;
    void paintTitle(weft::Canvas& canvas) const;
    void paintKeys(weft::Canvas& canvas) const;

    weft::World& world_;
    weft::Input& input_;
    Tour& tour_;
    weft::Registration painter_;
};

} // namespace swarm
