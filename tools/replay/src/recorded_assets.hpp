#pragma once

#include "segments.hpp"

#include <weft/assets/asset_tap.hpp>
#include <weft/core/files.hpp>

#include <algorithm>
#include <mutex>

namespace weft::detail {

/// Gives a replay its assets: the recorded version of one that changed during the run, and the file of any other.
class RecordedAssets {
public:
    explicit RecordedAssets(const Assoc<AssetChange>& originals) {
        for (const auto& [path, change] : originals) {
            versions_[path] = {change.urn, change.original.value_or("")};
        }
    }

    /// The tap to add to the game's registry. This object must outlive it.
    [[nodiscard]] AssetTap tap() {
        return {.name = "Replay",
                .read = [this](const AssetInfo& asset) { return read(asset); },
                .hasChanged =
                    [this](const AssetInfo& asset) {
                        const std::scoped_lock lock(mutex_);
                        const Version* version = versionOf(asset);
                        return version != nullptr && !version->isRead;
                    }};
    }

    /// Makes a changed asset's new version the one to read. Gives false if the recording does not hold that version.
    bool change(const AssetChange& change) {
        const std::scoped_lock lock(mutex_);
        if (change.bytes) {
            versions_[change.path] = {change.urn, *change.bytes};
        }
        return change.bytes.has_value();
    }

    /// Adds what has been read to `dependencies`.
    void addUses(RunDependencies& dependencies) {
        const std::scoped_lock lock(mutex_);
        for (const auto& [file, use] : uses_) {
            dependencies.add(use, 0);
        }
    }

private:
    struct Version {
        std::string urn;
        std::string bytes;
        bool isRead = false;
    };

    /// The recorded version of an asset, found by its path or, if it has moved since, by its URN. Null if there is
    /// none.
    [[nodiscard]] Version* versionOf(const AssetInfo& asset) {
        if (versions_.empty() || !mayEmbed(asset)) {
            return nullptr;
        }
        if (const auto found = versions_.find(asset.path); found != versions_.end()) {
            return &found->second;
        }
        const auto moved = std::ranges::find_if(versions_, [&asset](const auto& each) {
            return each.second.urn == asset.urn() && !isFile(asset.root() + '/' + each.first);
        });
        return moved != versions_.end() ? &moved->second : nullptr;
    }

    [[nodiscard]] std::string read(const AssetInfo& asset) {
        const std::scoped_lock lock(mutex_);
        Version* version = versionOf(asset);
        std::string bytes = version != nullptr ? version->bytes : asset.read();
        if (version != nullptr) {
            version->isRead = true;
        }
        uses_.try_emplace(asset.file(), AssetRead{asset.urn(), hashAsset(bytes)});
        return bytes;
    }

    std::mutex mutex_;
    /// The current recorded version of each changed asset, by path.
    Assoc<Version> versions_;
    /// Each asset that has been read, by file.
    Assoc<AssetRead> uses_;
};

} // namespace weft::detail
