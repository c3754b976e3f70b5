// The private parts of the built-in plugin, which `registerAudio` and the services put together.
#pragma once

#include <weft/audio/sound.hpp>
#include <weft/host/registry.hpp>
#include <weft/world/checks.hpp>

namespace weft::detail {

/// Registers the model Speaker, its check, and the service that plays each one's sound.
void addSpeakers(Registry& registry);

/// For `weft check`: decodes all of a sound, and reports one that ends early.
void checkSound(const Sound& sound, Checker& checker);

/// The setting of a volume group, as it was declared. Reports a group that is unknown, and gives nothing.
[[nodiscard]] std::optional<std::string> volumeSetting(std::string_view group, const Registry& registry,
                                                       const Location& where, Diagnostics& diagnostics);

} // namespace weft::detail
