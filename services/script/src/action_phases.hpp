#pragma once

#include <weft/assets/asset_library.hpp>

#include <map>

namespace weft::script {

/// For each event of any action map, by name, the union of the `Flags` of its actions. This loads nothing into the
/// library, and skips a map that has errors.
[[nodiscard]] std::map<std::string, unsigned> actionPhasesIn(const AssetLibrary& assets);

} // namespace weft::script
