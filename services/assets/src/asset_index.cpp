#include "asset_index.hpp"

#include "asset_traits.hpp"
#include "folded_text.hpp"
#include "parallel.hpp"
#include "position_table.hpp"

#include <weft/core/hash.hpp>

#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

/// Gamebryo's ids are mostly zeros, so an id's own bits would make a poor hash.
std::uint64_t hashOfId(const Guid& id) {
    return hashBytes({reinterpret_cast<const char*>(&id), sizeof id});
}

/// Whether a byte may be part of what `trim` removes.
bool mayBeSpace(char letter) {
    return static_cast<unsigned char>(letter) <= ' ' || letter == '\xC2' || letter == '\xA0';
}

constexpr std::size_t kKeyBytes = 16;
/// Fewer keys than this are not worth a second thread.
constexpr std::size_t kKeysPerTask = 8192;

struct NameKey {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    Position position = 0;

    void fill(std::string_view name, std::size_t offset) {
        const FoldedText folded(name);
        const std::string_view rest = folded.view().substr(std::min(offset, folded.view().size()));
        std::array<std::uint64_t, 2> words{};
        rest.copy(reinterpret_cast<char*>(words.data()), kKeyBytes);
        high = boost::endian::big_to_native(words[0]);
        low = boost::endian::big_to_native(words[1]);
    }
    friend bool operator<(const NameKey& a, const NameKey& b) {
        return a.high != b.high ? a.high < b.high : a.low < b.low;
    }
};

void sortKeys(std::span<NameKey> keys, Workers& workers) {
    if (keys.size() <= kKeysPerTask) {
        std::ranges::sort(keys, std::less());
        return;
    }
    const auto middle = keys.begin() + std::ssize(keys) / 2;
    std::nth_element(keys.begin(), middle, keys.end());
    parallelInvoke(workers, [&] { std::sort(keys.begin(), middle); }, [&] { std::sort(middle, keys.end()); });
}

void orderKeys(std::span<NameKey> keys, std::size_t offset, const std::vector<AssetInfo>& assets, Workers& workers) {
    parallelFor(workers, keys.size(), kKeysPerTask,
                [&](std::size_t at) { keys[at].fill(assets[keys[at].position].name, offset); });
    sortKeys(keys, workers);
    for (auto first = keys.begin(); first != keys.end();) {
        const auto last = std::find_if(first + 1, keys.end(), [&](const NameKey& key) { return *first < key; });
        if (last - first > 1 && (first->low & 0xFFU) != 0) {
            orderKeys({first, last}, offset + kKeyBytes, assets, workers);
        } else if (last - first > 1) {
            std::ranges::sort(first, last, {}, [&assets](const NameKey& key) {
                const AssetInfo& asset = assets[key.position];
                return std::tie(asset.traits->type, asset.traits->variants, asset.path, asset.root());
            });
        }
        first = last;
    }
}

/// Sorts by name in lower case, then type, variants, path and root. Comparing assets would miss the cache twice a
/// comparison. So small keys are sorted, each with sixteen bytes of a name; keys that tie take the next sixteen; and
/// each asset then moves once.
void sortByName(std::vector<AssetInfo>& assets, Workers& workers) {
    std::vector<NameKey> keys(assets.size());
    for (Position at = 0; at < keys.size(); ++at) {
        keys[at].position = at;
    }
    orderKeys(keys, 0, assets, workers);
    std::vector<Position> sources(keys.size());
    std::ranges::transform(keys, sources.begin(), &NameKey::position);
    keys = std::vector<NameKey>();
    // In place, along each cycle of the permutation, so that there is never a second list of assets.
    for (Position start = 0; start < sources.size(); ++start) {
        if (sources[start] == start) {
            continue;
        }
        AssetInfo first = std::move(assets[start]);
        Position hole = start;
        for (; sources[hole] != start; hole = std::exchange(sources[hole], hole)) {
            assets[hole] = std::move(assets[sources[hole]]);
        }
        assets[hole] = std::move(first);
        sources[hole] = hole;
    }
}

} // namespace

/// The assets that one specifier matches.
struct AssetIndex::Term {
    /// The range of the assets that have the specifier as their name.
    Position first = 0;
    Position last = 0;
    /// The assets that have it as a tag or an alias.
    const Lists::value_type* word = nullptr;
    /// The assets that have it as an id or an old name.
    std::vector<Position> others;

    [[nodiscard]] std::size_t size() const {
        return last - first + (word != nullptr ? word->second.size() : 0) + others.size();
    }
};

std::optional<Guid> idAt(const Urn& urn, std::size_t at) {
    const bool isMarked = at + 1 < urn.specifiers.size() && urn.specifiers[at].size() == 4 &&
                          FoldedText(urn.specifiers[at]).view() == "llid";
    return isMarked ? Guid::parse(urn.specifiers[at + 1]) : std::nullopt;
}

AssetIndex::AssetIndex(std::vector<AssetInfo> assets, Workers& workers) : assets_(std::move(assets)) {
    sortByName(assets_, workers);
    parallelInvoke(workers, [this] { indexNames(); }, [this] { indexTraits(); });
}

void AssetIndex::indexNames() {
    // Hashing comes first, so that the table's cache misses overlap.
    std::vector<std::uint64_t> hashes(assets_.size());
    repeatsName_.resize(assets_.size() + 1);
    for (Position at = 0; at < assets_.size(); ++at) {
        hashes[at] = hashBytes(FoldedText(assets_[at].name).view());
        repeatsName_[at] = at > 0 && hashes[at] == hashes[at - 1] && sameName(assets_[at].name, assets_[at - 1].name);
    }
    byName_ = PositionTable(assets_.size());
    for (Position at = 0; at < assets_.size(); ++at) {
        if (!repeatsName_[at]) {
            byName_.insert(hashes[at], at);
        }
    }
}

void AssetIndex::indexTraits() {
    std::unordered_map<const AssetTraits*, std::vector<std::vector<Position>*>> listsOf;
    std::vector<std::pair<std::uint64_t, Position>> ids;
    for (Position at = 0; at < assets_.size(); ++at) {
        const AssetTraits& traits = *assets_[at].traits;
        const auto [entry, isNew] = listsOf.try_emplace(&traits);
        std::vector<std::vector<Position>*>& lists = entry->second;
        if (isNew) {
            std::ranges::for_each(traits.tags, [&](const std::string& tag) { addOnce(lists, &byWord_[tag]); });
            std::ranges::for_each(traits.otherNames, [&](auto& name) { addOnce(lists, &byWord_[foldCase(name)]); });
            std::ranges::for_each(traits.oldNames, [&](auto& name) { addOnce(lists, &byOldName_[foldCase(name)]); });
        }
        for (std::vector<Position>* list : lists) {
            list->push_back(at);
        }
        if (assets_[at].id) {
            ids.emplace_back(hashOfId(assets_[at].id), at);
        }
        for (const Guid& id : traits.otherIds) {
            ids.emplace_back(hashOfId(id), at);
        }
    }
    byId_ = PositionTable(ids.size());
    for (const auto& [hash, at] : ids) {
        byId_.insert(hash, at);
    }
}

std::pair<Position, Position> AssetIndex::named(std::string_view word) const {
    Position first = 0;
    Position last = 0;
    byName_.forEach(hashBytes(word), [&](Position at) {
        if (assets_[at].name == word || FoldedText(assets_[at].name).view() == word) {
            first = at;
            for (last = at + 1; repeatsName_[last];) {
                ++last;
            }
        }
    });
    return {first, last};
}

Matches AssetIndex::withName(std::string_view name) const {
    Matches matches;
    for (auto [at, last] = named(foldCase(name)); at < last; ++at) {
        matches.push_back(&assets_[at]);
    }
    return matches;
}

const AssetInfo* AssetIndex::soleMatch(std::string_view urn, const std::vector<std::string>& tags) const {
    const FoldedText folded(urn);
    std::string_view rest = folded.view();
    if (!rest.starts_with("urn:") || rest.find('%') != std::string_view::npos) {
        return nullptr;
    }
    std::array<std::string_view, 4> words;
    std::size_t count = 0;
    for (rest.remove_prefix(3); !rest.empty(); ++count) {
        const std::string_view word = rest.substr(1, rest.find(':', 1) - 1);
        if (count == words.size() || word.empty() || word == "llid" || mayBeSpace(word.front()) ||
            mayBeSpace(word.back())) {
            return nullptr;
        }
        words.at(count) = word;
        rest.remove_prefix(word.size() + 1);
    }
    const std::string_view name = words.at(count - 1);
    const auto [first, last] = named(name);
    const AssetInfo* sole = nullptr;
    for (const AssetInfo& asset : std::span(assets_).subspan(first, last - first)) {
        const auto fitsWord = [&](std::string_view word) {
            return std::ranges::find(asset.tags, word) != asset.tags.end() || word == name;
        };
        const bool isMatch =
            std::ranges::all_of(std::span(words).first(count - 1), fitsWord) && asset.traits->hasExplicitTag(tags);
        if (!asset.traits->otherNames.empty() || (isMatch && sole != nullptr)) {
            return nullptr;
        }
        sole = isMatch ? &asset : sole;
    }
    return byWord_.contains(name) ? nullptr : sole;
}

AssetIndex::Term AssetIndex::termFor(const std::string& specifier, bool withOldNames) const {
    Term term;
    const FoldedText folded(specifier);
    const std::string_view word = folded.view();
    std::tie(term.first, term.last) = named(word);
    if (const auto found = byWord_.find(word); found != byWord_.end()) {
        term.word = &*found;
    }
    if (const auto found = withOldNames ? byOldName_.find(word) : byOldName_.end(); found != byOldName_.end()) {
        term.others = found->second;
    }
    return term;
}

AssetIndex::Term AssetIndex::termFor(const Guid& id) const {
    Term term;
    byId_.forEach(hashOfId(id), [&](Position at) {
        if (assets_[at].id == id || std::ranges::count(assets_[at].traits->otherIds, id) > 0) {
            term.others.push_back(at);
        }
    });
    return term;
}

bool AssetIndex::fits(const Term& term, Position at) const {
    if ((at >= term.first && at < term.last) || std::ranges::binary_search(term.others, at)) {
        return true;
    }
    // A tag's list may be a million long, and the asset's own tags are in the cache.
    const AssetInfo& asset = assets_[at];
    return term.word != nullptr &&
           (std::ranges::find(asset.tags, term.word->first) != asset.tags.end() ||
            (!asset.traits->otherNames.empty() && std::ranges::binary_search(term.word->second, at)));
}

bool AssetIndex::names(const Term& term, Position at) const {
    const auto isTheWord = [&term](const std::string& name) { return sameName(name, term.word->first); };
    return (at >= term.first && at < term.last) || std::ranges::binary_search(term.others, at) ||
           (term.word != nullptr && std::ranges::any_of(assets_[at].traits->otherNames, isTheWord));
}

Matches AssetIndex::match(const Urn& urn, bool withOldNames) const {
    std::vector<Term> terms;
    terms.reserve(urn.specifiers.size());
    for (std::size_t at = 0; at < urn.specifiers.size(); ++at) {
        const std::optional<Guid> id = idAt(urn, at);
        terms.push_back(id ? termFor(*id) : termFor(urn.specifiers[at], withOldNames));
        at += id ? 1 : 0;
    }
    if (terms.empty()) {
        terms.push_back({.last = static_cast<Position>(assets_.size())});
    }
    // One mention is enough for a tag, so `urn:image:image` asks for that tag and for that name.
    std::vector<std::string_view> repeatedTags;
    for (const Term& term : terms) {
        if (term.word != nullptr && &*std::ranges::find(terms, term.word, &Term::word) != &term) {
            repeatedTags.emplace_back(term.word->first);
        }
    }
    const auto fitsRepeats = [&](Position at) {
        const auto isItsTag = [&](std::string_view tag) { return std::ranges::count(assets_[at].tags, tag) > 0; };
        const auto isItsName = [&](const Term& term) {
            return names(term, at) && (term.word == nullptr || !isItsTag(term.word->first) ||
                                       std::ranges::count(repeatedTags, term.word->first) > 0);
        };
        return std::ranges::all_of(repeatedTags, isItsTag) && std::ranges::any_of(terms, isItsName);
    };
    Matches matches;
    const auto consider = [&](Position at) {
        if (std::ranges::all_of(terms, [&](const Term& term) { return fits(term, at); }) &&
            (repeatedTags.empty() || fitsRepeats(at))) {
            matches.push_back(&assets_[at]);
        }
    };
    const Term& rarest = *std::ranges::min_element(terms, {}, &Term::size);
    for (Position at = rarest.first; at < rarest.last; ++at) {
        consider(at);
    }
    if (rarest.word != nullptr) {
        std::ranges::for_each(rarest.word->second, consider);
    }
    std::ranges::for_each(rarest.others, consider);
    if (!std::ranges::is_sorted(matches)) {
        std::ranges::sort(matches);
    }
    matches.erase(std::ranges::unique(matches).begin(), matches.end());
    return matches;
}

} // namespace weft::detail
