#include "web_faults.hpp"

#include "web_state.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft {
namespace detail {
namespace {

/// Reports absent files, and names that differ only in case. The assets are in the web's order.
void reportFileFaults(const std::vector<AssetInfo>& assets, Diagnostics& diagnostics) {
    const AssetInfo* first = nullptr;
    std::map<std::string, const AssetInfo*> byFoldedFile;
    for (const AssetInfo& asset : assets) {
        if (asset.isAbsent()) {
            diagnostics.report(absentFileError(asset).diagnostic());
        }
        if (first == nullptr || !haveSameNameAndType(*first, asset)) {
            first = &asset;
            byFoldedFile.clear();
        }
        const AssetInfo* clash = byFoldedFile.try_emplace(foldCase(asset.file()), &asset).first->second;
        if (clash == &asset && first->name != asset.name && first->traits->formatRank == asset.traits->formatRank &&
            first->traits->variants == asset.traits->variants) {
            clash = first;
        }
        if (clash != &asset) {
            diagnostics.error({asset.file()},
                              fmt::format("the names of {} and {} differ only in case", asset.path, clash->path),
                              "URNs ignore case, as some file systems do, so rename one");
        }
    }
}

void reportDuplicateIds(const std::vector<AssetInfo>& assets, Diagnostics& diagnostics) {
    std::map<std::pair<Guid, std::vector<std::string>>, const AssetInfo*> holders;
    for (const AssetInfo& asset : assets) {
        if (!asset.id) {
            continue;
        }
        const AssetInfo& first = *holders.try_emplace({asset.id, asset.traits->variants}, &asset).first->second;
        // Metadata gives one id to platform variants, whose tags the game may not have listed as such.
        if (&first != &asset && !(haveSameNameAndType(first, asset) && first.traits->tags != asset.traits->tags)) {
            diagnostics.error(asset.traits->listedAt.file.empty() ? Location{asset.file()} : asset.traits->listedAt,
                              fmt::format("{} has the same id as {}, {}", asset.path, first.path, asset.id.dashed()),
                              "give one of them another llid");
        }
    }
}

} // namespace

std::string listPaths(std::vector<std::string_view> paths) {
    static constexpr std::ptrdiff_t kShownPaths = 20;
    const auto shown = paths.begin() + std::min(std::ssize(paths), kShownPaths);
    std::ranges::partial_sort(paths, shown);
    return join({paths.begin(), shown}) +
           (shown != paths.end() ? fmt::format(" and {} more", paths.end() - shown) : "");
}

std::vector<std::pair<Guid, Diagnostic>> ambiguityErrors(const ScannedRoot& root, const IdMatch& match) {
    std::vector<std::pair<Guid, Diagnostic>> errors;
    for (const Ambiguity& ambiguity : match.ambiguities) {
        std::vector<std::string_view> paths;
        std::ranges::transform(ambiguity.assets, std::back_inserter(paths),
                               [&](Position at) { return std::string_view(root.assets[at].path); });
        const std::string example(std::ranges::min(paths));
        const std::string candidates =
            paths.size() > 1 ? "the candidates are " + listPaths(paths) : example + " is a candidate for several ids";
        for (const Position at : ambiguity.lines) {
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
    for (Position at = 0; at < match.statuses.size(); ++at) {
        if (const RecordLine& line = root.record.lines[at]; match.statuses[at] == LineStatus::Duplicate) {
            warnings.push_back({Severity::Warning,
                                {root.record.file, line.number},
                                fmt::format("the id of {} stands on another line too, as a merge leaves it", line.path),
                                "run `weft assets scan` to drop this one"});
        }
    }
    std::vector<std::string_view> withoutId;
    for (Position at = 0; at < root.assets.size(); ++at) {
        if (const AssetInfo& asset = root.assets[at];
            !asset.id && asset.traits->wantsId && !match.ambiguousAssets.contains(at)) {
            withoutId.emplace_back(asset.path);
        }
    }
    if (!withoutId.empty()) {
        const std::string subject =
            withoutId.size() == 1 ? "1 asset has" : fmt::format("{} assets have", withoutId.size());
        warnings.push_back({Severity::Warning,
                            {root.record.file},
                            subject + " no id yet: " + listPaths(std::move(withoutId)),
                            "run `weft assets scan`"});
    }
    return warnings;
}

} // namespace detail

void AssetWeb::reportFaults(Diagnostics& diagnostics) const {
    diagnostics.reportAll(std::views::values(state_->ambiguities));
    detail::reportFileFaults(assets(), diagnostics);
    detail::reportDuplicateIds(assets(), diagnostics);
    diagnostics.reportAll(state_->recordWarnings);
}

} // namespace weft
