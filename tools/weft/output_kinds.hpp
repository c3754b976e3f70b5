// How the files of `run` and `replay` are told from all others, so that each option replaces only its own.
#pragma once

#include <weft/core/replacing.hpp>

namespace weft::tool {

/// What an option such as `--state` writes.
[[nodiscard]] OutputKind kindWrittenBy(const std::string& option);

/// What `--trace` and `--state` write when they name one file.
[[nodiscard]] OutputKind traceWithState();

/// A PNG file with the mark that tells a screenshot from art.
[[nodiscard]] std::string markedAsScreenshot(std::string png);

} // namespace weft::tool
