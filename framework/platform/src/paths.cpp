#include "file_request.hpp"

#include <weft/platform/files.hpp>
#include <weft/platform/paths.hpp>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/filesystem/operations.hpp>
#include <boost/nowide/cstdlib.hpp>

#include <algorithm>
#include <array>
#include <tuple>

namespace weft {

namespace fs = boost::filesystem;
using platform::FileKind;

bool isFile(const std::string& path) {
    return platform::statusOf(path).kind == FileKind::Regular;
}

bool isFolder(const std::string& path) {
    return platform::statusOf(path).kind == FileKind::Folder;
}

bool isStream(const std::string& path) {
    const FileKind kind = platform::statusOf(path).kind;
    return kind == FileKind::Device || kind == FileKind::Pipe;
}

std::vector<std::string> listFolder(const std::string& folder) {
    std::vector<std::string> names;
    std::ignore = platform::forEachEntry(
        folder, [&names](const platform::FolderEntry& entry) { names.emplace_back(entry.name()); });
    std::ranges::sort(names);
    return names;
}

std::string folderOf(const std::string& path) {
    return path == platform::rootOf(path) ? "" : fs::path(path).parent_path().generic_string();
}

std::string fileNameOf(const std::string& path) {
    return path.substr(path.find_last_of(std::string{'/', fs::path::preferred_separator}) + 1);
}

std::string stemOf(const std::string& path) {
    const std::string name = fileNameOf(path);
    return name.substr(0, name.rfind('.'));
}

std::string extensionOf(const std::string& path) {
    const std::string name = fileNameOf(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? "" : name.substr(dot + 1);
}

std::string programFolder() {
    return folderOf(platform::programFile());
}

std::string environmentVariable(const std::string& name) {
    return findEnvironmentVariable(name).value_or("");
}

std::optional<std::string> findEnvironmentVariable(const std::string& name) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): Weft never changes the environment
    const char* value = boost::nowide::getenv(name.c_str());
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

// Not Boost's lexically_normal, which takes the `//name` at the start of a path for a network's root, and drops it.
std::string platform::normalPath(const std::string& absolute) {
    static constexpr std::array<char, 2> kSeparators{'/', fs::path::preferred_separator};
    std::string normal = rootOf(absolute);
    const std::size_t root = normal.size();
    for (std::string_view rest = std::string_view(absolute).substr(root); !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find_first_of({kSeparators.data(), kSeparators.size()}));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (part == "..") {
            normal.erase(std::max(normal.rfind('/'), root));
        } else if (part != "." && !part.empty()) {
            normal.append(normal.size() > root ? "/" : "").append(part);
        }
    }
    return normal;
}

// Not Boost's weakly_canonical, which gives up at a folder that cannot be read.
std::string platform::resolveLinks(std::string absolute) {
    const std::size_t root = rootOf(absolute).size();
    for (std::string missing;;) {
        const FileRequest real(uv_fs_realpath, absolute.c_str());
        if (!real.error() || absolute.size() <= root) {
            return normalPath((real.error() ? absolute : static_cast<const char*>(real->ptr)) + missing);
        }
        const std::string name = fileNameOf(absolute);
        missing.insert(0, '/' + name);
        absolute.erase(std::max(absolute.size() - name.size() - 1, root));
    }
}

std::string platform::relativePath(const std::string& path, const std::string& base) {
    return fs::path(path).lexically_relative(base).generic_string();
}

bool platform::isWithin(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::optional<std::string> platform::linkTarget(const std::string& path) {
    boost::system::error_code error;
    const fs::path target = fs::read_symlink(path, error);
    return error ? std::nullopt : std::optional(target.generic_string());
}

std::string platform::randomName(const std::string& pattern) {
    return fs::unique_path(pattern).string();
}

std::string platform::currentFolder() {
    boost::system::error_code removed;
    return fs::current_path(removed).generic_string();
}

std::string platform::programFile() {
    boost::system::error_code unknown;
    return boost::dll::program_location(unknown).generic_string();
}

} // namespace weft
