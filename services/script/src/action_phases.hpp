#pragma once

#include <weft/assets/asset_library.hpp>

#include <map>

namespace weft::script {

/// By the name of each event of any action map, the `Flags` of all its actions together. It loads nothing into the
/// library, and leaves out a map that has errors.
[[nodiscard]] std::map<std::string, unsigned> actionPhasesIn(const AssetLibrary& assets);

} // namespace weft::script
