#include "id_matching.hpp"

#include "folded_text.hpp"
#include "variant_families.hpp"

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

/// The lines with one id and the same variant tags make one claim, which one file can meet. The first stands for it.
class IdMatcher {
public:
    IdMatcher(ScannedRoot& root, const PathTagger& tagger, ContentHashes& hashes, Workers& workers)
        : root_(root), lines_(root.record.lines), assets_(root.assets), tagger_(tagger), hashes_(hashes),
          workers_(workers), isAssetOpen_(assets_.size(), true), claimOf_(lines_.size()),
          hasSeveralLines_(lines_.size()) {
        match_.lineOf.assign(assets_.size(), kNowhere);
        match_.fates.assign(lines_.size(), LineFate::Gone);
        findClaims();
    }

    IdMatch run(const std::vector<PinnedId>& pinned) {
        for (const PinnedId& pin : pinned) {
            acceptPin(pin);
        }
        matchByPath();
        const std::set<std::string_view> obscured(root_.obscured.begin(), root_.obscured.end());
        for (const Position line : openLines()) {
            if (liesInOneOf(obscured, lines_[line].path)) {
                close(line, LineFate::Undecided);
            }
        }
        matchMoved();
        inParallel(assets_.size(), [this](Position asset) {
            if (match_.lineOf[asset] != kNowhere) {
                identify(assets_[asset], match_.lineOf[asset]);
            }
        });
        dropRivalVariants();
        return std::move(match_);
    }

private:
    /// Takes a path and a content hash.
    using KeyOf = std::function<std::string(std::string_view, std::uint64_t)>;
    /// Files, each with its content hash if that could be read.
    using Pool = std::vector<std::pair<Position, std::optional<std::uint64_t>>>;

    template <class Body>
    void inParallel(std::size_t count, const Body& body) const {
        workers_.forEachRange(count, 4096, [&body](std::size_t begin, std::size_t end) {
            for (auto at = static_cast<Position>(begin); at < end; ++at) {
                body(at);
            }
        });
    }

    void findClaims() {
        std::iota(claimOf_.begin(), claimOf_.end(), 0);
        for (Position line = 1; line < lines_.size(); ++line) {
            for (Position next = line; next > 0 && lines_[next - 1].id == lines_[line].id; --next) {
                if (variantsOf(next - 1) == variantsOf(line)) {
                    claimOf_[line] = claimOf_[next - 1];
                    hasSeveralLines_[claimOf_[line]] = true;
                    break;
                }
            }
        }
    }

    [[nodiscard]] std::vector<std::string> variantsOf(Position line) const {
        return tagger_.splitVariants(lines_[line].path).variants;
    }

    template <class Visit>
    void forEachLineOfClaim(Position line, const Visit& visit) const {
        const Position claim = claimOf_[line];
        visit(claim);
        for (Position at = claim + 1;
             hasSeveralLines_[claim] && at < lines_.size() && lines_[at].id == lines_[claim].id; ++at) {
            if (claimOf_[at] == claim) {
                visit(at);
            }
        }
    }

    void close(Position line, LineFate fate) {
        forEachLineOfClaim(line, [&](Position each) { match_.fates[each] = fate; });
    }

    void accept(Position line, Position asset) {
        close(line, LineFate::Stale);
        match_.fates[line] = LineFate::Matched;
        match_.lineOf[asset] = line;
        isAssetOpen_[asset] = false;
    }

    [[nodiscard]] std::vector<Position> openLines() const {
        std::vector<Position> open;
        for (Position line = 0; line < lines_.size(); ++line) {
            if (match_.fates[line] == LineFate::Gone) {
                open.push_back(line);
            }
        }
        return open;
    }

    void acceptPin(const PinnedId& pin) {
        Position chosen = kNowhere;
        for (const Position line : openLines()) {
            if (lines_[line].id == pin.id &&
                (chosen == kNowhere || variantsOf(line) == assets_[pin.asset].traits->variants)) {
                chosen = line;
            }
        }
        if (chosen == kNowhere || !isAssetOpen_[pin.asset]) {
            throw Error(
                fmt::format("the id {} or the file {} is named twice", pin.id.dashed(), assets_[pin.asset].path));
        }
        accept(chosen, pin.asset);
    }

    /// For each line, the open file at its path.
    [[nodiscard]] std::vector<Position> filesAtPaths() const {
        std::vector<std::uint64_t> hashes(lines_.size());
        inParallel(lines_.size(), [&](Position line) { hashes[line] = hashBytes(lines_[line].path); });
        PositionTable byPath(lines_.size());
        for (Position line = 0; line < lines_.size(); ++line) {
            if (match_.fates[line] == LineFate::Gone) {
                byPath.insert(hashes[line], line);
            }
        }
        std::vector<Position> files(lines_.size(), kNowhere);
        inParallel(assets_.size(), [&](Position at) {
            const AssetInfo& asset = assets_[at];
            byPath.forEach(hashBytes(asset.path), [&](Position line) {
                if (lines_[line].path == asset.path && isAssetOpen_[at] && !asset.traits->isAbsent) {
                    files[line] = at;
                }
            });
        });
        return files;
    }

    /// Only a merge leaves two lines for one id or one path, so only then does any file have to be read.
    void matchByPath() {
        const std::vector<Position> files = filesAtPaths();
        std::vector<Position> suitors(assets_.size());
        for (const Position asset : files) {
            if (asset != kNowhere) {
                ++suitors[asset];
            }
        }
        std::set<Position> contested;
        for (Position line = 0; line < lines_.size(); ++line) {
            if (files[line] != kNowhere && suitors[files[line]] == 1 && !hasSeveralLines_[claimOf_[line]]) {
                accept(line, files[line]);
            } else if (files[line] != kNowhere) {
                contested.insert(files[line]);
            }
        }
        if (!contested.empty()) {
            const Pool pool = poolOf({contested.begin(), contested.end()});
            pair(pool, [](std::string_view path, std::uint64_t hash) { return fmt::format("{} {}", hash, path); });
            doubt(pair(pool, [](std::string_view path, std::uint64_t) { return std::string(path); }));
        }
    }

    void matchMoved() {
        std::vector<Position> unknown;
        const bool isAnyLost = !openLines().empty();
        for (Position asset = 0; isAnyLost && asset < assets_.size(); ++asset) {
            if (isAssetOpen_[asset] && takesId(assets_[asset])) {
                unknown.push_back(asset);
            }
        }
        if (unknown.empty()) {
            return;
        }
        const Pool pool = poolOf(unknown);
        // Among files of the same content, the one that has kept most of its path is the one that moved.
        for (const int depth : {4, 3, 2, 1}) {
            pair(pool, [depth](std::string_view path, std::uint64_t hash) {
                return fmt::format("{} {}", hash, pathTail(path, depth));
            });
        }
        doubt(pair(pool, [](std::string_view, std::uint64_t hash) { return std::to_string(hash); }));
        doubt(pair(pool, [](std::string_view path, std::uint64_t) { return pathTail(path, 1); }));
    }

    [[nodiscard]] Pool poolOf(const std::vector<Position>& assets) {
        const std::vector<std::optional<std::uint64_t>> hashes = hashes_.of(assets_, assets);
        Pool pool;
        for (std::size_t at = 0; at < assets.size(); ++at) {
            pool.emplace_back(assets[at], hashes[at]);
        }
        return pool;
    }

    /// Pairs each open claim and open file that are alone in having a key, and gives the groups that are left.
    std::vector<Doubt> pair(const Pool& pool, const KeyOf& keyOf) {
        std::map<std::string, Doubt> groups;
        for (const Position line : openLines()) {
            groups[keyOf(lines_[line].path, lines_[line].contentHash)].lines.push_back(line);
        }
        std::map<Position, std::set<const Doubt*>> groupsOfClaim;
        for (const auto& [asset, hash] : pool) {
            const auto group =
                isAssetOpen_[asset] ? groups.find(keyOf(assets_[asset].path, hash.value_or(0))) : groups.end();
            if (group == groups.end()) {
                continue;
            }
            group->second.assets.push_back(asset);
            for (std::size_t at = 0; group->second.assets.size() == 1 && at < group->second.lines.size(); ++at) {
                groupsOfClaim[claimOf_[group->second.lines[at]]].insert(&group->second);
            }
        }
        std::vector<Doubt> left;
        for (const auto& [key, group] : groups) {
            const Position claim = claimOf_[group.lines.front()];
            const bool isOneClaim =
                std::ranges::all_of(group.lines, [&](Position line) { return claimOf_[line] == claim; });
            if (group.assets.size() == 1 && isOneClaim && groupsOfClaim[claim].size() == 1) {
                accept(group.lines.front(), group.assets.front());
            } else if (!group.assets.empty()) {
                left.push_back(group);
            }
        }
        return left;
    }

    /// Groups that share a claim become one doubt, so that a message lists all of a claim's candidates.
    void doubt(const std::vector<Doubt>& groups) {
        std::map<Position, std::size_t> doubtOfClaim;
        for (const Doubt& group : groups) {
            const auto shared =
                std::ranges::find_if(group.lines, [&](Position line) { return doubtOfClaim.contains(claimOf_[line]); });
            const std::size_t number =
                shared != group.lines.end() ? doubtOfClaim[claimOf_[*shared]] : match_.doubts.size();
            match_.doubts.resize(std::max(match_.doubts.size(), number + 1));
            for (const Position line : group.lines) {
                if (doubtOfClaim.try_emplace(claimOf_[line], number).second) {
                    match_.doubts[number].lines.push_back(line);
                    close(line, LineFate::Undecided);
                }
            }
            for (const Position asset : group.assets) {
                match_.doubts[number].assets.push_back(asset);
                isAssetOpen_[asset] = false;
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
        forEachLineOfClaim(line, [&](Position each) {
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
    void dropRivalVariants() {
        std::map<Guid, std::vector<Position>> sharers;
        for (Position asset = 0; !tagger_.variants().empty() && asset < assets_.size(); ++asset) {
            const Position line = match_.lineOf[asset];
            if (line != kNowhere && ((line > 0 && lines_[line - 1].id == lines_[line].id) ||
                                     (line + 1 < lines_.size() && lines_[line + 1].id == lines_[line].id))) {
                sharers[lines_[line].id].push_back(asset);
            }
        }
        for (const auto& entry : sharers) {
            for (const Position asset : entry.second) {
                const auto isRival = [&](Position other) {
                    return other != asset && match_.lineOf[other] != kNowhere &&
                           assets_[other].traits->variants == assets_[asset].traits->variants;
                };
                if (variantsOf(match_.lineOf[asset]) != assets_[asset].traits->variants &&
                    std::ranges::any_of(entry.second, isRival)) {
                    match_.fates[std::exchange(match_.lineOf[asset], kNowhere)] = LineFate::Gone;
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
    std::vector<bool> isAssetOpen_;
    std::vector<Position> claimOf_;
    /// By claim.
    std::vector<bool> hasSeveralLines_;
    /// A line counts as gone, and so as open, until something is learnt of it.
    IdMatch match_;
};

} // namespace

IdMatch matchIds(ScannedRoot& root, const PathTagger& tagger, ContentHashes& hashes, Workers& workers,
                 const std::vector<PinnedId>& pinned) {
    std::vector<RecordLine>& lines = root.record.lines;
    if (lines.empty()) {
        shareIds(root.assets, tagger);
        return {.lineOf = std::vector<Position>(root.assets.size(), kNowhere)};
    }
    if (!std::ranges::is_sorted(lines, {}, &RecordLine::id)) {
        std::ranges::sort(lines, {}, [](const RecordLine& line) { return std::tie(line.id, line.number, line.path); });
    }
    IdMatch match = IdMatcher(root, tagger, hashes, workers).run(pinned);
    shareIds(root.assets, tagger);
    return match;
}

} // namespace weft::detail
