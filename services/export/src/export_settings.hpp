#pragma once

#include "export_folder.hpp"

#include <weft/host/game.hpp>

namespace weft::detail {

/// Writes the game's files of settings, with `Section.Key=VALUE` assignments in place of the lines that set those
/// names. Other lines keep their macros, which then expand on the player's machine.
void addSettings(const ExportFolder& folder, Game& game, const std::vector<std::string>& assignments);

} // namespace weft::detail
