#pragma once

#include <weft/text/encoding.hpp>

namespace weft {

/// Whether XML in UTF-8 is within the limits of limits.hpp; reports the first that it exceeds. `parseXml`
/// asks this, and a writer can, to be sure that its file will be read.
[[nodiscard]] bool checkXmlSize(const Source& text, Diagnostics& diagnostics);

/// For a format with a lower limit on one kind of element: refuses, before anything is built, a file in which more than
/// `limit` elements have this name. It misses UTF-16 and other letter cases, so count what was read as well.
[[nodiscard]] bool checkTagCount(const Source& source, std::string_view name, std::size_t limit,
                                 Diagnostics& diagnostics);

} // namespace weft
