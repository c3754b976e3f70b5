#pragma once

#include "id_matching.hpp"

namespace weft::detail {

/// Up to twenty of these paths, sorted, for a message.
[[nodiscard]] std::string listPaths(std::vector<std::string_view> paths);

/// For each ambiguous id, an error with its candidates and the command that settles it.
[[nodiscard]] std::vector<std::pair<Guid, Diagnostic>> ambiguityErrors(const ScannedRoot& root, const IdMatch& match);

/// Warnings of what a scan would fix in a root's record: stale lines, and assets that have no id yet.
[[nodiscard]] std::vector<Diagnostic> recordWarnings(const ScannedRoot& root, const IdMatch& match);

} // namespace weft::detail
