#pragma once

#include <weft/host/registry.hpp>

namespace dog {

/// Adds the two nodes that Biscuit's tree needs beyond the built-in ones: PickSpot and Carry.
void addNodes(weft::Registry& registry);

} // namespace dog
