#pragma once

#include <weft/core/embedded_file.hpp>

#include <span>

namespace weft::script {

/// The Python files in runtime/.
[[nodiscard]] std::span<const EmbeddedFile> runtimeFiles();

} // namespace weft::script
