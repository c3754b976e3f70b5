#pragma once

#include <weft/core/embedded_file.hpp>

#include <span>

namespace weft::script {

/// The files of runtime/, each after those that it imports.
[[nodiscard]] std::span<const EmbeddedFile> runtimeFiles();

} // namespace weft::script
