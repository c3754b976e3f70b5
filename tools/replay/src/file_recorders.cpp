#include "file_recorders.hpp"

#include "run_dependencies.hpp"

#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {

StoreTap StoreRecorder::tap() {
    return {.onRead = [this](const std::string& name, const auto& bytes) { noteContent(name, bytes); },
            .onWrite = [this](const std::string& name, std::string_view bytes) { known_[name] = hashBytes(bytes); },
            .onRemove =
                [this](const std::string& name, bool existed) {
                    noteExistence(name, existed);
                    known_.erase(name);
                },
            .onList = [this](const std::vector<std::string>& names) { noteListing(names); }};
}

void StoreRecorder::noteContent(const std::string& name, const std::optional<std::string>& bytes) {
    const auto known = known_.find(name);
    if (bytes && (known == known_.end() || known->second != hashBytes(*bytes))) {
        known_[name] = hashBytes(*bytes);
        sink_(StoreFile{name, bytes});
    } else if (!bytes && known != known_.end()) {
        sink_(StoreFile{name, std::nullopt});
        known_.erase(known);
    }
}

void StoreRecorder::noteExistence(const std::string& name, bool exists) {
    if (exists != known_.contains(name)) {
        noteContent(name, exists ? std::optional(std::string()) : std::nullopt);
    }
}

void StoreRecorder::noteListing(const std::vector<std::string>& names) {
    for (const auto& [name, hash] : Assoc<std::uint64_t>(known_)) {
        noteExistence(name, std::ranges::binary_search(names, name));
    }
    for (const std::string& name : names) {
        noteExistence(name, true);
    }
}

bool AssetRecorder::mayEmbed(const AssetInfo& asset) {
    return !sameName(extensionOf(asset.path), "py") && std::ranges::count(asset.tags, "python-behavior") == 0;
}

void AssetRecorder::requireRoomFor(const AssetRead& use, std::size_t count) {
    if (count > kMaxUses || use.urn.size() > kMaxUrnBytes) {
        throw Error(fmt::format("the run uses over {} assets, or a URN of over {} bytes", kMaxUses, kMaxUrnBytes));
    }
}

std::string AssetRecorder::read(const AssetInfo& asset) {
    std::string bytes = asset.read();
    const std::uint64_t hash = hashBytes(bytes);
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = files_.try_emplace(asset.file());
    File& file = entry->second;
    if (isNew) {
        file = {asset.urn(), hash};
        file.isKept = mayEmbed(asset) && bytes.size() <= kMaxKeptFile && keptBytes_ + bytes.size() <= kMaxKeptBytes;
        if (file.isKept) {
            file.original = bytes;
            keptBytes_ += bytes.size();
        }
        records_.emplace_back(AssetRead{file.urn, hashAsset(bytes)});
    } else if (std::exchange(file.hash, hash) != hash) {
        AssetChange change{file.urn, asset.path};
        if (file.isKept && bytes.size() <= kMaxKeptFile) {
            change.original = std::exchange(file.original, std::nullopt);
            change.bytes = bytes;
        }
        records_.emplace_back(std::move(change));
        file.isChangeRecorded = true;
    }
    return bytes;
}

void AssetRecorder::reloaded(const AssetReloaded& reload) {
    const std::scoped_lock lock(mutex_);
    if (const auto file = files_.find(reload.file);
        file != files_.end() && !std::exchange(file->second.isChangeRecorded, false)) {
        records_.emplace_back(AssetChange{file->second.urn});
    }
}

void AssetRecorder::webChanged() {
    const std::scoped_lock lock(mutex_);
    records_.emplace_back(AssetChange());
}

std::vector<Record> AssetRecorder::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(records_, {});
}

} // namespace weft::detail
