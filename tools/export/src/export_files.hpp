#pragma once

#include <kExportFiles.inc>

#include <algorithm>

namespace weft::detail {

/// One of the files that CMakeLists.txt embeds.
inline std::string_view exportFile(std::string_view name) {
    return std::ranges::find(kExportFiles, name, &EmbeddedFile::name)->bytes;
}

} // namespace weft::detail
