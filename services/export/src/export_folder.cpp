#include "export_folder.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/core/names.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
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

Error systemError(const std::string& path, const std::string& action, int number = errno) {
    return {Location{path}, action + ": " + std::generic_category().message(number)};
}

} // namespace

ExportFolder::ExportFolder(const std::string& folder) : target_(realPath(folder)) {
    checkTarget();
    std::error_code ignored;
    fs::create_directories(folderOf(target_), ignored);
    std::string scratch = folderOf(target_) + "/.weft-export-XXXXXX";
    if (::mkdtemp(scratch.data()) == nullptr) {
        throw systemError(folder, "cannot write beside this folder");
    }
    scratch_ = scratch;
    staged_ = scratch + "/new";
}

ExportFolder::~ExportFolder() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
}

void ExportFolder::checkTarget() const {
    if (!fs::exists(fs::symlink_status(target_)) || (isFolder(target_) && fs::is_empty(target_))) {
        return;
    }
    const std::string manifest = absolutePath(std::string(kManifest), target_);
    const std::string listed = isFile(manifest) ? readFile(manifest) : "";
    if (!listed.starts_with(kManifestHeader)) {
        throw Error({target_}, "this exists and is no export, so it is not replaced", "name another folder");
    }
    for (const std::string& path : filesBelow(target_)) {
        if (path != kManifest && listed.find('\n' + path + '\n') == std::string::npos) {
            throw Error({absolutePath(path, target_)}, "no export wrote this, so its folder is not replaced",
                        "move it away, or name another folder");
        }
    }
}

void ExportFolder::write(const std::string& name, std::string_view bytes, bool isProgram) const {
    if (interrupted()) {
        throw Error("the export was interrupted");
    }
    fs::create_directories(folderOf(pathOf(name)));
    // Not writeFile, whose wait for the disk would be repeated for each of a thousand files.
    std::ofstream file(pathOf(name), std::ios::binary);
    file << bytes;
    file.close();
    if (!file) {
        throw systemError(absolutePath(name, target_), "cannot write this file");
    }
    if (isProgram) {
        fs::permissions(pathOf(name), fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
    }
}

void ExportFolder::finish() const {
    const std::set<std::string> files = filesBelow(staged_);
    write(std::string(kManifest), std::string(kManifestHeader) + join({files.begin(), files.end()}, "\n") + '\n');
    checkTarget();
    const std::string old = scratch_ + "/old";
    std::error_code error;
    if (isFolder(target_)) {
        fs::rename(target_, old, error);
    }
    if (!error) {
        fs::rename(staged_, target_, error);
    }
    if (error) {
        std::error_code ignored;
        fs::rename(old, target_, ignored);
        throw systemError(target_, "cannot replace this folder", error.value());
    }
}

} // namespace weft::detail
