#pragma once

#include "root_files.hpp"

#include <weft/assets/asset_tap.hpp>
#include <weft/assets/asset_type.hpp>

namespace weft::detail {

/// The result of loading one version of a file.
struct LoadAttempt {
    /// Null if it failed, in which case one of `messages` is an error.
    std::shared_ptr<const void> data;
    std::vector<Diagnostic> messages;
    FileStamp stamp;
    /// The hash of the file's bytes; 0 if they could not be read.
    std::uint64_t hash = 0;
};

/// Runs a type's loader on what `read` gives, unless that has the hash `known`. Any thread may call it.
[[nodiscard]] LoadAttempt attemptLoad(const AssetType& type, const std::string& file,
                                      const std::function<std::string()>& read,
                                      std::optional<std::uint64_t> known = std::nullopt);

/// Runs a type's loader on an asset, and records the file's stamp. `tap` may be null.
[[nodiscard]] LoadAttempt attemptLoad(const AssetType& type, const AssetInfo& asset, const AssetTap* tap,
                                      std::optional<std::uint64_t> known = std::nullopt);

/// Whether a file is sure to be as it was when it had this stamp.
[[nodiscard]] bool isUnchanged(const AssetInfo& asset, const FileStamp& stamp);

} // namespace weft::detail
