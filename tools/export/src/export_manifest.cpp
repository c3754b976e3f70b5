#include "export_manifest.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/replacing.hpp>
#include <weft/text/encoding.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace weft::detail {
namespace {

constexpr std::string_view kManifestMark = "weft-export ";
constexpr std::size_t kHashDigits = 16;

std::string manifestIn(const std::string& folder) {
    return folder + '/' + std::string(kManifest);
}

/// All but the folders and the manifest, by their sorted paths from `top`.
std::set<std::string> filesBelow(const std::string& top) {
    std::set<std::string> paths;
    for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(top)) {
        if (entry.is_symlink() || !entry.is_directory()) {
            paths.insert(entry.path().lexically_relative(top).string());
        }
    }
    paths.erase(std::string(kManifest));
    return paths;
}

/// Piece by piece, each seeded with the hash of the last, since a pack can be larger than memory.
std::string hashOfFile(const std::string& path) {
    std::string piece(std::size_t{1} << 20U, '\0');
    std::uint64_t hash = 0;
    std::ifstream file(path, std::ios::binary);
    while (file.read(piece.data(), std::ssize(piece)).gcount() > 0) {
        hash = hashBytes({piece.data(), static_cast<std::size_t>(file.gcount())}, hash);
    }
    return file.eof() ? fmt::format("{:016x}", hash) : throw Error({path}, "cannot read this file");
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
    namespace fs = std::filesystem;
    const std::string manifest = manifestIn(folder);
    if (!headOfFile(manifest).starts_with(kManifestMark)) {
        return false;
    }
    const std::map<std::string, std::string> hashes = readManifest(manifest);
    for (const std::string& path : filesBelow(folder)) {
        const std::string file = absolutePath(path, folder);
        const auto listed = hashes.find(path);
        if (listed == hashes.end() || !fs::is_regular_file(fs::symlink_status(file))) {
            throw Error({file}, "no export wrote this, so its folder is not replaced",
                        "move it away, or name another folder");
        }
        // The manifest is written last.
        if (listed->second.empty() ? fs::last_write_time(file) > fs::last_write_time(manifest)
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
    if (!isFolder(folder) && std::filesystem::exists(folder)) {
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
