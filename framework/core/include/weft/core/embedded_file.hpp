#pragma once

#include <string_view>

namespace weft {

/// A file that CMake's `weft_embed` compiled into a library.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

} // namespace weft
