#pragma once

#include <weft/assets/asset_info.hpp>
#include <weft/core/workers.hpp>

#include <vector>

namespace weft::detail {

/// Sorts by name in lower case, then type, variants, path and root.
void sortByName(std::vector<AssetInfo>& assets, Workers& workers);

} // namespace weft::detail
