// TexturePacker's multipacks: sheets whose frames lie in several images, and perhaps in several JSON files.
#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/graphics/picture.hpp>

namespace weft::detail {

/// One sheet with the images, frames and clips of a sheet and of all the packs that it leads to, its own first.
/// Adds those packs to the picture's `moreSheets` or `missingParts`. Gives nothing after an error.
[[nodiscard]] std::optional<Sheet> joinMultipack(const Sheet& sheet, AssetLibrary& assets, Picture& picture,
                                                 Diagnostics& diagnostics);

/// If a reference that may be missing matches no asset, reports a warning and gives it.
[[nodiscard]] std::optional<Diagnostic> warnIfMissing(const AssetReference& part, const AssetWeb& web,
                                                      Diagnostics& diagnostics);

/// Makes each element of a missing image show all of a stand-in of `size` texels, and leaves out their clips.
[[nodiscard]] MissingPart replaceImage(Sheet& sheet, std::size_t image, glm::ivec2 size, const Diagnostic& cause);

} // namespace weft::detail
