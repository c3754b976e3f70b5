// The tree nodes that act on a world: they move and animate entities, sense them, change their properties and pass
// events. They are registered as a game's own nodes are. docs/tree-nodes.md lists them.
#pragma once

#include <weft/trees/thinkers.hpp>

namespace weft {

/// The entry of the built-in plugin. It needs the trees, graphics, collision, navigation and audio plugins.
void registerTreeNodes(Registry& registry);

} // namespace weft
