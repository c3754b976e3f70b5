#include "variant_families.hpp"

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

std::vector<Family> familiesAmong(std::vector<const AssetInfo*> namesakes, const PathTagger& tagger) {
    std::ranges::sort(namesakes, {},
                      [](const AssetInfo* file) { return std::tie(file->traits->variants, file->path); });
    if (haveDistinctVariants(namesakes)) {
        return {namesakes};
    }
    std::map<std::string, Family> byPlainPath;
    std::vector<Family> families;
    for (const AssetInfo* file : namesakes) {
        Family& family = byPlainPath[tagger.splitVariants(file->path).plainPath];
        if (!family.empty() && family.back()->traits->variants == file->traits->variants) {
            families.push_back({file});
        } else {
            family.push_back(file);
        }
    }
    for (auto& [path, family] : byPlainPath) {
        families.push_back(std::move(family));
    }
    return families;
}

std::vector<std::vector<Position>> familiesIn(const std::vector<AssetInfo>& assets, const PathTagger& tagger) {
    std::map<std::string, std::map<std::string, Family>, std::less<>> byNameAndType;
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
    std::vector<std::vector<Position>> families;
    for (const auto& [name, byType] : byNameAndType) {
        for (const auto& [type, namesakes] : byType) {
            for (const Family& family : familiesAmong(namesakes, tagger)) {
                if (family.size() > 1) {
                    std::ranges::transform(family, std::back_inserter(families.emplace_back()),
                                           [&](const AssetInfo* file) { return Position(file - assets.data()); });
                }
            }
        }
    }
    return families;
}

void shareIds(std::vector<AssetInfo>& assets, const PathTagger& tagger) {
    for (const std::vector<Position>& family : familiesIn(assets, tagger)) {
        const auto first = std::ranges::find_if(family, [&](Position at) { return static_cast<bool>(assets[at].id); });
        if (first == family.end()) {
            continue;
        }
        const AssetInfo& holder = assets[*first];
        for (const Position at : family) {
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
