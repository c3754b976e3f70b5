#pragma once

#include "path_tagger.hpp"
#include "position_table.hpp"

#include <weft/assets/asset_info.hpp>

namespace weft::detail {

/// Files that are variants of one asset, the plainest first.
using VariantGroup = std::vector<const AssetInfo*>;

/// Whether no two of these files have the same variant tags.
[[nodiscard]] bool haveDistinctVariants(const std::vector<const AssetInfo*>& files);

/// Sorts files of one name and type into assets. They are one wherever they lie, unless two have the same variant tags;
/// then their paths tell them apart.
[[nodiscard]] std::vector<VariantGroup> variantGroupsAmong(std::vector<const AssetInfo*> sameNamed,
                                                           const PathTagger& tagger);

/// The positions of the assets in each group of two or more variants.
[[nodiscard]] std::vector<std::vector<Position>> variantGroupsIn(const std::vector<AssetInfo>& assets,
                                                                 const PathTagger& tagger);

/// Gives each variant the id of its asset.
void shareIds(std::vector<AssetInfo>& assets, const PathTagger& tagger);

} // namespace weft::detail
