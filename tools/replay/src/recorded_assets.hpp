#pragma once

#include "segments.hpp"

#include <weft/assets/asset_tap.hpp>

#include <mutex>

namespace weft::detail {

/// Gives a replay its assets: the recorded version of one that changed during the run, and the file of any other.
class RecordedAssets {
public:
    explicit RecordedAssets(const Assoc<AssetChange>& originals);

    /// The tap to add to the game's registry. This object must outlive it.
    [[nodiscard]] AssetTap tap();
    /// Makes a changed asset's new version the one to read. Gives false if the recording does not hold that version.
    bool change(const AssetChange& change);
    /// Adds what has been read to `sources`.
    void addUses(RunDependencies& dependencies);

private:
    struct Version {
        std::string urn;
        std::string bytes;
        bool isRead = false;
    };

    /// The recorded version of an asset, found by its path or, if it has moved since, by its URN. Null if there is
    /// none.
    [[nodiscard]] Version* versionOf(const AssetInfo& asset);
    [[nodiscard]] std::string read(const AssetInfo& asset);

    std::mutex mutex_;
    /// The current recorded version of each changed asset, by path.
    Assoc<Version> versions_;
    /// Each asset that has been read, by file.
    Assoc<AssetRead> uses_;
};

} // namespace weft::detail
