// The members of AssetWeb that turn a URN into assets, and the messages for when it gives none or too many.
#include "unsupported_formats.hpp"
#include "variant_groups.hpp"
#include "web_faults.hpp"
#include "web_state.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace weft {
namespace detail {
namespace {

std::string pathsOf(const Matches& assets) {
    std::vector<std::string_view> paths;
    std::ranges::transform(assets, std::back_inserter(paths), &AssetInfo::path);
    return listPaths(std::move(paths));
}

std::string suggestUrn(const AssetIndex& index, const Urn& urn) {
    std::vector<std::string> fixes;
    std::set<std::string> siblings;
    for (std::size_t wrong = urn.specifiers.size(); wrong-- > 0;) {
        Urn others = urn;
        others.specifiers.erase(others.specifiers.begin() + static_cast<std::ptrdiff_t>(wrong));
        std::vector<std::string> words;
        std::set<const AssetTraits*> seen;
        for (const AssetInfo* asset : index.match(others)) {
            words.push_back(asset->name);
            if (seen.insert(asset->traits.get()).second) {
                words.insert(words.end(), asset->tags.begin(), asset->tags.end());
            }
            // More than a hint would list are of no use.
            if (wrong + 1 == urn.specifiers.size() && siblings.size() < 100) {
                siblings.insert(asset->name);
            }
        }
        for (const std::string& word : nearestNames(urn.specifiers[wrong], words)) {
            Urn fix = urn;
            fix.specifiers[wrong] = word;
            fixes.push_back(fix.text());
        }
    }
    if (fixes.empty()) {
        // The name may be right and the type wrong, or the name may have been written with its extension.
        const std::string stem = stemOf(urn.specifiers.back());
        for (const AssetInfo* asset : index.match(Urn{{stem}})) {
            if (fixes.size() < 3 && sameName(asset->name, stem)) {
                addOnce(fixes, asset->urn());
            }
        }
    }
    return fixes.empty() ? suggest(urn.specifiers.back(), {siblings.begin(), siblings.end()}) : didYouMean(fixes);
}

/// One URN, looked up in one web.
class Search {
public:
    /// Where one asset is needed, a variant that the URN asks for and the asset lacks gives way to the next best.
    Search(const WebState& web, std::string_view text, const std::vector<std::string>& tags, bool needsOne)
        : web_(web), text_(text), urn_(Urn::parse(text)), tags_(tags) {
        const bool hasMatch = urn_ && lookUp(*urn_, needsOne);
        if (!urn_ || !needsOne) {
            return;
        }
        if (hasMatch) {
            preferNamed();
            return;
        }
        Urn plain = *urn_;
        std::erase_if(plain.specifiers, [this](const std::string& word) { return isVariant(word); });
        lacksVariant_ =
            !plain.specifiers.empty() && plain.specifiers.size() < urn_->specifiers.size() && lookUp(plain, true);
        if (lacksVariant_ && bestOf(matches_) == nullptr) {
            matches_.clear();
        }
    }

    [[nodiscard]] const Matches& matches() const { return matches_; }

    [[nodiscard]] const AssetInfo* only() const {
        if (matches_.size() == 1) {
            return matches_.front();
        }
        return isOneAsset() ? bestOf(matches_) : nullptr;
    }

    /// The file whose variant tags are all wanted, and which has the most wanted of them; null if there is none.
    [[nodiscard]] const AssetInfo* bestOf(const VariantGroup& group) const {
        std::vector<std::string> wanted;
        for (const std::string& word : urn_->specifiers) {
            if (isVariant(word)) {
                addOnce(wanted, foldCase(word));
            }
        }
        std::ranges::for_each(web_.preferred, [&wanted](const std::string& tag) { addOnce(wanted, tag); });
        const AssetInfo* best = nullptr;
        std::string bestRank;
        for (const AssetInfo* file : group) {
            std::string rank;
            for (const std::string& tag : wanted) {
                rank += std::ranges::count(file->variants(), tag) > 0 ? '1' : '0';
            }
            if (std::ranges::count(rank, '1') == std::ssize(file->variants()) && (best == nullptr || rank > bestRank)) {
                best = file;
                bestRank = rank;
            }
        }
        return best;
    }

    [[nodiscard]] std::optional<std::string> replacement() const {
        if (!isByOldName_ || !isOneAsset()) {
            return std::nullopt;
        }
        const AssetInfo& asset = *matches_.front();
        Urn byName = *urn_;
        Urn byId{{"llid", asset.id.dashed()}};
        for (std::string& word : byName.specifiers) {
            if (isVariant(word)) {
                byId.specifiers.push_back(word);
            } else if (std::ranges::count(asset.tags, foldCase(word)) == 0 &&
                       std::ranges::any_of(asset.traits->oldNames, [&](auto& old) { return sameName(old, word); })) {
                word = asset.name;
            }
        }
        // The new name may be another asset's too.
        return (Search(web_, byName.text(), tags_, true).isOneAsset() || !asset.id ? byName : byId).text();
    }

    /// Reports a faulty URN, no match, or a match that is second best.
    void report(const Location& where, Diagnostics& diagnostics) const {
        if (!urn_) {
            diagnostics.error(where, fmt::format("\"{}\" is not a URN", text_), "one looks like urn:image:hero");
        } else if (matches_.empty()) {
            reportNoMatch(where, diagnostics);
        } else if (isByOldName_) {
            const std::optional<std::string> better = replacement();
            diagnostics.warning(where, fmt::format("{} uses an old name of {}", text_, pathsOf(matches_)),
                                better ? fmt::format("write {}, or run `weft check --fix`", *better) : "");
        } else if (const AssetInfo* asset = lacksVariant_ ? only() : nullptr) {
            diagnostics.note(where, fmt::format("there is no such variant as {}, so {} is used", text_, asset->path));
        } else if (shadowed_ != nullptr) {
            diagnostics.note({shadowed_->file()}, fmt::format("{} has this name too, and is used", pathsOf(matches_)),
                             fmt::format("to use this one, remove that, or write {}:{}", shadowed_->urn(),
                                         foldCase(extensionOf(shadowed_->path))));
        }
    }

    [[nodiscard]] std::string hintForSeveral() const {
        if (isOneAsset()) {
            return "they are variants with no plain file, so name one in the URN or in [AssetWeb] Variants";
        }
        const AssetInfo& first = *matches_.front();
        if (!std::ranges::all_of(matches_,
                                 [&first](const AssetInfo* asset) { return haveSameNameAndType(*asset, first); })) {
            return "add a specifier that tells them apart, as in " + first.urn();
        }
        const std::string byId = first.id
                                     ? fmt::format("use an id, as in urn:llid:{} for {}", first.id.dashed(), first.path)
                                     : "use the ids that `weft assets scan` gives";
        const char* setting = web_.taggers.path().hasFolderTags() ? "" : "set [PathTagger] FolderTags = true and ";
        return fmt::format("{}add a folder's name to the URN, or {}", setting, byId);
    }

private:
    [[nodiscard]] bool isVariant(const std::string& word) const {
        return web_.taggers.path().isVariant(foldCase(word));
    }

    /// Keeps only the files of the lowest `formatRank`, so that a map wins over its export.
    void keepPreferredFormat() {
        const auto rankOf = [](const AssetInfo* asset) { return asset->traits->formatRank; };
        const auto hasSameNameAndType = [this](const AssetInfo* asset) {
            return haveSameNameAndType(*asset, *matches_.front());
        };
        if (std::ranges::all_of(matches_, hasSameNameAndType)) {
            const int first = rankOf(std::ranges::min(matches_, {}, rankOf));
            const auto isLater = [&](const AssetInfo* asset) { return rankOf(asset) != first; };
            // Nothing is lost by the choice of a Groot project over a tree of the same name, which it includes.
            if (const auto later = std::ranges::find_if(matches_, isLater); later != matches_.end() && first == 0) {
                shadowed_ = *later;
            }
            std::erase_if(matches_, isLater);
        }
    }

    bool lookUp(const Urn& urn, bool needsOne) {
        for (const bool withOldNames : {false, true}) {
            matches_ = web_.index.match(urn, withOldNames);
            std::erase_if(matches_, [this](const AssetInfo* asset) { return !asset->traits->hasExplicitTag(tags_); });
            if (!matches_.empty()) {
                isByOldName_ = withOldNames;
                if (needsOne) {
                    keepPreferredFormat();
                }
                return true;
            }
        }
        return false;
    }

    /// A file may be called as one of its tags is, so that `urn:image:png` matches `png.png` and every other PNG.
    void preferNamed() {
        const auto last = std::find_if_not(urn_->specifiers.rbegin(), urn_->specifiers.rend(),
                                           [this](const std::string& word) { return isVariant(word); });
        const auto isNamed = [&last](const AssetInfo* asset) {
            return sameName(asset->name, *last) && std::ranges::count(asset->tags, foldCase(*last)) > 0;
        };
        if (last != urn_->specifiers.rend() && !isOneAsset() && std::ranges::any_of(matches_, isNamed)) {
            std::erase_if(matches_, std::not_fn(isNamed));
        }
    }

    [[nodiscard]] bool isOneAsset() const {
        const auto isSameAsset = [this](const AssetInfo* asset) {
            const AssetInfo& first = *matches_.front();
            return haveSameNameAndType(*asset, first) || (asset->id && asset->id == first.id);
        };
        return !matches_.empty() && std::ranges::all_of(matches_, isSameAsset) && haveDistinctVariants(matches_);
    }

    /// A file that the URN would match, if it were exported to a kind that Weft reads; null if there is none.
    [[nodiscard]] const AssetInfo* unsupportedMatch() const {
        for (const std::string& name : urn_->specifiers) {
            for (const AssetInfo* asset :
                 web_.index.withName(unsupportedFormatOfPath(name) != nullptr ? stemOf(name) : name)) {
                const UnsupportedFormat* kind = unsupportedFormatOfPath(asset->path);
                const auto mayHave = [&](const std::string& tag) {
                    return tag == name || kind->hasTagWhenExported(tag) || sameName(tag, extensionOf(asset->path)) ||
                           std::ranges::count(asset->tags, foldCase(tag)) > 0;
                };
                if (kind != nullptr && std::ranges::all_of(urn_->specifiers, mayHave)) {
                    return asset;
                }
            }
        }
        return nullptr;
    }

    void reportNoMatch(const Location& where, Diagnostics& diagnostics) const {
        if (const AssetInfo* unsupported = unsupportedMatch()) {
            diagnostics.report(unsupportedFormatOfPath(unsupported->path)
                                   ->fault(where, fmt::format("{} means {}, but that", text_, unsupported->path)));
        } else if (const Matches others = web_.index.match(*urn_); !others.empty()) {
            diagnostics.error(where, fmt::format("{} matches {}, but an asset tagged {} is needed here", text_,
                                                 pathsOf(others), join(tags_, " or ")));
        } else {
            diagnostics.reportWithHint({Severity::Error, where, fmt::format("no asset matches {}", text_)}, [this] {
                const std::optional<std::string> hint = hintForId();
                return hint ? *hint : suggestUrn(web_.index, *urn_);
            });
        }
    }

    [[nodiscard]] std::optional<std::string> hintForId() const {
        const auto mark = std::ranges::find_if(urn_->specifiers, [](auto& word) { return sameName(word, "llid"); });
        if (mark == urn_->specifiers.end()) {
            return std::nullopt;
        }
        const std::optional<Guid> id = idAt(*urn_, static_cast<std::size_t>(mark - urn_->specifiers.begin()));
        if (!id) {
            return "llid must be followed by an id of 32 hex digits";
        }
        if (const Matches holders = web_.index.match(Urn{{"llid", id->hex()}}); !holders.empty()) {
            return "that is the id of " + pathsOf(holders);
        }
        for (const auto& [ambiguousId, error] : web_.ambiguities) {
            if (ambiguousId == *id) {
                return error.message + "; " + error.hint;
            }
        }
        return "no file has that id: its asset may have been deleted, or its root left out";
    }

    const WebState& web_;
    std::string_view text_;
    std::optional<Urn> urn_;
    const std::vector<std::string>& tags_;
    Matches matches_;
    const AssetInfo* shadowed_ = nullptr;
    bool isByOldName_ = false;
    bool lacksVariant_ = false;
};

} // namespace
} // namespace detail

std::vector<const AssetInfo*> AssetWeb::resolve(const Urn& urn) const {
    return state_->index.match(urn);
}

std::vector<const AssetInfo*> AssetWeb::resolveSome(std::string_view urn, const Location& where,
                                                    Diagnostics& diagnostics,
                                                    const std::vector<std::string>& tags) const {
    const detail::Search search(*state_, urn, tags, false);
    search.report(where, diagnostics);
    return search.matches();
}

const AssetInfo* AssetWeb::resolveOne(std::string_view urn, const Location& where, Diagnostics& diagnostics,
                                      const std::vector<std::string>& tags) const {
    if (const AssetInfo* sole = state_->index.soleMatch(urn, tags)) {
        return sole;
    }
    const detail::Search search(*state_, urn, tags, true);
    const AssetInfo* asset = search.only();
    if (const detail::Matches& matches = search.matches(); asset == nullptr && !matches.empty()) {
        diagnostics.error(where, fmt::format("{} matches {} assets: {}", urn, matches.size(), detail::pathsOf(matches)),
                          search.hintForSeveral());
    } else {
        search.report(where, diagnostics);
    }
    return asset;
}

const AssetInfo* AssetWeb::find(std::string_view urn, const std::vector<std::string>& tags) const {
    const AssetInfo* sole = state_->index.soleMatch(urn, tags);
    return sole != nullptr ? sole : detail::Search(*state_, urn, tags, true).only();
}

std::vector<const AssetInfo*> AssetWeb::resolveEach(std::string_view urn, const Location& where,
                                                    Diagnostics& diagnostics) const {
    const std::vector<std::string> anyTag;
    const detail::Search search(*state_, urn, anyTag, false);
    search.report(where, diagnostics);
    const detail::Matches& matches = search.matches();
    detail::Matches chosen;
    for (auto first = matches.begin(); first != matches.end();) {
        const auto last = std::find_if_not(
            first, matches.end(), [&](const AssetInfo* asset) { return detail::haveSameNameAndType(*asset, **first); });
        for (const detail::VariantGroup& group : detail::variantGroupsAmong({first, last}, state_->taggers.path())) {
            if (const AssetInfo* best = search.bestOf(group)) {
                chosen.push_back(best);
            }
        }
        first = last;
    }
    return chosen;
}

std::optional<std::string> AssetWeb::replacementFor(std::string_view urn, const std::vector<std::string>& tags) const {
    return detail::Search(*state_, urn, tags, true).replacement();
}

} // namespace weft
