#pragma once

#include "export_folder.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/host/game.hpp>

namespace weft::detail {

/// Writes the game's files of settings, with `Section.Key=VALUE` assignments in place of the lines that set those
/// names. Other lines keep their macros, which then expand on the player's machine. Lines with no effect are left
/// out, and so are credentials that neither a plugin nor a script of `carried` reads.
void addSettings(const ExportFolder& folder, Game& game, const AssetWeb& carried,
                 const std::vector<std::string>& assignments);

} // namespace weft::detail
