#pragma once

#include <weft/text/encoding.hpp>

namespace weft {

/// Whether XML in bytes, not UTF-16, is within the limits of limits.hpp; reports the first that it passes. `parseXml`
/// asks this, and a writer can, to be sure that its file will be read.
[[nodiscard]] bool checkXmlSize(const Source& text, Diagnostics& diagnostics);

/// For a format with a lower limit on one kind of element: refuses, before anything is built, a file in which more than
/// `limit` tags start with `<name `. It misses other encodings and spellings, so count what was read as well.
[[nodiscard]] bool checkTagCount(const Source& source, std::string_view name, std::size_t limit,
                                 Diagnostics& diagnostics);

} // namespace weft
