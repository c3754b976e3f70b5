#pragma once

#include <weft/assets/asset_info.hpp>
#include <weft/assets/web_settings.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace weft {

/// Throws unless a pack of these roots may be written to `zipFile`: it must be absent, empty or an earlier pack.
void requirePackTarget(const WebSettings& settings, const std::string& zipFile);

/// Writes a game's assets, after overrides, as one zip that resolves as its roots do. The same assets give the same
/// bytes. Gives the number of assets; after any error it gives nothing and leaves `zipFile` as it was. If there is a
/// `carries`, the assets that it refuses are left out, and nothing in the pack names them.
[[nodiscard]] std::optional<std::size_t> writePack(const WebSettings& settings, const std::string& zipFile,
                                                   Diagnostics& diagnostics,
                                                   const std::function<bool(const AssetInfo&)>& carries = {});

} // namespace weft
