#include <weft/host/plugin.hpp>

int ballastWeight();

WEFT_PLUGIN(registry) {
    registry.add(weft::ConfigKey{.name = "Diver.Weight", .fallback = std::to_string(ballastWeight())});
}
