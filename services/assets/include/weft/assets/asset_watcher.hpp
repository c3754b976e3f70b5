#pragma once

#include <weft/core/file_watcher.hpp>

namespace weft {

/// Give it a library's `watchList()`, and give the library's `refresh` what it reports.
using AssetWatcher = FileWatcher;

} // namespace weft
