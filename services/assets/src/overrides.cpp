
#include "root_scan.hpp"
#include "variant_groups.hpp"

#include <weft/core/names.hpp>

#include <algorithm>
#include <unordered_map>

namespace weft::detail {
namespace {

/// Every id that an asset answers to, its own last.
std::vector<Guid> idsOf(const AssetInfo& asset) {
    std::vector<Guid> ids = asset.traits->otherIds;
    if (asset.id) {
        ids.push_back(asset.id);
    }
    return ids;
}

void inheritIds(AssetInfo& replacement, const AssetInfo& source) {
    std::vector<Guid> ids = source.traits->otherIds;
    ids.insert(ids.begin(), source.id);
    for (const Guid& id : ids) {
        if (!replacement.id) {
            replacement.id = id;
        } else if (id && id != replacement.id) {
            editTraits(replacement, [&id](AssetTraits& traits) { addOnce(traits.otherIds, id); });
        }
    }
}

void inherit(AssetInfo& replacement, const AssetInfo& replaced) {
    inheritIds(replacement, replaced);
    std::vector<std::string> names = replaced.traits->otherNames;
    names.push_back(replaced.name);
    std::erase_if(names, [&replacement](const std::string& name) { return sameName(name, replacement.name); });
    if (!names.empty() || !replaced.traits->oldNames.empty()) {
        editTraits(replacement, [&](AssetTraits& traits) {
            std::ranges::for_each(names, [&](const std::string& name) { addOnce(traits.otherNames, name); });
            std::ranges::for_each(replaced.traits->oldNames,
                                  [&](const std::string& old) { addOnce(traits.oldNames, old); });
        });
    }
}

/// Lays one root over the assets of those before it. Each variant is overridden on its own.
class Overlay {
public:
    Overlay(std::vector<AssetInfo>& below, std::vector<AssetInfo>& above, bool hasFolderTags)
        : below_(below), above_(above), hasFolderTags_(hasFolderTags) {}

    void apply() {
        std::unordered_map<std::string, NameCollision> byIdentity;
        std::map<std::pair<Guid, std::vector<std::string>>, Position> byId;
        for (Position at = 0; at < above_.size(); ++at) {
            byIdentity[identityOf(above_[at])].above.push_back(at);
            for (const Guid& id : idsOf(above_[at])) {
                byId[{id, above_[at].traits->variants}] = at;
            }
        }
        for (Position at = 0; at < below_.size(); ++at) {
            for (const Guid& id : idsOf(below_[at])) {
                if (const auto same = byId.find({id, below_[at].traits->variants});
                    // A mod that may not bring scripts could otherwise remove the game's.
                    same != byId.end() && (!isScript(below_[at].tags) || isScript(above_[same->second].tags))) {
                    replacements_[at] = same->second;
                }
            }
            if (const auto collision = byIdentity.find(identityOf(below_[at])); collision != byIdentity.end()) {
                collision->second.below.push_back(at);
            }
        }
        for (const auto& [identity, collision] : byIdentity) {
            overrideByName(collision);
        }
        replace();
    }

private:
    /// Files of one name, type and variant.
    struct NameCollision {
        std::vector<Position> below;
        std::vector<Position> above;
    };

    static std::string identityOf(const AssetInfo& asset) {
        return foldCase(asset.name) + '\0' + asset.traits->type + '\0' + join(asset.traits->variants);
    }

    /// Where several folders have a walk.png, a mod's overrides only the one at its own path.
    void overrideByName(const NameCollision& collision) {
        if (collision.below.empty()) {
            return;
        }
        std::map<std::string, Position> byPath;
        for (const Position at : collision.above) {
            byPath[foldCase(above_[at].path)] = at;
        }
        bool isAnyPlaced = false;
        for (const Position at : collision.below) {
            if (const auto same = byPath.find(foldCase(below_[at].path)); same != byPath.end()) {
                replacements_.try_emplace(at, same->second);
            }
            isAnyPlaced = isAnyPlaced || replacements_.contains(at);
        }
        if (collision.below.size() == 1 || (!isAnyPlaced && !hasFolderTags_)) {
            for (const Position at : collision.below) {
                replacements_.try_emplace(at, collision.above.size() == 1 ? collision.above.front() : kNoPosition);
            }
        }
    }

    void replace() {
        std::vector<std::pair<Position, Position>> ordered(replacements_.begin(), replacements_.end());
        // Positions follow the order of the disk, and the first id that a replacement takes is the one that it shows.
        std::ranges::sort(ordered, {}, [this](const auto& pair) { return std::tie(below_[pair.first].path); });
        for (const auto& [replaced, replacement] : ordered) {
            if (replacement != kNoPosition) {
                inherit(above_[replacement], below_[replaced]);
            }
            below_[replaced].traits.reset();
        }
        std::erase_if(below_, [](const AssetInfo& asset) { return !asset.traits; });
        below_.insert(below_.end(), std::move_iterator(above_.begin()), std::move_iterator(above_.end()));
    }

    std::vector<AssetInfo>& below_;
    std::vector<AssetInfo>& above_;
    bool hasFolderTags_;
    /// For each overridden asset, the one that takes its place; kNoPosition if several do.
    std::map<Position, Position> replacements_;
};

} // namespace

std::vector<AssetInfo> overlayRoots(std::vector<ScannedRoot>& roots, const PathTagger& tagger) {
    std::vector<AssetInfo> assets;
    for (ScannedRoot& root : roots) {
        std::vector<AssetInfo> above = std::move(root.assets);
        if (assets.empty()) {
            assets = std::move(above);
        } else {
            Overlay(assets, above, tagger.hasFolderTags()).apply();
        }
    }
    if (roots.size() > 1) {
        // A variant that only a mod has answers to the id of the plain file.
        for (const std::vector<Position>& group : variantGroupsIn(assets, tagger)) {
            for (const Position at : group) {
                inheritIds(assets[at], assets[group.front()]);
            }
        }
    }
    return assets;
}

} // namespace weft::detail
