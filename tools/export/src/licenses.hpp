#pragma once

#include "export_folder.hpp"

#include <vector>

namespace weft::detail {

/// Copies the notices of the Debian packages that own `files` to `share/licenses`. Other systems have none to find.
void addLicenses(const ExportFolder& folder, const std::vector<std::string>& files);

} // namespace weft::detail
