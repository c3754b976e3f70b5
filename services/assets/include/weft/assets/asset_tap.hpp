#pragma once

#include <weft/assets/asset_info.hpp>

#include <functional>
#include <string_view>

namespace weft {

/// Stands between a library and its files, so that a recorder can see what is loaded and a replay can put back what
/// was. The Assets service uses the registered one whose name sorts first.
struct AssetTap {
    static constexpr std::string_view kTable = "asset tap";

    std::string name;
    /// Gives the bytes to load, in place of `asset.read()`. It may be called on several threads at once.
    std::function<std::string(const AssetInfo& asset)> read;
    /// If set, says whether a refresh should read an asset again, in place of the time and size of its file.
    std::function<bool(const AssetInfo& asset)> hasChanged;
};

} // namespace weft
