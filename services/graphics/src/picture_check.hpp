#pragma once

#include <weft/host/registry.hpp>

namespace weft::detail {

/// Registers `checkPicture` for Sprites, in a form that loads each picture once, however many show it.
void addSpriteCheck(Registry& registry);

} // namespace weft::detail
