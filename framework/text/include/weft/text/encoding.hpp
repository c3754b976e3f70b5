// The one decoder, through which every text format is read. A file is in the encoding that its byte-order mark or its
// own declaration names, or else in UTF-8. Nothing is guessed.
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

/// The text of `source` as UTF-8, with LF line ends and no byte-order mark. `declared` is the encoding that the file
/// names for itself, if its format has a way to. Reports the first line that cannot be decoded, and gives nothing.
[[nodiscard]] std::optional<std::string> decodeText(const Source& source, Diagnostics& diagnostics,
                                                    const std::string& declared = "UTF-8");

/// Removes the first line from decoded `text` and returns it, without its line end.
[[nodiscard]] std::string_view takeLine(std::string_view& text);

namespace detail {

/// Whether a file has at most `limit` bytes; reports it if not. Each reader asks this before it looks at any of them.
[[nodiscard]] bool checkTextSize(const Source& source, std::size_t limit, Diagnostics& diagnostics);

/// The encoding that a byte-order mark names, or else `declared`.
[[nodiscard]] std::string encodingOf(std::string_view bytes, const std::string& declared = "UTF-8");

} // namespace detail
} // namespace weft
