#pragma once

#include <weft/assets/web_metadata.hpp>

#include <fmt/core.h>

namespace weft::detail {

/// Says whether an asset is within the limit, and reports it if not. Each of these is compared with those before it.
[[nodiscard]] inline bool checkListedSize(const ListedAsset& asset, Diagnostics& diagnostics) {
    constexpr std::size_t kMaxWords = 1000;
    const bool isWithin = asset.names.size() + asset.tags.size() + asset.ids.size() <= kMaxWords;
    if (!isWithin) {
        diagnostics.error(asset.where,
                          fmt::format("this asset has more than the limit of {} names, tags and ids", kMaxWords));
    }
    return isWithin;
}

} // namespace weft::detail
