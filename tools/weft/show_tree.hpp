#pragma once

#include "invocation.hpp"

namespace weft::tool {

/// Shows a file as a behaviour tree, and says whether it has dealt with it. An `.xml` file counts by its content.
[[nodiscard]] bool showTree(Invocation& invocation, const std::string& file, bool isJson);

/// Writes the game's nodes for Groot.
void showTreeNodes(Invocation& invocation);

} // namespace weft::tool
