#pragma once

#include <weft/host/registry.hpp>

namespace weft::script {

/// The entry of the plugin. It starts no interpreter.
[[gnu::visibility("default")]] void registerScripts(Registry& registry);

} // namespace weft::script
