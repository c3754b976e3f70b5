#pragma once

#include <weft/host/registry.hpp>

namespace weft::detail {

/// Registers the model Speaker, its check, and the service that plays each one's sound.
void addSpeakers(Registry& registry);

} // namespace weft::detail
