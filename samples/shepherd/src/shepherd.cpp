#include "farm.hpp"

#include <weft/host/plugin.hpp>

WEFT_PLUGIN(registry) {
    shepherd::addDog(registry);
    shepherd::addFlock(registry);
    shepherd::addGate(registry);
    shepherd::addHud(registry);
    shepherd::addLevel(registry);
    shepherd::addScene(registry);
    shepherd::addScreens(registry);
    shepherd::addView(registry);
    shepherd::addWolf(registry);
}
