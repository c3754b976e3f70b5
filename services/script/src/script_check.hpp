#pragma once

#include <weft/host/game.hpp>
#include <weft/world/checks.hpp>

namespace weft::script {

/// Checks a game's scripts against its other files, and adds the uses of scripts to the checker's ReferenceGraph.
void checkScripts(Game& game, Checker& checker);

} // namespace weft::script
