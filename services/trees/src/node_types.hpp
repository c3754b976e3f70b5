#pragma once

#include <weft/trees/tree_node.hpp>

namespace weft::detail {

/// The state of a node that waits: the reading of `NodeTick::now` at which it stops.
struct Deadline {
    std::uint64_t at = 0;
};

/// Throws unless `name` can be that of an element or an attribute.
void requireXmlName(std::string_view name, const Location& where = {});

/// Each adds the engine's own nodes of one kind.
void addControlNodes(Registry& registry);
void addDecoratorNodes(Registry& registry);
void addLeafNodes(Registry& registry);

/// Registers what `weft check` does for trees and Thinkers.
void addTreeChecks(Registry& registry);

} // namespace weft::detail
