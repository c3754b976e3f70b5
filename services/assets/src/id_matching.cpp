#include "id_matching.hpp"

#include "folded_text.hpp"
#include "parallel.hpp"
#include "variant_groups.hpp"

#include <weft/core/hash.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace weft::detail {
namespace {

/// The last `depth` names of a path, in lower case.
std::string pathTail(std::string_view path, int depth) {
    std::size_t start = path.size();
    for (; depth > 0 && start > 0; --depth) {
        start = start < 2 ? 0 : path.rfind('/', start - 2) + 1;
    }
    return depth > 0 ? '/' + foldCase(path) : foldCase(path.substr(start));
}

/// Whether a path is one of `places` or is below one. A place may end in a slash, and the empty one is the root.
bool liesInOneOf(const std::set<std::string_view>& places, std::string_view path) {
    for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
        if (places.contains(path.substr(0, slash)) || places.contains(path.substr(0, slash + 1))) {
            return true;
        }
    }
    return places.contains(path) || places.contains("");
}

/// Lines with one id and the same variant tags form one entry, known by its first line. An entry matches one file.
class IdMatcher {
public:
    IdMatcher(ScannedRoot& root, const PathTagger& tagger, ContentHashes& hashes, Workers& workers)
        : root_(root), lines_(root.record.lines), assets_(root.assets), tagger_(tagger), hashes_(hashes),
          workers_(workers), isAssetUnmatched_(assets_.size(), true), entryOf_(lines_.size()),
          hasSeveralLines_(lines_.size()) {
        match_.lineOf.assign(assets_.size(), kNoPosition);
        match_.statuses.assign(lines_.size(), LineStatus::Unmatched);
        findEntries();
    }

    IdMatch run(const std::vector<PinnedId>& pinned) {
        for (const PinnedId& pin : pinned) {
            acceptPin(pin);
        }
        matchByPath();
        const std::set<std::string_view> unreadable(root_.unreadable.begin(), root_.unreadable.end());
        for (const Position line : unmatchedLines()) {
            if (liesInOneOf(unreadable, lines_[line].path)) {
                setStatus(line, LineStatus::Unresolved);
            }
        }
        matchMoved();
        parallelFor(workers_, static_cast<Position>(assets_.size()), kGrain, [this](Position asset) {
            if (match_.lineOf[asset] != kNoPosition) {
                identify(assets_[asset], match_.lineOf[asset]);
            }
        });
        dropCollidingVariants();
        return std::move(match_);
    }

private:
    /// Makes the key by which lines and files are grouped, from a path and a content hash.
    using KeyOf = std::function<std::string(std::string_view, std::uint64_t)>;

    /// Fewer lines or assets than this are not worth a second thread.
    static constexpr std::size_t kGrain = 4096;

    void findEntries() {
        std::iota(entryOf_.begin(), entryOf_.end(), 0);
        for (Position line = 1; line < lines_.size(); ++line) {
            for (Position next = line; next > 0 && lines_[next - 1].id == lines_[line].id; --next) {
                if (variantsOf(next - 1) == variantsOf(line)) {
                    entryOf_[line] = entryOf_[next - 1];
                    hasSeveralLines_[entryOf_[line]] = true;
                    break;
                }
            }
        }
    }

    [[nodiscard]] std::vector<std::string> variantsOf(Position line) const {
        return tagger_.splitVariants(lines_[line].path).variants;
    }

    template <class Visit>
    void forEachLineOfEntry(Position line, const Visit& visit) const {
        const Position firstLine = entryOf_[line];
        visit(firstLine);
        for (Position at = firstLine + 1;
             hasSeveralLines_[firstLine] && at < lines_.size() && lines_[at].id == lines_[firstLine].id; ++at) {
            if (entryOf_[at] == firstLine) {
                visit(at);
            }
        }
    }

    void setStatus(Position line, LineStatus status) {
        forEachLineOfEntry(line, [&](Position each) { match_.statuses[each] = status; });
    }

    void accept(Position line, Position asset) {
        setStatus(line, LineStatus::Duplicate);
        match_.statuses[line] = LineStatus::Matched;
        match_.lineOf[asset] = line;
        isAssetUnmatched_[asset] = false;
    }

    [[nodiscard]] std::vector<Position> unmatchedLines() const {
        std::vector<Position> unmatched;
        for (Position line = 0; line < lines_.size(); ++line) {
            if (match_.statuses[line] == LineStatus::Unmatched) {
                unmatched.push_back(line);
            }
        }
        return unmatched;
    }

    void acceptPin(const PinnedId& pin) {
        Position chosen = kNoPosition;
        for (const Position line : unmatchedLines()) {
            if (lines_[line].id == pin.id &&
                (chosen == kNoPosition || variantsOf(line) == assets_[pin.asset].traits->variants)) {
                chosen = line;
            }
        }
        if (chosen == kNoPosition || !isAssetUnmatched_[pin.asset]) {
            throw Error(
                fmt::format("the id {} or the file {} is named twice", pin.id.dashed(), assets_[pin.asset].path));
        }
        accept(chosen, pin.asset);
    }

    /// For each line, the unmatched file at its path.
    [[nodiscard]] std::vector<Position> filesAtPaths() const {
        std::vector<std::uint64_t> hashes(lines_.size());
        parallelFor(workers_, static_cast<Position>(lines_.size()), kGrain,
                    [&](Position line) { hashes[line] = hashBytes(lines_[line].path); });
        PositionTable byPath(lines_.size());
        for (Position line = 0; line < lines_.size(); ++line) {
            if (match_.statuses[line] == LineStatus::Unmatched) {
                byPath.insert(hashes[line], line);
            }
        }
        std::vector<Position> files(lines_.size(), kNoPosition);
        parallelFor(workers_, static_cast<Position>(assets_.size()), kGrain, [&](Position at) {
            const AssetInfo& asset = assets_[at];
            byPath.forEach(hashBytes(asset.path), [&](Position line) {
                if (lines_[line].path == asset.path && isAssetUnmatched_[at] && !asset.traits->isAbsent) {
                    files[line] = at;
                }
            });
        });
        return files;
    }

    /// Only a merge leaves two lines for one id or one path, so only then does any file have to be read.
    void matchByPath() {
        const std::vector<Position> files = filesAtPaths();
        std::vector<Position> lineCounts(assets_.size());
        for (const Position asset : files) {
            if (asset != kNoPosition) {
                ++lineCounts[asset];
            }
        }
        std::set<Position> conflicting;
        for (Position line = 0; line < lines_.size(); ++line) {
            if (files[line] != kNoPosition && lineCounts[files[line]] == 1 && !hasSeveralLines_[entryOf_[line]]) {
                accept(line, files[line]);
            } else if (files[line] != kNoPosition) {
                conflicting.insert(files[line]);
            }
        }
        if (!conflicting.empty()) {
            const HashedAssets candidates = hashes_.of(assets_, {conflicting.begin(), conflicting.end()});
            matchByKey(candidates,
                       [](std::string_view path, std::uint64_t hash) { return fmt::format("{} {}", hash, path); });
            markAmbiguous(
                matchByKey(candidates, [](std::string_view path, std::uint64_t) { return std::string(path); }));
        }
    }

    void matchMoved() {
        std::vector<Position> unknown;
        const bool isAnyLost = !unmatchedLines().empty();
        for (Position asset = 0; isAnyLost && asset < assets_.size(); ++asset) {
            if (isAssetUnmatched_[asset] && takesId(assets_[asset])) {
                unknown.push_back(asset);
            }
        }
        if (unknown.empty()) {
            return;
        }
        const HashedAssets candidates = hashes_.of(assets_, unknown);
        // Among files of the same content, the one that has kept most of its path is the one that moved.
        for (const int depth : {4, 3, 2, 1}) {
            matchByKey(candidates, [depth](std::string_view path, std::uint64_t hash) {
                return fmt::format("{} {}", hash, pathTail(path, depth));
            });
        }
        markAmbiguous(
            matchByKey(candidates, [](std::string_view, std::uint64_t hash) { return std::to_string(hash); }));
        markAmbiguous(matchByKey(candidates, [](std::string_view path, std::uint64_t) { return pathTail(path, 1); }));
    }

    /// Matches each entry and file that are the only unmatched ones with their key. Gives the ambiguous groups.
    std::vector<Ambiguity> matchByKey(const HashedAssets& candidates, const KeyOf& keyOf) {
        std::map<std::string, Ambiguity> groups;
        for (const Position line : unmatchedLines()) {
            groups[keyOf(lines_[line].path, lines_[line].contentHash)].lines.push_back(line);
        }
        std::map<Position, std::set<const Ambiguity*>> groupsOfEntry;
        for (const auto& [asset, hash] : candidates) {
            const auto group =
                isAssetUnmatched_[asset] ? groups.find(keyOf(assets_[asset].path, hash.value_or(0))) : groups.end();
            if (group == groups.end()) {
                continue;
            }
            group->second.assets.push_back(asset);
            for (std::size_t at = 0; group->second.assets.size() == 1 && at < group->second.lines.size(); ++at) {
                groupsOfEntry[entryOf_[group->second.lines[at]]].insert(&group->second);
            }
        }
        std::vector<Ambiguity> left;
        for (const auto& [key, group] : groups) {
            const Position firstLine = entryOf_[group.lines.front()];
            const bool isOneEntry =
                std::ranges::all_of(group.lines, [&](Position line) { return entryOf_[line] == firstLine; });
            if (group.assets.size() == 1 && isOneEntry && groupsOfEntry[firstLine].size() == 1) {
                accept(group.lines.front(), group.assets.front());
            } else if (!group.assets.empty()) {
                left.push_back(group);
            }
        }
        return left;
    }

    /// Groups that share an entry become one ambiguity, so that a message lists all of that entry's candidates.
    void markAmbiguous(const std::vector<Ambiguity>& groups) {
        std::map<Position, std::size_t> ambiguityOfEntry;
        for (const Ambiguity& group : groups) {
            const auto shared = std::ranges::find_if(
                group.lines, [&](Position line) { return ambiguityOfEntry.contains(entryOf_[line]); });
            const std::size_t number =
                shared != group.lines.end() ? ambiguityOfEntry[entryOf_[*shared]] : match_.ambiguities.size();
            match_.ambiguities.resize(std::max(match_.ambiguities.size(), number + 1));
            for (const Position line : group.lines) {
                if (ambiguityOfEntry.try_emplace(entryOf_[line], number).second) {
                    match_.ambiguities[number].lines.push_back(line);
                    setStatus(line, LineStatus::Unresolved);
                }
            }
            for (const Position asset : group.assets) {
                match_.ambiguities[number].assets.push_back(asset);
                match_.ambiguousAssets.insert(asset);
                isAssetUnmatched_[asset] = false;
            }
        }
    }

    /// A pack's record was written under its maker's settings, so it holds for every file that it lists.
    [[nodiscard]] bool takesId(const AssetInfo& asset) const {
        return asset.traits->wantsId || (root_.files->isPack() && !asset.id && !asset.traits->isAbsent);
    }

    void identify(AssetInfo& asset, Position line) const {
        if (takesId(asset)) {
            asset.id = lines_[line].id;
        }
        std::vector<std::string> names;
        forEachLineOfEntry(line, [&](Position each) {
            std::ranges::copy(lines_[each].oldNames, std::back_inserter(names));
            if (lines_[each].path != asset.path) {
                names.push_back(tagger_.splitVariants(lines_[each].path).name());
            }
        });
        std::erase_if(names, [&asset](const std::string& name) { return sameName(name, asset.name); });
        if (!names.empty()) {
            std::ranges::sort(names);
            names.erase(std::ranges::unique(names).begin(), names.end());
            editTraits(asset, [&names](AssetTraits& traits) { traits.oldNames = std::move(names); });
        }
    }

    /// A variant that has become an asset of its own gives up the id that it shared.
    void dropCollidingVariants() {
        std::map<Guid, std::vector<Position>> assetsById;
        for (Position asset = 0; !tagger_.variants().empty() && asset < assets_.size(); ++asset) {
            const Position line = match_.lineOf[asset];
            if (line != kNoPosition && ((line > 0 && lines_[line - 1].id == lines_[line].id) ||
                                        (line + 1 < lines_.size() && lines_[line + 1].id == lines_[line].id))) {
                assetsById[lines_[line].id].push_back(asset);
            }
        }
        for (const auto& sharing : assetsById) {
            for (const Position asset : sharing.second) {
                const auto collides = [&](Position other) {
                    return other != asset && match_.lineOf[other] != kNoPosition &&
                           assets_[other].traits->variants == assets_[asset].traits->variants;
                };
                if (variantsOf(match_.lineOf[asset]) != assets_[asset].traits->variants &&
                    std::ranges::any_of(sharing.second, collides)) {
                    match_.statuses[std::exchange(match_.lineOf[asset], kNoPosition)] = LineStatus::Unmatched;
                    assets_[asset].id = takesId(assets_[asset]) ? Guid() : assets_[asset].id;
                }
            }
        }
    }

    const ScannedRoot& root_;
    const std::vector<RecordLine>& lines_;
    std::vector<AssetInfo>& assets_;
    const PathTagger& tagger_;
    ContentHashes& hashes_;
    Workers& workers_;
    std::vector<bool> isAssetUnmatched_;
    std::vector<Position> entryOf_;
    /// By the first line of an entry.
    std::vector<bool> hasSeveralLines_;
    /// The result so far. Each line starts as `Unmatched`.
    IdMatch match_;
};

} // namespace

IdMatch matchIds(ScannedRoot& root, const PathTagger& tagger, ContentHashes& hashes, Workers& workers,
                 const std::vector<PinnedId>& pinned) {
    std::vector<RecordLine>& lines = root.record.lines;
    if (!std::ranges::is_sorted(lines, {}, &RecordLine::id)) {
        std::ranges::sort(lines, {}, [](const RecordLine& line) { return std::tie(line.id, line.number, line.path); });
    }
    IdMatch match = lines.empty() ? IdMatch{.lineOf = std::vector(root.assets.size(), kNoPosition)}
                                  : IdMatcher(root, tagger, hashes, workers).run(pinned);
    shareIds(root.assets, tagger);
    return match;
}

} // namespace weft::detail
