#pragma once

#include "moments.hpp"

#include <weft/assets/asset_tap.hpp>

#include <mutex>

namespace weft::detail {

/// Gives a replay its assets: the recorded version of one that changed during the run, and the file of any other.
class RecordedAssets {
public:
    explicit RecordedAssets(const Assoc<AssetChange>& originals);

    /// For the game's registry. This must outlive its use.
    [[nodiscard]] AssetTap tap();
    /// Puts in the next version of an asset, and says whether the recording holds it.
    bool change(const AssetChange& change);
    /// Adds what has been read to `sources`.
    void addUses(RunSources& sources);

private:
    struct Version {
        std::string urn;
        std::string bytes;
        bool isRead = false;
    };

    /// By its path or, if it has moved since, by its URN. Null if the recording holds none.
    [[nodiscard]] Version* versionOf(const AssetInfo& asset);
    [[nodiscard]] std::string read(const AssetInfo& asset);

    std::mutex mutex_;
    /// By path.
    Assoc<Version> versions_;
    /// By file.
    Assoc<AssetUse> uses_;
};

} // namespace weft::detail
