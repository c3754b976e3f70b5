#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/registration.hpp>
#include <weft/core/staging.hpp>

#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

namespace weft {
namespace {

namespace fs = boost::filesystem;

[[noreturn]] void failWithErrno(const std::string& path, std::string_view action) {
    const std::string cause = std::generic_category().message(errno);
    throw Error({path}, fmt::format("cannot {} this file: {}", action, cause));
}

mode_t fileKind(const std::string& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? status.st_mode & S_IFMT : 0;
}

std::string currentFolder() {
    boost::system::error_code error;
    const fs::path folder = fs::current_path(error);
    if (error) {
        throw Error("cannot find the current folder: " + error.message());
    }
    return folder.string();
}

} // namespace

std::string readFile(const std::string& path, std::size_t limit) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        failWithErrno(path, "read");
    }
    const Registration closer([file] { ::close(file); });
    struct stat status{};
    const auto expected = static_cast<std::size_t>(::fstat(file, &status) == 0 ? status.st_size : 0);
    std::string bytes;
    bytes.reserve(expected <= limit ? expected : 0);
    std::array<char, 16384> buffer{};
    while (std::max(expected, bytes.size()) <= limit) {
        const ssize_t count = ::read(file, buffer.data(), buffer.size());
        if (count == 0) {
            return bytes;
        }
        if (count > 0) {
            bytes.append(buffer.data(), static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            failWithErrno(path, "read");
        }
    }
    const bool isInMegabytes = limit % (std::size_t{1} << 20U) == 0;
    throw Error({path}, fmt::format("this file is larger than the limit of {} {}", isInMegabytes ? limit >> 20U : limit,
                                    isInMegabytes ? "MB" : "bytes"));
}

void writeFile(const std::string& path, std::string_view bytes) {
    StagedFile file(path);
    file.write(bytes);
    file.waitForDisk();
    file.putInPlace();
}

bool removeFile(const std::string& path) {
    const bool removed = ::unlink(path.c_str()) == 0;
    if (!removed && errno != ENOENT && errno != ENOTDIR) {
        failWithErrno(path, "remove");
    }
    return removed;
}

void removeEmptyFolders(std::string folder, const std::string& top) {
    while (folder.starts_with(top + '/') && ::rmdir(folder.c_str()) == 0) {
        folder = folderOf(folder);
    }
}

bool isFile(const std::string& path) {
    return fileKind(path) == S_IFREG;
}

bool isFolder(const std::string& path) {
    return fileKind(path) == S_IFDIR;
}

bool isStream(const std::string& path) {
    const mode_t kind = fileKind(path);
    return kind == S_IFCHR || kind == S_IFIFO;
}

std::vector<std::string> listFolder(const std::string& folder) {
    std::vector<std::string> names;
    boost::system::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

// By hand, because Boost takes the `//name` at the start of a path for a network's root, and drops it.
std::string absolutePath(const std::string& path, const std::string& base) {
    std::string whole = path;
    if (!path.starts_with('/')) {
        whole = (base.empty() ? currentFolder() : absolutePath(base)) + '/' + path;
    }
    std::string normal;
    for (std::string_view rest = whole; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (part == "..") {
            normal.erase(std::min(normal.rfind('/'), normal.size()));
        } else if (part != "." && !part.empty()) {
            normal.append("/").append(part);
        }
    }
    return normal.empty() ? "/" : normal;
}

std::string realPath(const std::string& path) {
    std::string known = path.starts_with('/') ? path : currentFolder() + '/' + path;
    std::string rest;
    std::array<char, PATH_MAX> real{};
    while (::realpath(known.empty() ? "/" : known.c_str(), real.data()) == nullptr && !known.empty()) {
        const std::size_t slash = known.rfind('/');
        rest.insert(0, known, slash);
        known.erase(slash);
    }
    return absolutePath(real.data() + rest);
}

std::string locatePath(std::string path, const std::string& base) {
    if (fileKind(absolutePath(path, base)) == 0) {
        std::ranges::replace(path, '\\', '/');
    }
    const fs::path wanted = absolutePath(path, base);
    fs::path found = "/";
    for (const fs::path& part : wanted.relative_path()) {
        std::vector<std::string> spellings;
        if (fileKind((found / part).string()) == 0) {
            spellings = listFolder(found.string());
            std::erase_if(spellings, [&](const std::string& name) { return !sameName(name, part.string()); });
        }
        found /= spellings.size() == 1 ? fs::path(spellings.front()) : part;
    }
    return found.string();
}

std::string folderOf(const std::string& path) {
    return fs::path(path).parent_path().string();
}

std::string fileNameOf(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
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
    return folderOf(realPath("/proc/self/exe"));
}

std::string environmentVariable(const std::string& name) {
    return findEnvironmentVariable(name).value_or("");
}

std::optional<std::string> findEnvironmentVariable(const std::string& name) {
    const char* value = std::getenv(name.c_str()); // NOLINT(concurrency-mt-unsafe): Weft never changes the environment
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

} // namespace weft
