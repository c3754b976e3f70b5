#include "recorded_assets.hpp"

#include "file_recorders.hpp"

#include <weft/core/files.hpp>

#include <algorithm>

namespace weft::detail {

RecordedAssets::RecordedAssets(const Assoc<AssetChange>& originals) {
    for (const auto& [path, change] : originals) {
        versions_[path] = {change.urn, change.original.value_or("")};
    }
}

AssetTap RecordedAssets::tap() {
    return {.name = "Replay",
            .read = [this](const AssetInfo& asset) { return read(asset); },
            .hasChanged =
                [this](const AssetInfo& asset) {
                    const std::scoped_lock lock(mutex_);
                    const Version* version = versionOf(asset);
                    return version != nullptr && !version->isRead;
                }};
}

RecordedAssets::Version* RecordedAssets::versionOf(const AssetInfo& asset) {
    if (versions_.empty() || !AssetRecorder::mayEmbed(asset)) {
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

std::string RecordedAssets::read(const AssetInfo& asset) {
    const std::scoped_lock lock(mutex_);
    Version* version = versionOf(asset);
    std::string bytes = version != nullptr ? version->bytes : asset.read();
    if (version != nullptr) {
        version->isRead = true;
    }
    uses_.try_emplace(asset.file(), AssetRead{asset.urn(), hashAsset(bytes)});
    return bytes;
}

bool RecordedAssets::change(const AssetChange& change) {
    const std::scoped_lock lock(mutex_);
    if (change.bytes) {
        versions_[change.path] = {change.urn, *change.bytes};
    }
    return change.bytes.has_value();
}

void RecordedAssets::addUses(RunDependencies& dependencies) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [file, use] : uses_) {
        dependencies.add(use, 0);
    }
}

} // namespace weft::detail
