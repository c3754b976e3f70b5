// Each of these registers the nodes of one source file.
#pragma once

#include <weft/trees/thinkers.hpp>

namespace weft::detail {

void addAnimate(Registry& registry);
void addEventNodes(Registry& registry);
void addMovementNodes(Registry& registry);
void addNavigationNodes(Registry& registry);
void addPropertyNodes(Registry& registry);
void addSenseNodes(Registry& registry);
void addSoundNode(Registry& registry);

} // namespace weft::detail
