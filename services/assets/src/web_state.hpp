#pragma once

#include "asset_index.hpp"
#include "taggers.hpp"

#include <weft/assets/web_settings.hpp>
#include <weft/core/file_watcher.hpp>

namespace weft::detail {

/// All that an AssetWeb knows.
struct WebState {
    WebSettings settings;
    Taggers taggers;
    AssetIndex index;
    /// The assets that metadata lists, and so may have named otherwise, by their file names in lower case.
    std::multimap<std::string, const AssetInfo*> listed;
    WatchList watched;
    /// The preferred variants, in lower case.
    std::vector<std::string> preferred;
    /// The error for each id that the records leave ambiguous.
    std::vector<std::pair<Guid, Diagnostic>> ambiguities;
    std::vector<Diagnostic> recordWarnings;
    /// A note for each folder under a root that is no part of it.
    std::vector<Diagnostic> foreignFolders;

    /// Whether a scan might find other assets than it did, after these changes.
    [[nodiscard]] bool isOutdatedBy(const FileChanges& changes) const;
};

} // namespace weft::detail
