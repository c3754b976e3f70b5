#include "registration.hpp"

#include <weft/host/plugin.hpp>

WEFT_PLUGIN(registry) {
    weft::script::registerScripts(registry);
}
