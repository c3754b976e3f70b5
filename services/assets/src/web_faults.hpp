#pragma once

#include "id_matching.hpp"

namespace weft::detail {

/// Up to twenty of these paths, sorted, for a message.
[[nodiscard]] std::string somePaths(std::vector<std::string> paths);

/// For each id in doubt, an error with its candidates and the command that settles it.
[[nodiscard]] std::vector<std::pair<Guid, Diagnostic>> doubtErrors(const ScannedRoot& root, const IdMatch& match);

/// Warnings of what a scan would mend in a root's record: stale lines, and assets that have no id yet.
[[nodiscard]] std::vector<Diagnostic> recordWarnings(const ScannedRoot& root, const IdMatch& match);

/// Reports absent files, names that differ only in case, and duplicate ids. The assets are in the web's order.
void reportAssetFaults(const std::vector<AssetInfo>& assets, Diagnostics& diagnostics);

} // namespace weft::detail
