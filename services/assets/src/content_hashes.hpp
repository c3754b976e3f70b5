#pragma once

#include "position_table.hpp"

#include <weft/assets/asset_info.hpp>
#include <weft/assets/progress.hpp>
#include <weft/core/diagnostics.hpp>
#include <weft/core/workers.hpp>

#include <optional>
#include <unordered_map>

namespace weft::detail {

/// Assets by position, each with the hash of its content if that could be read.
using HashedAssets = std::vector<std::pair<Position, std::optional<std::uint64_t>>>;

/// Hashes assets' content, and reads a file only once for as long as it stays the same.
class ContentHashes {
public:
    /// A file that cannot be read is reported with `severity`, unless it has vanished.
    ContentHashes(Workers& workers, const ProgressSink& progress, Diagnostics& diagnostics, Severity severity)
        : workers_(workers), progress_(progress), diagnostics_(diagnostics), severity_(severity) {}

    /// Hashes the assets at the positions `wanted`, and keeps their order.
    [[nodiscard]] HashedAssets of(const std::vector<AssetInfo>& assets, const std::vector<Position>& wanted);

private:
    Workers& workers_;
    const ProgressSink& progress_;
    Diagnostics& diagnostics_;
    Severity severity_;
    std::unordered_map<std::uint64_t, std::uint64_t> byStamp_;
};

} // namespace weft::detail
