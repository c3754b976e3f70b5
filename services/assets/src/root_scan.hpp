// From settings to tagged files, a root at a time. Ids from records, overrides and the index come after.
#pragma once

#include "id_record.hpp"
#include "taggers.hpp"

#include <weft/assets/web_settings.hpp>
#include <weft/core/file_watcher.hpp>

namespace weft::detail {

struct ScannedRoot {
    std::shared_ptr<const RootFiles> files;
    /// The setting that names it.
    AssetRoot named;
    /// The tags whose assets get an id.
    std::vector<std::string> idTags;
    IdRecord record;
    /// The root's assets, in no order.
    std::vector<AssetInfo> assets;
    /// The paths that were unreadable or left out. The record keeps the ids of the files under them.
    std::vector<std::string> unreadable;

    /// Whether the record should give an id to an asset with these traits.
    [[nodiscard]] bool givesIdTo(const AssetTraits& traits) const;
};

struct Scan {
    Taggers taggers;
    /// The roots that could be opened, each once, in order.
    std::vector<ScannedRoot> roots;
    WatchList watched;
    /// For `weft check`: the folders that were left out, and may have been meant as assets.
    std::vector<Diagnostic> notes;
    /// For a pack: a note for each folder that was left out, including those of `notes`.
    std::vector<Diagnostic> leftOut;
    /// If a tagger's file has a fault, names and tags may not be what the game means.
    bool hasFaultyTaggers = false;
};

[[nodiscard]] Scan scanRoots(const WebSettings& settings, Workers& workers, Diagnostics& diagnostics);

/// Adds what a root's `asset-web-metadata` says to its assets, and adds the listed assets that are absent.
void applyMetadata(ScannedRoot& root, const Taggers& taggers, Diagnostics& diagnostics);

/// Takes the assets of all roots, less those that a later root overrides. An overriding asset answers to the ids and
/// names of those that it replaces.
[[nodiscard]] std::vector<AssetInfo> overlayRoots(std::vector<ScannedRoot>& roots, const PathTagger& tagger);

} // namespace weft::detail
