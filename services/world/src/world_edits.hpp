#pragma once

#include <weft/host/registry.hpp>

namespace weft::detail {

/// Registers the edits by which tools change entities.
void addWorldEdits(Registry& registry);

} // namespace weft::detail
