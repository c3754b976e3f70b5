#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/graphics/sheet.hpp>

namespace weft::detail {

/// One sheet with the images, frames and clips of a sheet and of all the packs that it leads to, its own first.
/// `related` gets the handles of those packs. Gives nothing after an error.
[[nodiscard]] std::optional<Sheet> joinMultipack(const Sheet& sheet, AssetLibrary& assets,
                                                 std::vector<Asset<Sheet>>& related, Diagnostics& diagnostics);

} // namespace weft::detail
