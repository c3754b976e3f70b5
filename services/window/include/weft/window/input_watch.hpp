// The work behind `weft input watch`: a view of every control, and of the events that each one fires.
#pragma once

#include <weft/host/host.hpp>

namespace weft::detail {

/// Runs a game's action maps, and none of its worlds, until the window closes. The game needs the standard plugins and
/// the window's. A map is a name or a URN; with none, all are watched. No map consumes, so that each shows its events.
void watchInput(Game& game, const std::vector<std::string>& maps, const HostOptions& options);

} // namespace weft::detail
