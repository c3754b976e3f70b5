#include "export_folder.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/core/replacing.hpp>
#include <weft/platform/files.hpp>
#include <weft/text/encoding.hpp>

#include <fmt/core.h>

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace weft::detail {

namespace {

/// An export lists its files with their hashes here, so that the next export knows what it may remove.
constexpr std::string_view kManifest = "share/manifest.txt";

constexpr std::string_view kManifestMark = "weft-export ";
constexpr std::size_t kHashDigits = 16;

std::string manifestIn(const std::string& folder) {
    return folder + '/' + std::string(kManifest);
}

/// The path from `top` of every file but the manifest. `prefix` is the subfolder to list, with its final slash.
std::set<std::string> filesBelow(const std::string& top, const std::string& prefix = {}) {
    std::set<std::string> paths;
    const std::error_code error = platform::forEachEntry(top + '/' + prefix, [&](const platform::FolderEntry& entry) {
        const std::string path = prefix + std::string(entry.name());
        if (entry.linkStatus().kind == platform::FileKind::Folder) {
            paths.merge(filesBelow(top, path + '/'));
        } else if (path != kManifest) {
            paths.insert(path);
        }
    });
    return error ? throw Error({absolutePath(prefix, top)}, "cannot read this folder: " + error.message()) : paths;
}

/// A file's hash, in hexadecimal. It is hashed in pieces, each seeded with the last one's hash, since a pack can be
/// larger than memory.
std::string hashOfFile(const std::string& path) {
    std::string piece(std::size_t{1} << 20U, '\0');
    std::uint64_t hash = 0;
    platform::File file(path, platform::File::Mode::Read);
    for (std::string_view read = file.read(piece); !read.empty() && !file.error(); read = file.read(piece)) {
        hash = hashBytes(read, hash);
    }
    return file.error() ? throw Error({path}, "cannot read this file: " + file.error().message())
                        : fmt::format("{:016x}", hash);
}

/// The hash of each file that a manifest lists, by its path. The hashes are empty in version 1.
std::map<std::string, std::string> readManifest(const std::string& file) {
    const std::string text = readFile(file);
    std::string_view rest = text;
    const std::string_view version = takeLine(rest).substr(kManifestMark.size());
    if (version != "1" && version != "2") {
        throw Error({file, 1}, fmt::format("this export is of version {}, and this Weft reads 1 and 2", version),
                    "name another folder");
    }
    std::map<std::string, std::string> hashes;
    while (!rest.empty()) {
        const std::string_view line = takeLine(rest);
        if (version == "1") {
            hashes.emplace(line, "");
        } else if (line.size() > kHashDigits) {
            hashes.emplace(line.substr(kHashDigits + 1), line.substr(0, kHashDigits));
        }
    }
    return hashes;
}

bool isUntouchedExport(const std::string& folder) {
    const std::string manifest = manifestIn(folder);
    if (!headOfFile(manifest).starts_with(kManifestMark)) {
        return false;
    }
    const std::map<std::string, std::string> hashes = readManifest(manifest);
    for (const std::string& path : filesBelow(folder)) {
        const std::string file = absolutePath(path, folder);
        const auto listed = hashes.find(path);
        const platform::FileStatus status = platform::linkStatusOf(file);
        if (listed == hashes.end() || status.kind != platform::FileKind::Regular) {
            throw Error({file}, "no export wrote this, so its folder is not replaced",
                        "move it away, or name another folder");
        }
        // With no hash, a file that is newer than the manifest has been edited, since the manifest is written last.
        if (listed->second.empty() ? status.modified > platform::statusOf(manifest).modified
                                   : hashOfFile(file) != listed->second) {
            throw Error({file}, "this has changed since it was exported, so its folder is not replaced",
                        "move it away or remove it, or name another folder");
        }
        requireWritable(file);
    }
    return true;
}

/// The manifest for the files that a folder holds now.
std::string manifestFor(const std::string& folder) {
    std::string text = std::string(kManifestMark) + "2\n";
    for (const std::string& path : filesBelow(folder)) {
        text += fmt::format("{} {}\n", hashOfFile(absolutePath(path, folder)), path);
    }
    return text;
}

/// Throws unless a folder is absent, empty, or an export that is writable and holds only what it was written with.
void requireExportTarget(const std::string& folder) {
    if (!isFolder(folder) && platform::statusOf(folder).exists()) {
        throw Error({folder}, "this exists and is no export, so it is not replaced", "name a folder");
    }
    requireReplaceable(folder, {"export", isUntouchedExport});
}

/// Whether a folder is an export of version 1, whose manifest has no hashes, so that an edit may have gone unseen.
bool isUnhashedExport(const std::string& folder) {
    const std::string head = headOfFile(manifestIn(folder));
    std::string_view rest = head;
    return takeLine(rest) == std::string(kManifestMark) + '1';
}

} // namespace

ExportFolder::ExportFolder(const std::string& folder) : target_(realPath(folder)), staging_(target_) {}

void ExportFolder::requireTarget(const std::string& folder) {
    // Another export may be replacing the folder just now.
    const FolderLock lock(folderOf(realPath(folder)));
    requireExportTarget(folder);
}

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
    if (const std::error_code error = isProgram ? platform::makeExecutable(pathOf(name)) : std::error_code()) {
        throw Error({absolutePath(name, target_)}, "cannot make this file executable: " + error.message());
    }
}

void ExportFolder::finish(Diagnostics& diagnostics) const {
    write(std::string(kManifest), manifestFor(staging_.draft()));
    const FolderLock lock(folderOf(target_));
    requireExportTarget(target_);
    const bool keepsOld = isUnhashedExport(target_);
    staging_.putInPlace();
    if (keepsOld) {
        std::string kept = target_ + ".old";
        for (int number = 2; platform::linkStatusOf(kept).exists(); ++number) {
            kept = fmt::format("{}.old{}", target_, number);
        }
        // `putInPlace` has swapped the two folders, so the draft is now the earlier export.
        if (const std::error_code error = platform::rename(staging_.draft(), kept)) {
            // Swap them back, since the staging folder is about to be removed.
            staging_.putInPlace();
            throw Error({kept}, "cannot keep the earlier export here: " + error.message());
        }
        diagnostics.note({kept},
                         "the earlier export is kept here, since it has no hashes to show whether it was edited",
                         "remove it if it holds nothing of yours");
    }
}

} // namespace weft::detail
