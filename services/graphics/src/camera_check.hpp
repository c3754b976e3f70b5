#pragma once

#include <weft/world/checks.hpp>

namespace weft::detail {

void checkCamera(const EntityPlan& plan, Checker& checker);

} // namespace weft::detail
