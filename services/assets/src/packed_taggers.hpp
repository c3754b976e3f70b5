#pragma once

#include "taggers.hpp"

namespace weft::detail {

/// By path, the taggers' files for a pack of these assets. They have no comments, and no glob that only names other
/// files.
[[nodiscard]] std::map<std::string, std::string> packedTaggers(const Taggers& taggers,
                                                               const std::vector<AssetInfo>& assets);

} // namespace weft::detail
