#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/replacing.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

namespace weft {

void requireWritable(const std::string& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) {
        if (::lstat(path.c_str(), &status) == 0) {
            throw Error({path}, "this link leads nowhere, so nothing is written", "mend it, or remove it");
        }
        return;
    }
    if (S_ISBLK(status.st_mode) || S_ISSOCK(status.st_mode)) {
        throw Error({path}, "this is a disk or a socket, so it is not replaced", "name a file");
    }
    const bool isDenied = ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0 && errno == EACCES;
    if (isDenied || (status.st_mode & S_IWUSR) == 0) {
        throw Error({path}, "this is read-only, so it is not replaced", "make it writable first, as with chmod u+w");
    }
}

void requireReplaceable(const std::string& path, const OutputKind& kind) {
    if (isStream(path)) {
        return;
    }
    std::error_code unreadable;
    if ((isFile(path) || isFolder(path)) && !std::filesystem::is_empty(path, unreadable) && !kind.recognises(path)) {
        throw Error({path}, fmt::format("this exists and is no {}, so it is not replaced", kind.name),
                    "choose another name, or remove it first");
    }
    requireWritable(path);
}

std::string headOfFile(const std::string& path) {
    static constexpr std::size_t kHeadBytes = 512;
    if (!isFile(path)) {
        return {};
    }
    std::string head(kHeadBytes, '\0');
    std::ifstream file(path, std::ios::binary);
    head.resize(static_cast<std::size_t>(file.read(head.data(), std::ssize(head)).gcount()));
    return head;
}

} // namespace weft
