// Chase: gather the pearls and leave by the portal, while the Brain hunts you. It shows clips, the three ways of moving
// a Chaser, pixel-exact contacts, a camera's zone, and a HUD that is painted in code. The anglerfish need no code at
// all: each is a fast, slow-turning Chaser, and so orbits its clam.
#include "brain.hpp"
#include "controls.hpp"
#include "effects.hpp"
#include "hero.hpp"
#include "hud.hpp"
#include "instruments.hpp"

#include <weft/host/plugin.hpp>
#include <weft/world/checks.hpp>

WEFT_PLUGIN(registry) {
    using namespace weft;
    registry.addService<chase::Controls, World, Input, Cameras>();
    registry.addService<chase::Hud, World, Input, Graphics, Sprites>();
    registry.addService<chase::Instruments, World, Graphics, Cameras>();
    addBehavior<chase::Hero, World, Motion, Collision>(registry, "Hero");
    addBehavior<chase::Brain, World, Motion>(registry, "Brain");
    addBehavior<chase::Marker, World, Sprites, Collision>(registry, "Marker");
    addBehavior<chase::Spinner, World>(registry, "Spinner");
    addBehavior<chase::Fleeting, World>(registry, "Fleeting");
    addReference(registry, "Bubbles");
    addReference(registry, "Sparkle");
}
