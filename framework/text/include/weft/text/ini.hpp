// The one INI reader. Values may have any length, and indenting means nothing. `;` or `#` starts a comment
// line, and ` ;` or ` # ` a comment after a value. A value in double quotes keeps all that is inside; `""` is a quote.
#pragma once

#include <weft/text/encoding.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// The largest INI file.
inline constexpr std::size_t kMaxIniBytes = std::size_t{16} << 20U;

/// One `key = value` line. The key is empty on a line that is only `=value`.
struct IniEntry {
    std::string section;
    std::string key;
    std::string value;
    int line = 0;
};

/// Every entry, in order. Reports each faulty line, and goes on.
[[nodiscard]] std::vector<IniEntry> parseIni(const Source& source, Diagnostics& diagnostics);

/// A file with these entries, in their order, and nothing else. Throws if one cannot be written as a line.
[[nodiscard]] std::string formatIni(const std::vector<IniEntry>& entries);

/// The text of `source` with `entry` as that key's only line; the other lines stay. Throws if either is not valid.
[[nodiscard]] std::string withIniEntry(const Source& source, const IniEntry& entry);

} // namespace weft
