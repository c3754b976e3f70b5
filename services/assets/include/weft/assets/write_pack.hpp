#pragma once

#include <weft/assets/web_settings.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace weft {

/// Writes a game's assets, after overrides, as one zip that resolves as its roots do. The same assets give the same
/// bytes. Gives the number of assets; after any error it gives nothing and leaves `zipFile` as it was.
[[nodiscard]] std::optional<std::size_t> writePack(const WebSettings& settings, const std::string& zipFile,
                                                   Diagnostics& diagnostics);

} // namespace weft
