// Swarm: fifty thousand agents, and a tour of every desire. Each stop is a Scene entity that names a `.steering` file,
// which can be edited while it runs.
#include "hud.hpp"
#include "shimmer.hpp"

#include <weft/host/plugin.hpp>

WEFT_PLUGIN(registry) {
    registry.addService<swarm::Tour, weft::World, weft::Crowd, weft::Input>();
    registry.addService<swarm::Hud, weft::World, weft::Graphics, weft::Input, swarm::Tour>();
    weft::addCrowdModule<swarm::Shimmer>(registry, "Shimmer", {{"hue", 0.5F}, {"spread", 0.15F}, {"opacity", 0.5F}});
}
