#include "foreign_folders.hpp"

#include "root_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/platform/files.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

using platform::isWithin;

bool isInAny(const std::string& path, const std::vector<std::string>& folders) {
    return std::ranges::any_of(folders, [&path](const std::string& folder) { return isWithin(path, folder); });
}

/// Where a game usually keeps its own assets. It may once have named that folder as a root, which left a record there.
bool isUsualAssetFolder(const std::string& folder) {
    return sameName(fileNameOf(folder), "assets") || sameName(fileNameOf(folder), "media");
}

} // namespace

ForeignFolders::ForeignFolders(const std::string& root, const WebSettings& settings, const PathTagger& tagger)
    : root_(realPath(root)), isGameFolder_(root_ == realPath(absolutePath(settings.gameFolder))), tagger_(tagger) {
    for (const std::string& top : {absolutePath(settings.gameFolder), root_}) {
        for (const std::string& name : listFolder(top)) {
            if (sameName(name, "mods") && isFolder(absolutePath(name, top))) {
                addFolderOfMods(absolutePath(name, top));
            }
        }
    }
    usualPlaces_ = modPlaces_;
    for (const std::string& mod : settings.modPlaces) {
        addModPlace(mod);
        if (const std::string parent = realPath(folderOf(absolutePath(mod)));
            isWithin(parent, root_) && !isUsualAssetFolder(parent) &&
            !isWithin(realPath(absolutePath(settings.gameFolder)), parent)) {
            addFolderOfMods(parent);
        }
    }
}

bool ForeignFolders::addModPlace(const std::string& path) {
    std::string real = realPath(path);
    if (isWithin(root_, real) || (isWithin(real, root_) && tagger_.isReincluded(real.substr(root_.size() + 1)))) {
        return false;
    }
    if (!isInAny(real, modPlaces_)) {
        modPlaces_.push_back(std::move(real));
    }
    return true;
}

void ForeignFolders::addFolderOfMods(const std::string& path) {
    if (addModPlace(path)) {
        // Each may be a link to where the mod really lies.
        for (const std::string& name : listFolder(path)) {
            addModPlace(absolutePath(name, path));
        }
    }
}

std::string_view ForeignFolders::kindByContent(const std::string& folder) const {
    const auto has = [&folder](std::string_view name) {
        return platform::statusOf(folder + '/' + std::string(name)).exists();
    };
    if (has("CMakeCache.txt")) {
        return "a build folder";
    }
    if (has("pyvenv.cfg") || has("conda-meta")) {
        return "an environment of Python";
    }
    // A root that the game names holds only assets, so there a folder that was copied in with its record counts.
    if (!isGameFolder_) {
        return has("share/manifest.txt") && has("Config.ini") ? kOtherGame : "";
    }
    if (has("Config.ini")) {
        return kOtherGame;
    }
    const bool isRoot = has(kRecordFile) || has(kConfigFolder) || has(kMetadataFolder);
    return isRoot && !(isUsualAssetFolder(folder) && folderOf(folder) == root_) ? kOtherRoot : "";
}

std::string_view ForeignFolders::kindOf(const std::string& path, bool isFolder) const {
    const std::string whole = absolutePath(path, root_);
    if (!modPlaces_.empty() && isInAny(realPath(whole), modPlaces_)) {
        return kMods;
    }
    const std::string_view kind = isFolder ? kindByContent(whole) : "";
    return kind.empty() || tagger_.isReincluded(path) ? "" : kind;
}

bool ForeignFolders::wouldScanAsOwn(const std::string& mod) const {
    const std::string real = realPath(mod);
    if (!isFolder(real) || real == root_ || !isWithin(real, root_) || isInAny(real, usualPlaces_) ||
        tagger_.ignores(real.substr(root_.size() + 1))) {
        return false;
    }
    for (std::string folder = real; folder != root_; folder = folderOf(folder)) {
        if (!kindByContent(folder).empty()) {
            return false;
        }
    }
    return true;
}

} // namespace weft::detail
