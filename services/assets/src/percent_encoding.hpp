#pragma once

#include <string>
#include <string_view>

namespace weft::detail {

/// `text` with `%XX` for `%`, for `reserved`, and for what a reader would trim or an editor would alter: control
/// characters, white space at either end, and bytes that are not UTF-8.
[[nodiscard]] std::string percentEncoded(std::string_view text, std::string_view reserved);

/// Decodes `%XX`. A `%` that starts no escape stands for itself.
[[nodiscard]] std::string percentDecoded(std::string_view text);

} // namespace weft::detail
