#pragma once

#include <weft/text/encoding.hpp>

namespace weft::detail {

/// Whether a file has at most `limit` bytes; reports it if not. Each reader asks this before it looks at any of them.
[[nodiscard]] bool checkTextSize(const Source& source, std::size_t limit, Diagnostics& diagnostics);

} // namespace weft::detail
