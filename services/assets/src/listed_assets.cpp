#include "folded_text.hpp"
#include "listed_limit.hpp"
#include "position_table.hpp"
#include "root_scan.hpp"

#include <weft/assets/web_metadata.hpp>
#include <weft/core/files.hpp>

#include <algorithm>
#include <unordered_map>

namespace weft::detail {
namespace {

/// The assets that a root's metadata lists, by path. Two subjects of one path are one asset.
std::map<std::string, ListedAsset> readListedAssets(const RootFiles& root, Diagnostics& diagnostics) {
    WebMetadata metadata;
    for (const std::string& path : root.filesIn(kMetadataFolder)) {
        try {
            if (sameName(extensionOf(path), "nt") && !lastNameOf(path).starts_with('.')) {
                metadata.add({root.read(path), root.location() + '/' + path}, diagnostics);
            }
        } catch (const Error& error) {
            diagnostics.report(error.diagnostic());
        }
    }
    std::map<std::string, ListedAsset> byPath;
    for (const auto& [subject, asset] : metadata.assets) {
        if (!asset.path.empty()) {
            ListedAsset& merged = byPath.try_emplace(asset.path, asset).first->second;
            std::ranges::for_each(asset.names, [&](const std::string& name) { addOnce(merged.names, name); });
            std::ranges::for_each(asset.tags, [&](const std::string& tag) { addOnce(merged.tags, tag); });
            std::ranges::for_each(asset.ids, [&](const Guid& id) { addOnce(merged.ids, id); });
            if (!checkListedSize(merged, diagnostics)) {
                return {};
            }
        } else if (!asset.names.empty() || !asset.tags.empty() || !asset.ids.empty()) {
            diagnostics.warning(asset.where, '<' + subject + "> has no relpath", "it is left out");
        }
    }
    return byPath;
}

/// For each listed asset, its file: by path, else by path in another letter case, else by a file name that is unique.
std::vector<Position> filesOfListed(const std::vector<ListedAsset>& listed, const std::vector<AssetInfo>& assets) {
    using KeyOf = std::string (*)(const std::string&);
    std::vector<Position> files(listed.size(), kNowhere);
    std::vector<bool> isTaken(assets.size());
    for (const KeyOf keyOf :
         {+[](const std::string& path) { return path; }, +[](const std::string& path) { return foldCase(path); },
          +[](const std::string& path) { return foldCase(lastNameOf(path)); }}) {
        std::unordered_map<std::string, std::pair<std::vector<Position>, std::vector<Position>>> groups;
        for (Position at = 0; at < listed.size(); ++at) {
            if (files[at] == kNowhere) {
                groups[keyOf(listed[at].path)].first.push_back(at);
            }
        }
        for (Position at = 0; !groups.empty() && at < assets.size(); ++at) {
            if (const auto group = groups.find(keyOf(assets[at].path)); group != groups.end() && !isTaken[at]) {
                group->second.second.push_back(at);
            }
        }
        for (const auto& [key, group] : groups) {
            if (group.first.size() == 1 && group.second.size() == 1) {
                files[group.first.front()] = group.second.front();
                isTaken[group.second.front()] = true;
            }
        }
    }
    return files;
}

AssetInfo absentAsset(const std::string& path, const ScannedRoot& root, const Taggers& taggers) {
    const VariantSplit parts = taggers.path().splitVariants(path);
    auto traits = std::make_shared<AssetTraits>(taggers.traitsOf(path, parts));
    traits->root = root.files;
    traits->isAbsent = true;
    AssetInfo asset{.path = path, .name = parts.name()};
    setTraits(asset, std::move(traits));
    return asset;
}

void describeAsListed(AssetInfo& asset, const ListedAsset& listed, const ScannedRoot& root, const PathTagger& tagger) {
    editTraits(asset, [&](AssetTraits& traits) {
        traits.listedAt = listed.where;
        for (const std::string& tag : listed.tags) {
            traits.give(tag);
            if (tagger.isVariant(tag)) {
                addOnce(traits.variants, tag);
            }
        }
        std::ranges::sort(traits.variants);
        if (!listed.names.empty()) {
            asset.name = listed.names.front();
            traits.otherNames.assign(listed.names.begin() + 1, listed.names.end());
        }
        if (!listed.ids.empty()) {
            asset.id = listed.ids.front();
            traits.otherIds.assign(listed.ids.begin() + 1, listed.ids.end());
        }
        traits.wantsId = !asset.id && !traits.isAbsent && root.givesIdTo(traits);
    });
}

} // namespace

void applyMetadata(ScannedRoot& root, const Taggers& taggers, Diagnostics& diagnostics) {
    std::vector<ListedAsset> listed;
    for (auto& [path, asset] : readListedAssets(*root.files, diagnostics)) {
        if (!taggers.path().ignores(path)) {
            listed.push_back(std::move(asset));
        }
    }
    const std::vector<Position> files = filesOfListed(listed, root.assets);
    for (std::size_t at = 0; at < listed.size(); ++at) {
        AssetInfo& asset = files[at] != kNowhere
                               ? root.assets[files[at]]
                               : root.assets.emplace_back(absentAsset(listed[at].path, root, taggers));
        describeAsListed(asset, listed[at], root, taggers.path());
    }
}

} // namespace weft::detail
