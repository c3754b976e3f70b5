#pragma once

#include <weft/host/game.hpp>
#include <weft/world/checks.hpp>

namespace weft::script {

/// Checks a game's scripts against its other files, and gives the files that scripts and their classes put to use.
[[nodiscard]] std::vector<std::string> checkScripts(Game& game, Checker& checker);

} // namespace weft::script
