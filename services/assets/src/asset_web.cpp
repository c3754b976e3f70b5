#include "root_scan.hpp"
#include "web_faults.hpp"
#include "web_state.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/assets/content_tags.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace detail {
namespace {

/// A later root that lies inside an earlier one overrides it, and so is no part of it.
void dropInnerRoots(std::vector<ScannedRoot>& roots) {
    for (auto outer = roots.begin(); outer != roots.end(); ++outer) {
        const std::string top = realPath(outer->files->location()) + '/';
        for (auto inner = outer + 1; inner != roots.end(); ++inner) {
            if (const std::string place = realPath(inner->files->location()) + '/'; place.starts_with(top)) {
                const std::string folder = place.substr(top.size());
                std::erase_if(outer->assets, [&](const AssetInfo& asset) { return asset.path.starts_with(folder); });
            }
        }
    }
}

/// Drops a mod's scripts before roots are overlaid, so that the game's own stay. A mod may lie inside another root.
void dropBarredScripts(std::vector<ScannedRoot>& roots, const AssetRoot& mod, Diagnostics& diagnostics) {
    const std::string inside = realPath(absolutePath(mod.folder)) + '/';
    for (ScannedRoot& root : roots) {
        const std::string location = realPath(root.files->location()) + '/';
        const auto isBarred = [&](const AssetInfo& asset) {
            return isScript(asset.tags) && (location + asset.path).starts_with(inside);
        };
        if (std::erase_if(root.assets, isBarred) > 0) {
            diagnostics.note(mod.where, fmt::format("the scripts of the mod {} are left out", fileNameOf(mod.folder)),
                             "[AssetWeb] AllowModScripts = true runs them, with all of the player's rights");
        }
    }
}

std::shared_ptr<const WebState> buildWeb(WebSettings settings, Diagnostics& diagnostics) {
    Workers workers(settings.threads);
    Scan scan = scanRoots(settings, workers, diagnostics);
    auto web = std::make_shared<WebState>(WebState{
        .settings = std::move(settings), .taggers = std::move(scan.taggers), .watched = std::move(scan.watched)});
    const PathTagger& tagger = web->taggers.path();

    web->recordWarnings = std::move(scan.notes);
    web->foreignFolders = std::move(scan.leftOut);
    ContentHashes hashes(workers, web->settings.progress, diagnostics, Severity::Warning);
    for (ScannedRoot& root : scan.roots) {
        const IdMatch match = matchIds(root, tagger, hashes, workers);
        std::ranges::move(ambiguityErrors(root, match), std::back_inserter(web->ambiguities));
        std::ranges::move(recordWarnings(root, match), std::back_inserter(web->recordWarnings));
        root.record = {};
    }
    dropInnerRoots(scan.roots);
    for (const AssetRoot& root : web->settings.roots) {
        if (root.barsScripts) {
            dropBarredScripts(scan.roots, root, diagnostics);
        }
    }
    web->index = AssetIndex(overlayRoots(scan.roots, tagger), workers);
    for (const AssetInfo& asset : web->index.assets()) {
        if (!asset.traits->listedAt.file.empty()) {
            web->listed.emplace(foldCase(fileNameOf(asset.path)), &asset);
        }
    }

    for (const PreferredVariant& variant : web->settings.variants) {
        if (tagger.isVariant(web->preferred.emplace_back(foldCase(variant.tag)))) {
            continue;
        }
        const std::string hint = didYouMean(nearestNames(variant.tag, tagger.variants()));
        diagnostics.warning(variant.where, fmt::format("{} is no variant tag", variant.tag),
                            hint.empty() ? "list it under [PathTagger.Variants] in PathTagger.ini" : hint);
    }
    return web;
}

/// Whether a change to a file leaves the list of assets as it is: a known asset was saved, or the file is ignored.
bool needsNoRescan(const WebState& web, const std::string& root, const std::string& file) {
    const std::string path = file.substr(root.size() + 1);
    if (isReservedEntry(path) || isReservedEntry(path.substr(0, path.find('/')))) {
        return false;
    }
    if (web.taggers.path().ignores(path)) {
        return true;
    }
    if (isFolder(file) || std::ranges::count(web.watched.folders, file + '/') > 0) {
        return false;
    }
    const std::vector<AssetInfo>& assets = web.index.assets();
    const auto known = std::ranges::find_if(assets, [&](const AssetInfo& asset) {
        return asset.path == path && asset.root() == root && !asset.isAbsent();
    });
    // A file that was empty when it was scanned may have become a map or a tree.
    return known != assets.end() ? isFile(file) && readContentTags(*known).empty() : !isFile(file);
}

} // namespace

bool WebState::isOutdatedBy(const FileChanges& changes) const {
    // Each file costs a pass over the assets, so past this many a scan is no slower.
    static constexpr std::size_t kFewFiles = 64;
    if (changes.isUnknown || changes.touched.size() > kFewFiles) {
        return true;
    }
    for (const std::string& file : changes.touched) {
        if (std::ranges::count(watched.names, file) > 0) {
            return true;
        }
        bool isInRoot = false;
        for (const AssetRoot& root : settings.roots) {
            if (const std::string location = absolutePath(root.folder); file.starts_with(location + '/')) {
                isInRoot = true;
                if (!needsNoRescan(*this, location, file)) {
                    return true;
                }
            }
        }
        if (!isInRoot) {
            return true;
        }
    }
    return false;
}

} // namespace detail

AssetWeb::AssetWeb(WebSettings settings, Diagnostics& diagnostics)
    : state_(detail::buildWeb(std::move(settings), diagnostics)) {}

AssetWeb::AssetWeb(const std::vector<AssetRoot>& roots, const std::string& gameFolder, Diagnostics& diagnostics)
    : AssetWeb(WebSettings{.roots = roots, .gameFolder = gameFolder}, diagnostics) {}

const std::vector<AssetInfo>& AssetWeb::assets() const {
    return state_->index.assets();
}

const WebSettings& AssetWeb::settings() const {
    return state_->settings;
}

std::vector<std::string> AssetWeb::tagsFor(const std::string& file) const {
    std::vector<std::string> tags = state_->taggers.mimeTags(file);
    if (mayHaveContentTags(tags) && isAssetFile(file)) {
        const std::vector<std::string> contentTags = contentTagsOf(readAssetFile(file));
        tags = contentTags.empty() ? tags : contentTags;
    }
    return tags;
}

const AssetInfo* AssetWeb::successorOf(const AssetInfo& earlier) const {
    detail::Matches named = resolve(Urn{{earlier.name}});
    for (const AssetInfo* asset : named) {
        if (asset->path == earlier.path && asset->root() == earlier.root()) {
            return asset;
        }
    }
    std::erase_if(named, [&](const AssetInfo* asset) { return asset->traits->type != earlier.traits->type; });
    for (detail::Matches found : {resolve(Urn{{"llid", earlier.id.hex()}}), named}) {
        std::erase_if(found,
                      [&](const AssetInfo* asset) { return asset->traits->variants != earlier.traits->variants; });
        if (found.size() == 1) {
            return found.front();
        }
    }
    return nullptr;
}

} // namespace weft
