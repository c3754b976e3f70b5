#include "overrides.hpp"

#include "variant_families.hpp"

#include <weft/core/names.hpp>

#include <algorithm>
#include <unordered_map>

namespace weft::detail {
namespace {

void inheritId(AssetInfo& heir, const Guid& id) {
    if (!heir.id) {
        heir.id = id;
    } else if (id && id != heir.id) {
        editTraits(heir, [&id](AssetTraits& traits) { addOnce(traits.otherIds, id); });
    }
}

void inherit(AssetInfo& heir, const AssetInfo& replaced) {
    inheritId(heir, replaced.id);
    for (const Guid& id : replaced.traits->otherIds) {
        inheritId(heir, id);
    }
    std::vector<std::string> names = replaced.traits->otherNames;
    names.push_back(replaced.name);
    std::erase_if(names, [&heir](const std::string& name) { return sameName(name, heir.name); });
    if (!names.empty() || !replaced.traits->oldNames.empty()) {
        editTraits(heir, [&](AssetTraits& traits) {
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
        std::unordered_map<std::string, Rivals> byIdentity;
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
                    heirs_[at] = same->second;
                }
            }
            if (const auto rivals = byIdentity.find(identityOf(below_[at])); rivals != byIdentity.end()) {
                rivals->second.below.push_back(at);
            }
        }
        for (const auto& [identity, rivals] : byIdentity) {
            overrideByName(rivals);
        }
        replace();
    }

private:
    /// Files of one name, type and variant.
    struct Rivals {
        std::vector<Position> below;
        std::vector<Position> above;
    };

    static std::string identityOf(const AssetInfo& asset) {
        return foldCase(asset.name) + '\0' + asset.traits->type + '\0' + join(asset.traits->variants);
    }

    static std::vector<Guid> idsOf(const AssetInfo& asset) {
        std::vector<Guid> ids = asset.traits->otherIds;
        if (asset.id) {
            ids.push_back(asset.id);
        }
        return ids;
    }

    /// Where every character has a walk.png, a mod's stands for the one at its own path and leaves the others.
    void overrideByName(const Rivals& rivals) {
        if (rivals.below.empty()) {
            return;
        }
        std::map<std::string, Position> byPath;
        for (const Position at : rivals.above) {
            byPath[foldCase(above_[at].path)] = at;
        }
        bool isAnyPlaced = false;
        for (const Position at : rivals.below) {
            if (const auto same = byPath.find(foldCase(below_[at].path)); same != byPath.end()) {
                heirs_.try_emplace(at, same->second);
            }
            isAnyPlaced = isAnyPlaced || heirs_.contains(at);
        }
        if (rivals.below.size() == 1 || (!isAnyPlaced && !hasFolderTags_)) {
            for (const Position at : rivals.below) {
                heirs_.try_emplace(at, rivals.above.size() == 1 ? rivals.above.front() : kNowhere);
            }
        }
    }

    void replace() {
        std::vector<std::pair<Position, Position>> ordered(heirs_.begin(), heirs_.end());
        // Positions follow the order of the disk, and the first id that an heir takes is the one that it shows.
        std::ranges::sort(ordered, {}, [this](const auto& pair) { return std::tie(below_[pair.first].path); });
        for (const auto& [replaced, heir] : ordered) {
            if (heir != kNowhere) {
                inherit(above_[heir], below_[replaced]);
            }
            below_[replaced].traits.reset();
        }
        std::erase_if(below_, [](const AssetInfo& asset) { return !asset.traits; });
        below_.insert(below_.end(), std::move_iterator(above_.begin()), std::move_iterator(above_.end()));
    }

    std::vector<AssetInfo>& below_;
    std::vector<AssetInfo>& above_;
    bool hasFolderTags_;
    /// For each overridden asset, the one that takes its place; kNowhere if several do.
    std::map<Position, Position> heirs_;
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
        for (const std::vector<Position>& family : familiesIn(assets, tagger)) {
            const AssetInfo plainest = assets[family.front()];
            for (const Position at : family) {
                inheritId(assets[at], plainest.id);
                for (const Guid& id : plainest.traits->otherIds) {
                    inheritId(assets[at], id);
                }
            }
        }
    }
    return assets;
}

} // namespace weft::detail
