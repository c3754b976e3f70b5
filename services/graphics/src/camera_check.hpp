#pragma once

#include <weft/world/checks.hpp>

namespace weft {

void checkCamera(const EntityPlan& plan, Checker& checker);

} // namespace weft
