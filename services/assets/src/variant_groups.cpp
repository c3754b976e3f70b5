#include "variant_groups.hpp"

#include "asset_traits.hpp"
#include "folded_text.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace weft::detail {

bool haveDistinctVariants(const std::vector<const AssetInfo*>& files) {
    std::set<std::vector<std::string>> seen;
    return std::ranges::all_of(files,
                               [&](const AssetInfo* file) { return seen.insert(file->traits->variants).second; });
}

std::vector<VariantGroup> variantGroupsAmong(std::vector<const AssetInfo*> sameNamed, const PathTagger& tagger) {
    std::ranges::sort(sameNamed, {},
                      [](const AssetInfo* file) { return std::tie(file->traits->variants, file->path); });
    if (haveDistinctVariants(sameNamed)) {
        return {sameNamed};
    }
    std::map<std::string, VariantGroup> byPlainPath;
    std::vector<VariantGroup> groups;
    for (const AssetInfo* file : sameNamed) {
        VariantGroup& group = byPlainPath[tagger.splitVariants(file->path).plainPath];
        if (!group.empty() && group.back()->traits->variants == file->traits->variants) {
            groups.push_back({file});
        } else {
            group.push_back(file);
        }
    }
    for (auto& [path, group] : byPlainPath) {
        groups.push_back(std::move(group));
    }
    return groups;
}

std::vector<std::vector<Position>> variantGroupsIn(const std::vector<AssetInfo>& assets, const PathTagger& tagger) {
    std::map<std::string, std::map<std::string, VariantGroup>, std::less<>> byNameAndType;
    for (std::size_t at = 0; !tagger.variants().empty() && at < assets.size(); ++at) {
        if (!assets[at].traits->variants.empty()) {
            byNameAndType.try_emplace(foldCase(assets[at].name));
        }
    }
    for (std::size_t at = 0; !byNameAndType.empty() && at < assets.size(); ++at) {
        if (const auto named = byNameAndType.find(FoldedText(assets[at].name).view()); named != byNameAndType.end()) {
            named->second[assets[at].traits->type].push_back(&assets[at]);
        }
    }
    std::vector<std::vector<Position>> groups;
    for (const auto& [name, byType] : byNameAndType) {
        for (const auto& [type, sameNamed] : byType) {
            for (const VariantGroup& group : variantGroupsAmong(sameNamed, tagger)) {
                if (group.size() > 1) {
                    std::ranges::transform(group, std::back_inserter(groups.emplace_back()),
                                           [&](const AssetInfo* file) { return Position(file - assets.data()); });
                }
            }
        }
    }
    return groups;
}

void shareIds(std::vector<AssetInfo>& assets, const PathTagger& tagger) {
    for (const std::vector<Position>& group : variantGroupsIn(assets, tagger)) {
        const auto first = std::ranges::find_if(group, [&](Position at) { return static_cast<bool>(assets[at].id); });
        if (first == group.end()) {
            continue;
        }
        const AssetInfo& holder = assets[*first];
        for (const Position at : group) {
            // A file that had an id before its tag became a variant gives it up, if its path shows where it belongs.
            AssetInfo& file = assets[at];
            if (file.traits->wantsId && file.id != holder.id &&
                (!file.id ||
                 tagger.splitVariants(file.path).plainPath == tagger.splitVariants(holder.path).plainPath)) {
                file.id = holder.id;
            }
        }
    }
}

} // namespace weft::detail
