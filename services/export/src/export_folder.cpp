#include "export_folder.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/core/names.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

/// Lists the files of an export after a line with its version, so that the next export knows what it may remove.
constexpr std::string_view kManifest = "share/manifest.txt";
constexpr std::string_view kManifestHeader = "weft-export 1\n";

/// All but the folders, by their sorted paths from `top`.
std::set<std::string> filesBelow(const std::string& top) {
    std::set<std::string> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
        if (entry.is_symlink() || !entry.is_directory()) {
            paths.insert(entry.path().lexically_relative(top).string());
        }
    }
    return paths;
}

/// Throws unless an export may take a folder's place. Its parent must be locked, for another may be doing so.
void checkReplaceable(const std::string& target) {
    if (!fs::exists(fs::symlink_status(target)) || (isFolder(target) && fs::is_empty(target))) {
        return;
    }
    const std::string manifest = absolutePath(std::string(kManifest), target);
    const std::string text = isFile(manifest) ? readFile(manifest) : "";
    if (!text.starts_with(kManifestHeader)) {
        throw Error({target}, "this exists and is no export, so it is not replaced", "name another folder");
    }
    const std::vector<std::string_view> lines = split(text, "\n");
    const std::set<std::string_view> listed(lines.begin(), lines.end());
    for (const std::string& path : filesBelow(target)) {
        if (path != kManifest && !listed.contains(path)) {
            throw Error({absolutePath(path, target)}, "no export wrote this, so its folder is not replaced",
                        "move it away, or name another folder");
        }
    }
}

std::string replaceable(const std::string& target) {
    const FolderLock turn(folderOf(target));
    checkReplaceable(target);
    return target;
}

} // namespace

ExportFolder::ExportFolder(const std::string& folder) : target_(replaceable(realPath(folder))), staging_(target_) {}

void ExportFolder::write(const std::string& name, std::string_view bytes, bool isProgram) const {
    if (interrupted()) {
        throw Error("the export was interrupted");
    }
    try {
        // Not writeFile, whose wait for the disk would be repeated for each of a thousand files.
        StagedFile file(pathOf(name));
        file.write(bytes);
        file.putInPlace();
    } catch (const Error& error) {
        throw Error({absolutePath(name, target_)}, error.diagnostic().message);
    }
    if (isProgram) {
        fs::permissions(pathOf(name), fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
    }
}

void ExportFolder::finish() const {
    const std::set<std::string> files = filesBelow(staging_.draft());
    write(std::string(kManifest), std::string(kManifestHeader) + join({files.begin(), files.end()}, "\n") + '\n');
    const FolderLock turn(folderOf(target_));
    checkReplaceable(target_);
    staging_.putInPlace();
}

} // namespace weft::detail
