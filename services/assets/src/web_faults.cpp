#include "web_faults.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace weft::detail {
namespace {

constexpr std::size_t kShownPaths = 20;

/// Takes the first paths in order, and how many there are in all.
std::string listOf(const std::vector<std::string>& first, std::size_t count) {
    return join(first) + (count > first.size() ? fmt::format(" and {} more", count - first.size()) : "");
}

/// Every start-up makes this warning, so it keeps only the paths that it will show.
std::optional<Diagnostic> unrecordedWarning(const ScannedRoot& root, const IdMatch& match) {
    std::vector<bool> isInDoubt(root.assets.size());
    for (const Doubt& doubt : match.doubts) {
        for (const Position asset : doubt.assets) {
            isInDoubt[asset] = true;
        }
    }
    std::set<std::string_view> first;
    std::size_t count = 0;
    for (Position at = 0; at < root.assets.size(); ++at) {
        const AssetInfo& asset = root.assets[at];
        if (asset.id || !asset.traits->wantsId || isInDoubt[at]) {
            continue;
        }
        if (++count <= kShownPaths) {
            first.insert(asset.path);
        } else if (asset.path < *first.rbegin()) {
            first.insert(asset.path);
            first.erase(std::prev(first.end()));
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    return Diagnostic{Severity::Warning,
                      {root.record.file},
                      fmt::format("{} no id yet: {}", count == 1 ? "1 asset has" : fmt::format("{} assets have", count),
                                  listOf({first.begin(), first.end()}, count)),
                      "run `weft assets scan`"};
}

void reportDuplicateIds(const std::vector<AssetInfo>& assets, Diagnostics& diagnostics) {
    std::map<std::pair<Guid, std::vector<std::string>>, const AssetInfo*> holders;
    for (const AssetInfo& asset : assets) {
        if (!asset.id) {
            continue;
        }
        const AssetInfo& first = *holders.try_emplace({asset.id, asset.traits->variants}, &asset).first->second;
        // Metadata gives one id to platform variants, whose tags the game may not have listed as such.
        if (&first != &asset && !(areNamesakes(first, asset) && first.traits->tags != asset.traits->tags)) {
            diagnostics.error(asset.traits->listedAt.file.empty() ? Location{asset.file()} : asset.traits->listedAt,
                              fmt::format("{} has the same id as {}, {}", asset.path, first.path, asset.id.dashed()),
                              "give one of them another llid");
        }
    }
}

} // namespace

std::string somePaths(std::vector<std::string> paths) {
    const std::size_t count = paths.size();
    std::ranges::sort(paths);
    paths.resize(std::min(count, kShownPaths));
    return listOf(paths, count);
}

std::vector<std::pair<Guid, Diagnostic>> doubtErrors(const ScannedRoot& root, const IdMatch& match) {
    std::vector<std::pair<Guid, Diagnostic>> errors;
    for (const Doubt& doubt : match.doubts) {
        std::vector<std::string> paths;
        std::ranges::transform(doubt.assets, std::back_inserter(paths),
                               [&](Position at) { return root.assets[at].path; });
        const std::string example = std::ranges::min(paths);
        const std::string candidates =
            paths.size() > 1 ? "the candidates are " + somePaths(paths) : example + " is a candidate for several ids";
        for (const Position at : doubt.lines) {
            const RecordLine& line = root.record.lines[at];
            const std::string id = line.id.dashed();
            errors.emplace_back(
                line.id, Diagnostic{Severity::Error,
                                    {root.record.file, line.number},
                                    fmt::format("it is ambiguous what became of {}: {}", line.path, candidates),
                                    fmt::format("name the right file, as in `weft assets scan --assign {}`, or run "
                                                "`weft assets scan --forget {}`",
                                                quoteShell(fmt::format("{}={}", id, example)), id)});
        }
    }
    return errors;
}

std::vector<Diagnostic> recordWarnings(const ScannedRoot& root, const IdMatch& match) {
    std::vector<Diagnostic> warnings;
    if (root.files->isPack() || root.record.isDamaged) {
        return warnings;
    }
    for (Position at = 0; at < match.fates.size(); ++at) {
        if (const RecordLine& line = root.record.lines[at]; match.fates[at] == LineFate::Stale) {
            warnings.push_back({Severity::Warning,
                                {root.record.file, line.number},
                                fmt::format("the id of {} stands on another line too, as a merge leaves it", line.path),
                                "run `weft assets scan` to drop this one"});
        }
    }
    if (std::optional<Diagnostic> unrecorded = unrecordedWarning(root, match)) {
        warnings.push_back(std::move(*unrecorded));
    }
    return warnings;
}

void reportAssetFaults(const std::vector<AssetInfo>& assets, Diagnostics& diagnostics) {
    const AssetInfo* first = nullptr;
    std::map<std::string, const AssetInfo*> byFoldedFile;
    for (const AssetInfo& asset : assets) {
        if (asset.isAbsent()) {
            diagnostics.report(absenceOf(asset).diagnostic());
        }
        if (first == nullptr || !areNamesakes(*first, asset)) {
            first = &asset;
            byFoldedFile.clear();
        }
        const AssetInfo* twin = byFoldedFile.try_emplace(foldCase(asset.file()), &asset).first->second;
        if (twin == &asset && first->name != asset.name && first->traits->formRank == asset.traits->formRank &&
            first->traits->variants == asset.traits->variants) {
            twin = first;
        }
        if (twin != &asset) {
            diagnostics.error({asset.file()},
                              fmt::format("the names of {} and {} differ only in case", asset.path, twin->path),
                              "URNs ignore case, as some file systems do, so rename one");
        }
    }
    reportDuplicateIds(assets, diagnostics);
}

} // namespace weft::detail
