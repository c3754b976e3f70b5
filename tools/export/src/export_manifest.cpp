#include "export_manifest.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/replacing.hpp>
#include <weft/platform/files.hpp>
#include <weft/text/encoding.hpp>

#include <fmt/core.h>

#include <map>
#include <set>

namespace weft::detail {
namespace {

constexpr std::string_view kManifestMark = "weft-export ";
constexpr std::size_t kHashDigits = 16;

std::string manifestIn(const std::string& folder) {
    return folder + '/' + std::string(kManifest);
}

/// All but the folders and the manifest, by their sorted paths from `top`. `prefix` is the folder to look into.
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

/// Piece by piece, each seeded with the hash of the last, since a pack can be larger than memory.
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

/// By path, each file's hash, which is empty in version 1.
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
        // The manifest is written last.
        if (listed->second.empty() ? status.modified > platform::statusOf(manifest).modified
                                   : hashOfFile(file) != listed->second) {
            throw Error({file}, "this has changed since it was exported, so its folder is not replaced",
                        "move it away or remove it, or name another folder");
        }
        requireWritable(file);
    }
    return true;
}

} // namespace

std::string manifestFor(const std::string& folder) {
    std::string text = std::string(kManifestMark) + "2\n";
    for (const std::string& path : filesBelow(folder)) {
        text += fmt::format("{} {}\n", hashOfFile(absolutePath(path, folder)), path);
    }
    return text;
}

void requireExportTarget(const std::string& folder) {
    if (!isFolder(folder) && platform::statusOf(folder).exists()) {
        throw Error({folder}, "this exists and is no export, so it is not replaced", "name a folder");
    }
    requireReplaceable(folder, {"export", isUntouchedExport});
}

bool isUnhashedExport(const std::string& folder) {
    const std::string head = headOfFile(manifestIn(folder));
    std::string_view rest = head;
    return takeLine(rest) == std::string(kManifestMark) + '1';
}

} // namespace weft::detail
