#include "root_scan.hpp"

#include "folded_text.hpp"
#include "foreign_folders.hpp"
#include "parallel.hpp"
#include "progress_counter.hpp"

#include <weft/core/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <ranges>
#include <set>

namespace weft::detail {
namespace {

/// Makes assets of a root's files, on any thread.
class AssetMaker {
public:
    AssetMaker(const ScannedRoot& root, const Taggers& taggers) : root_(root), taggers_(taggers) {}

    /// Takes the files of one folder. Most differ only in their stems, so tags are worked out once an extension.
    void make(std::vector<FileEntry> files, std::span<AssetInfo> assets) {
        std::map<std::string, std::shared_ptr<const AssetTraits>, std::less<>> byExtension;
        for (std::size_t at = 0; at < files.size(); ++at) {
            AssetInfo& asset = assets[at];
            asset.path = std::move(files[at].path);
            asset.size = files[at].size;

            const std::string_view fileName = lastNameOf(asset.path);
            const std::string_view stem = fileName.substr(0, fileName.rfind('.'));
            const std::string_view extension = fileName.substr(stem.size());
            if (taggers_.path().needsOwnTraits(asset.path)) {
                tag(asset);
            } else if (const auto known = byExtension.find(extension); known != byExtension.end()) {
                asset.name = std::string(stem);
                setTraits(asset, known->second);
            } else {
                tag(asset);
                byExtension.emplace(extension, asset.traits);
            }
            if (const std::vector<std::string> contentTags = readContentTags(asset); !contentTags.empty()) {
                tag(asset, contentTags);
            }
        }
    }

private:
    void tag(AssetInfo& asset, const std::vector<std::string>& contentTags = {}) {
        const VariantSplit parts = taggers_.path().splitVariants(asset.path);
        AssetTraits traits = taggers_.traitsOf(asset.path, parts, contentTags);
        asset.name = parts.name();
        const std::scoped_lock lock(mutex_);
        auto& shared = shared_[{traits.type, traits.explicitTagCount, traits.tags}];
        if (!shared) {
            traits.root = root_.files;
            traits.wantsId = root_.givesIdTo(traits);
            shared = std::make_shared<const AssetTraits>(std::move(traits));
        }
        setTraits(asset, shared);
    }

    const ScannedRoot& root_;
    const Taggers& taggers_;
    std::map<std::tuple<std::string, std::size_t, std::vector<std::string>>, std::shared_ptr<const AssetTraits>>
        shared_;
    std::mutex mutex_;
};

void makeAssets(ScannedRoot& root, RootListing& listing, const Taggers& taggers, Workers& workers) {
    std::vector<std::size_t> starts{0};
    for (const std::vector<FileEntry>& files : listing.files) {
        starts.push_back(starts.back() + files.size());
    }
    root.assets.resize(starts.back());
    AssetMaker maker(root, taggers);
    parallelFor(workers, listing.files.size(), 16, [&](std::size_t folder) {
        maker.make(std::move(listing.files[folder]), std::span(root.assets).subspan(starts[folder]));
    });
}

void watchOwnFolder(WatchList& list, const RootFiles& place, std::string_view folder) {
    const std::string whole = locatePath(std::string(folder), place.location());
    list.addName(whole);
    if (isFolder(whole)) {
        list.folders.push_back(whole + '/');
        for (const std::string& path : place.filesIn(folder)) {
            list.addName(place.location() + '/' + path);
        }
    }
}

void watchRoot(WatchList& list, const RootFiles& root, const RootListing& listing) {
    if (root.isPack()) {
        return;
    }
    watchOwnFolder(list, root, kConfigFolder);
    watchOwnFolder(list, root, kMetadataFolder);
    for (const std::string& folder : listing.folders) {
        list.folders.push_back(root.location() + '/' + folder);
    }
    for (const std::string& link : listing.links) {
        list.addName(root.location() + '/' + link);
    }
}

IdRecord readRecord(const RootFiles& root, Diagnostics& diagnostics) {
    const std::optional<std::string> path = root.locate("", kRecordFile);
    IdRecord record;
    record.file = root.location() + '/' + path.value_or(std::string(kRecordFile));
    try {
        if (path) {
            record.read(root.read(*path), diagnostics);
        }
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        record.exists = record.isDamaged = true;
    }
    return record;
}

std::vector<ScannedRoot> openRoots(const std::vector<AssetRoot>& roots, WatchList& watched, Diagnostics& diagnostics) {
    std::vector<ScannedRoot> opened;
    for (const AssetRoot& root : roots) {
        const std::string location = absolutePath(root.folder);
        watched.addName(location);
        std::erase_if(opened, [&location](const ScannedRoot& earlier) {
            return realPath(earlier.files->location()) == realPath(location);
        });
        try {
            if (!isFolder(location) && !isFile(location)) {
                throw Error(root.where, fmt::format("the asset root {} is no folder and no zip", root.folder));
            }
            opened.push_back(
                {.files = isFolder(location) ? openFolder(location) : openPack(location, diagnostics), .named = root});
        } catch (const Error& error) {
            diagnostics.report(error.diagnostic());
        }
    }
    return opened;
}

/// The taggers without the files of the roots whose scripts are barred. Their faults are left for a later pass.
Taggers trustedTaggers(const WebSettings& settings, const RootFiles& game, const std::vector<ScannedRoot>& roots) {
    Diagnostics reportedLater;
    Taggers taggers(settings.typeTags);
    taggers.add(game, true, reportedLater);
    for (const ScannedRoot& root : roots) {
        if (!root.named.barsScripts && realPath(root.files->location()) != realPath(game.location())) {
            taggers.add(*root.files, false, reportedLater);
        }
    }
    return taggers;
}

/// A mod's taggers apply to every root, so they could make code of a file that the game ignores or takes for data.
void dropRetaggedScripts(ScannedRoot& root, const Taggers& trusted) {
    std::erase_if(root.assets, [&trusted](const AssetInfo& asset) {
        return isScript(asset.tags) &&
               (trusted.path().ignores(asset.path) ||
                !isScript(trusted.traitsOf(asset.path, trusted.path().splitVariants(asset.path)).tags));
    });
}

void noteForeignFolders(Scan& scan, const RootFiles& root, const RootListing& listing) {
    const auto isNamed = [&scan](const std::string& path) {
        return std::ranges::any_of(
            scan.roots, [&](const ScannedRoot& each) { return realPath(each.files->location()) == realPath(path); });
    };
    for (const auto& [path, kind] : listing.foreign) {
        const std::string whole = absolutePath(path, root.location());
        const bool mayHoldAssets =
            kind == ForeignFolders::kMods
                ? !std::ranges::all_of(listFolder(whole),
                                       [&](const std::string& name) { return isNamed(absolutePath(name, whole)); })
                : kind == ForeignFolders::kOtherRoot || kind == ForeignFolders::kOtherGame;
        if (mayHoldAssets && !isNamed(whole)) {
            scan.notes.push_back(
                {Severity::Note,
                 {whole},
                 fmt::format("this is {}, so only what [AssetWeb] names in it is used", kind),
                 fmt::format("if it is the game's own, write =!/{} under [PathTagger.Ignore] in PathTagger.ini",
                             path)});
            scan.leftOut.push_back(scan.notes.back());
        } else if (kind != ForeignFolders::kMods && !isNamed(whole)) {
            scan.leftOut.push_back({Severity::Note,
                                    {},
                                    fmt::format("left out as {}: {}/", kind, path),
                                    "to carry assets from it, name their folder in [AssetWeb] Path"});
        }
    }
}

/// Refuses a mod that lies among another root's files. Off the list it would be scanned as that root's, and so stay on.
void refuseInseparableMods(std::vector<ScannedRoot>& roots, const WebSettings& settings, const PathTagger& tagger,
                           Diagnostics& diagnostics) {
    const auto isMod = [&settings](const AssetRoot& root) {
        return std::ranges::count(settings.modPlaces, root.folder) > 0;
    };
    std::set<std::string> refused;
    for (const ScannedRoot& outer : roots) {
        if (outer.files->isPack() || std::ranges::none_of(settings.roots, isMod)) {
            continue;
        }
        const ForeignFolders foreign(outer.files->location(), settings, tagger);
        for (const AssetRoot& mod : settings.roots) {
            if (isMod(mod) && foreign.wouldScanAsOwn(mod.folder) && refused.insert(mod.folder).second) {
                diagnostics.report({mod.isPlayers ? Severity::Warning : Severity::Error, mod.where,
                                    fmt::format("the mod {} is not used: it lies among the files of the root {}, and "
                                                "would count as the game's own once it is off the list",
                                                fileNameOf(mod.folder), fileNameOf(outer.files->location())),
                                    "move it into a folder `mods` beside Config.ini"});
            }
        }
    }
    std::erase_if(roots, [&refused](const ScannedRoot& root) { return refused.contains(root.named.folder); });
}

} // namespace

bool ScannedRoot::givesIdTo(const AssetTraits& traits) const {
    return std::ranges::find_first_of(traits.tags, idTags) != traits.tags.end();
}

Scan scanRoots(const WebSettings& settings, Workers& workers, Diagnostics& diagnostics) {
    Scan scan{.taggers = Taggers(settings.typeTags)};
    scan.watched.since = std::chrono::system_clock::now();
    scan.roots = openRoots(settings.roots, scan.watched, diagnostics);

    const std::shared_ptr<const RootFiles> game = openFolder(absolutePath(settings.gameFolder));
    std::optional<Taggers> trusted;
    if (!settings.modPlaces.empty() || std::ranges::any_of(settings.roots, &AssetRoot::barsScripts)) {
        trusted = trustedTaggers(settings, *game, scan.roots);
        refuseInseparableMods(scan.roots, settings, trusted->path(), diagnostics);
    }

    const std::size_t errorsBefore = diagnostics.errorCount();
    const std::vector<std::string> gameIdTags = scan.taggers.add(*game, true, diagnostics);
    watchOwnFolder(scan.watched, *game, kConfigFolder);
    for (ScannedRoot& root : scan.roots) {
        const bool isGameFolder = realPath(root.files->location()) == realPath(game->location());
        root.idTags = isGameFolder ? gameIdTags : scan.taggers.add(*root.files, false, diagnostics);
    }
    scan.hasFaultyTaggers = diagnostics.errorCount() > errorsBefore;

    ProgressCounter counter(settings.progress, "scanning");
    for (ScannedRoot& root : scan.roots) {
        const ForeignFolders foreign(root.files->location(), settings, (trusted ? *trusted : scan.taggers).path());
        RootListing listing;
        Diagnostics recordFaults;
        parallelInvoke(
            workers, [&] { root.record = readRecord(*root.files, recordFaults); },
            [&] { listing = root.files->list(scan.taggers.path(), foreign, workers, counter, diagnostics); });
        diagnostics.reportAll(recordFaults.all());
        makeAssets(root, listing, scan.taggers, workers);
        if (trusted && !root.named.barsScripts) {
            dropRetaggedScripts(root, *trusted);
        }
        applyMetadata(root, scan.taggers, diagnostics);
        watchRoot(scan.watched, *root.files, listing);
        noteForeignFolders(scan, *root.files, listing);
        root.unreadable = std::move(listing.unreadable);
        // The record keeps any ids that it has for files there.
        std::ranges::move(std::views::keys(listing.foreign), std::back_inserter(root.unreadable));
    }
    return scan;
}

} // namespace weft::detail
