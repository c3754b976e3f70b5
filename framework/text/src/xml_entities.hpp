#pragma once

#include <weft/core/diagnostics.hpp>

#include <string>
#include <string_view>

namespace weft::detail {

/// `text`, which starts at `line`, with XML's five entities and its numeric references expanded. Any other `&name;` is
/// reported. An `&` that starts nothing of the kind, as in `Tom & Jerry`, stays.
[[nodiscard]] std::string expandEntities(std::string_view text, const std::string& file, int line,
                                         Diagnostics& diagnostics);

} // namespace weft::detail
