#pragma once

#include "root_scan.hpp"

namespace weft::detail {

/// Takes the assets of all roots, less those that a later root overrides. An overriding asset answers to the ids and
/// names of those that it replaces.
[[nodiscard]] std::vector<AssetInfo> overlayRoots(std::vector<ScannedRoot>& roots, const PathTagger& tagger);

} // namespace weft::detail
