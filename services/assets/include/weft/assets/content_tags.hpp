// Tiled saves its files as `.json` too, and Groot saves trees as `.xml`, so only the content tells what such a file is.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Whether a file with these tags, which are its extension's first, may have others by its content.
[[nodiscard]] bool mayHaveContentTags(std::span<const std::string> tags);

/// The type and subtype that JSON or XML has by its content; none if it is no Tiled file and no tree. A file that is
/// damaged keeps them as far as that can be told, so that its own loader reports the damage.
[[nodiscard]] std::vector<std::string> contentTagsOf(std::string_view bytes);

} // namespace weft
