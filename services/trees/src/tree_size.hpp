#pragma once

#include "tree_set.hpp"

namespace weft::detail {

/// Throws if a tree would be too large with its subtrees expanded. It measures a subtree once however often that is
/// used, so trees which double at each level are refused unbuilt.
void requireRoomFor(const TreeText& tree, const TreeSet& set);

/// The error for a tree that has too many nodes, or nests too deep.
[[nodiscard]] Error tooManyNodes(const TreeText& tree, const Location& where);

} // namespace weft::detail
