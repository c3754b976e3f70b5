#pragma once

#include <weft/host/registry.hpp>

namespace weft::detail {

/// Registers what `weft check` does for trees and Thinkers.
void addTreeChecks(Registry& registry);

} // namespace weft::detail
