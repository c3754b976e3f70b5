// stb_image gives no size for a PNG that it finds too large, and unpacks one's data for as long as there is any.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

namespace weft::detail {

/// The width and the height in the header; nothing if this is no PNG.
[[nodiscard]] std::optional<std::pair<int, int>> pngSize(std::string_view file);

/// Whether this is a PNG that unpacks to far more than its texels need. It keeps none of the data.
[[nodiscard]] bool isPngOverfull(std::string_view file);

} // namespace weft::detail
