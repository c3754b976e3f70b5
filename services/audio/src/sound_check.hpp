#pragma once

#include <weft/audio/sound.hpp>
#include <weft/world/checks.hpp>

namespace weft::detail {

/// For `weft check`: decodes all of a sound, and reports one that ends early.
void checkSound(const Sound& sound, Checker& checker);

} // namespace weft::detail
