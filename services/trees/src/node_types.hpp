#pragma once

#include <weft/trees/tree_node.hpp>

namespace weft::detail {

/// Throws unless `name` can be that of an element or an attribute.
void requireXmlName(std::string_view name, const Location& where = {});

/// Each adds the engine's own nodes of one kind.
void addControlNodes(Registry& registry);
void addDecoratorNodes(Registry& registry);
void addLeafNodes(Registry& registry);

} // namespace weft::detail
