#pragma once

#include <weft/standard/script_engine.hpp>

namespace weft::script {

/// The standard library, the packages that a game's scripts import, and `packages`, laid out as a Python's home.
[[nodiscard]] std::vector<RuntimeFile> pythonFiles(const AssetWeb& web, const std::vector<std::string>& packages);

} // namespace weft::script
