#pragma once

#include <weft/host/registry.hpp>

namespace weft::detail {

/// Registers the edits by which tools tune a group.
void addCrowdEdits(Registry& registry);

} // namespace weft::detail
