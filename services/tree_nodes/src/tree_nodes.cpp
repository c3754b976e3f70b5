#include "node_groups.hpp"

#include <weft/tree_nodes/tree_nodes.hpp>

namespace weft {

void registerTreeNodes(Registry& registry) {
    detail::addAnimate(registry);
    detail::addEventNodes(registry);
    detail::addMovementNodes(registry);
    detail::addNavigationNodes(registry);
    detail::addPropertyNodes(registry);
    detail::addSenseNodes(registry);
    detail::addSoundNode(registry);
}

} // namespace weft
