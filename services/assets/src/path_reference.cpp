#include "unsupported_formats.hpp"
#include "web_state.hpp"

#include <weft/assets/path_reference.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

std::string targetFile(const PathReference& reference) {
    std::string path = reference.path;
    std::ranges::replace(path, '\\', '/');
    return absolutePath(path, folderOf(absolutePath(reference.where.file)));
}

/// The only asset for which `fits` is true; null if there is none, or several.
template <class Fits>
const AssetInfo* findUnique(const std::vector<const AssetInfo*>& assets, const Fits& fits) {
    return std::ranges::count_if(assets, fits) == 1 ? *std::ranges::find_if(assets, fits) : nullptr;
}

const AssetInfo* assetAtFile(const std::vector<const AssetInfo*>& assets, const std::string& file) {
    const AssetInfo* exact = findUnique(assets, [&](const AssetInfo* asset) { return asset->file() == file; });
    return exact != nullptr ? exact
                            : findUnique(assets, [&](const AssetInfo* asset) { return sameName(asset->file(), file); });
}

/// The assets with one of `tags` whose files may have this name. A variant's is not named as its asset is, and
/// metadata may give any name.
detail::Matches assetsOfFileName(const detail::WebState& web, const std::string& name,
                                 const std::vector<std::string>& tags) {
    detail::Matches assets = web.index.match(Urn{{web.taggers.path().splitVariants(name).name()}});
    std::erase_if(assets, [](const AssetInfo* asset) { return !asset->traits->listedAt.file.empty(); });
    const auto [first, last] = web.listed.equal_range(foldCase(name));
    std::transform(first, last, std::back_inserter(assets), [](const auto& entry) { return entry.second; });
    std::erase_if(assets, [&tags](const AssetInfo* asset) {
        return !tags.empty() && std::ranges::find_first_of(asset->tags, tags, sameName) == asset->tags.end();
    });
    return assets;
}

/// Of several assets of one name, the one whose path shares the longest ending with `file`; null for a tie.
const AssetInfo* closestByPath(const std::vector<const AssetInfo*>& assets, const std::string& file) {
    const std::string folded = foldCase(file);
    const std::vector<std::string_view> wanted = split(folded, "/");
    const auto sharedSuffixLength = [&wanted](const AssetInfo* asset) {
        const std::string path = foldCase(asset->path);
        const std::vector<std::string_view> parts = split(path, "/");
        return std::mismatch(parts.rbegin(), parts.rend(), wanted.rbegin(), wanted.rend()).first - parts.rbegin();
    };
    const auto best = sharedSuffixLength(*std::ranges::max_element(assets, {}, sharedSuffixLength));
    return findUnique(assets, [&](const AssetInfo* asset) { return sharedSuffixLength(asset) == best; });
}

/// Whether a path is right though it does not lead to the asset: a mod overrides its file, or one end is in a pack.
bool needsNoRewrite(const AssetReference& reference, const AssetInfo& asset) {
    const bool isOverridden =
        isFile(reference.file) && !absolutePath(reference.where.file).starts_with(asset.root() + '/');
    return isOverridden || isFile(asset.root()) || !isFile(reference.where.file);
}

/// If a URN would choose another format than the path's extension, keeps only that extension's assets and returns true.
bool keepFormatOfPath(detail::Matches& sameNamed, const AssetInfo& best, const std::string& path) {
    const auto isOfPath = [&path](const AssetInfo* asset) {
        return sameName(extensionOf(asset->path), extensionOf(path));
    };
    const auto isShadowed = [&](const AssetInfo* asset) {
        return asset->traits->formatRank != best.traits->formatRank && isOfPath(asset);
    };
    return std::ranges::any_of(sameNamed, isShadowed) && std::erase_if(sameNamed, std::not_fn(isOfPath)) > 0;
}

} // namespace

AssetReference PathReference::byName() const {
    const std::string file = targetFile(*this);
    return {(tag.empty() ? Urn{{stemOf(file)}} : Urn{{tag, stemOf(file)}}).text(), where, file};
}

LocatedReference locateReference(const PathReference& reference, const AssetWeb& web, Diagnostics& diagnostics) {
    std::vector<std::string> tags =
        reference.tag.empty() ? web.tagsFor(targetFile(reference)) : std::vector{reference.tag};
    tags.erase(tags.begin(), tags.end() - (tags.empty() ? 0 : 1));
    const AssetReference named = PathReference{reference.path, join(tags), reference.where}.byName();
    // The hint for an unknown name takes a search of all names, which is made only for a message that will show it.
    const std::optional<Urn> urn = Urn::parse(named.urn);
    const bool isUnknown = urn && web.state().index.match(*urn, true).empty();
    Diagnostics nameFaults;
    detail::Matches sameNamed =
        isUnknown ? detail::Matches() : web.resolveSome(named.urn, named.where, nameFaults, tags);
    const AssetInfo* best = web.find(named.urn, tags);
    best = best != nullptr && keepFormatOfPath(sameNamed, *best, named.file) ? nullptr : best;
    if (const AssetInfo* there = assetAtFile(sameNamed, named.file)) {
        return {best != nullptr ? best : there};
    }
    if (const AssetInfo* there = assetAtFile(assetsOfFileName(web.state(), fileNameOf(named.file), tags), named.file)) {
        return {there};
    }
    if (reference.mayLieOutside && isFile(named.file) && (best == nullptr || !needsNoRewrite(named, *best))) {
        return {};
    }
    const bool isNeeded = !reference.tag.empty() && (best != nullptr ? isFile(named.file) : !reference.mayBeMissing);
    if (const detail::UnsupportedFormat* kind = isNeeded ? detail::unsupportedFormatOfPath(named.file) : nullptr) {
        // An exported copy of the same name is used in its place, if there is one.
        Diagnostic fault = kind->fault(named.where, reference.path);
        if (best != nullptr) {
            fault.severity = Severity::Note;
            fault.hint = best->path + " is used in its place";
        }
        diagnostics.report(std::move(fault));
        return {best};
    }
    if (sameNamed.empty() && isFile(named.file) && !reference.mayBeMissing) {
        diagnostics.error(named.where, fmt::format("{} exists, but is not the asset {}", reference.path, named.urn),
                          "keep it, with its usual extension, in a folder of [AssetWeb] Path");
        return {};
    }
    const AssetInfo* asset = best != nullptr || sameNamed.empty() ? best : closestByPath(sameNamed, named.file);
    if (asset == nullptr && reference.mayBeMissing) {
        return {};
    }
    const auto faultOfName = [&] {
        Diagnostics cause;
        static_cast<void>(web.resolveOne(named.urn, named.where, cause, tags));
        return cause.all().front();
    };
    if (asset == nullptr && isUnknown) {
        diagnostics.reportWithHint(
            {Severity::Error, named.where,
             fmt::format("there is no file {}, and no asset matches {}", reference.path, named.urn)},
            [&faultOfName] { return faultOfName().hint; });
        return {};
    }
    if (asset == nullptr) {
        const Diagnostic fault = faultOfName();
        diagnostics.error(named.where, fmt::format("there is no file {}, and {}", reference.path, fault.message),
                          sameNamed.empty() ? fault.hint : "write the path of the right one");
        return {};
    }
    if (needsNoRewrite(named, *asset)) {
        return {asset};
    }
    const std::string path = platform::relativePath(asset->file(), folderOf(absolutePath(reference.where.file)));
    diagnostics.warning(named.where, fmt::format("{} has moved", reference.path),
                        fmt::format("write {}, or run `weft check --fix`", path));
    return {asset, path};
}

} // namespace weft
