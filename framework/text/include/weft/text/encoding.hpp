// Every text format is read through here, so that a file reads the same however an editor saved it.
#pragma once

#include <weft/core/diagnostics.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// The bytes of a file, and the name that diagnostics give it.
struct Source {
    std::string_view bytes;
    std::string file;
};

/// The text of `source` as UTF-8, with LF line ends and no byte-order mark. It may be UTF-8, UTF-16 or UTF-32; anything
/// else is read as `fallback`. Reports an error and gives nothing if it is not text.
[[nodiscard]] std::optional<std::string> decodeText(const Source& source, Diagnostics& diagnostics,
                                                    const std::string& fallback = "WINDOWS-1252");

/// Removes the first line from decoded `text` and returns it, without its line end.
[[nodiscard]] std::string_view takeLine(std::string_view& text);

} // namespace weft
