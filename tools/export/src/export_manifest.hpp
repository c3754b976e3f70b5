// An export lists its files with their hashes, so that the next export knows what it may remove.
#pragma once

#include <string>
#include <string_view>

namespace weft::detail {

inline constexpr std::string_view kManifest = "share/manifest.txt";

/// The manifest for the files that a folder holds now.
[[nodiscard]] std::string manifestFor(const std::string& folder);

/// Throws unless a folder is absent, empty, or an export that is writable and holds only what it was written with.
void requireExportTarget(const std::string& folder);

/// Whether a folder is an export of version 1, whose manifest has no hashes, so that an edit may have gone unseen.
[[nodiscard]] bool isUnhashedExport(const std::string& folder);

} // namespace weft::detail
