#include "../file_status.hpp"
#include "../native.hpp"

#include <weft/platform/files.hpp>
#include <weft/platform/paths.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <sstream>

namespace weft::platform {

std::error_code errorFromLibuv(int code) {
    return {-code, std::system_category()};
}

int openStandardStream(const std::string& /*path*/) {
    return -1;
}

std::string rootOf(const std::string& path) {
    return path.starts_with('/') ? "/" : "";
}

std::string temporaryFolder() {
    const std::string folder = environmentVariable("TMPDIR");
    return folder.empty() ? "/tmp" : folder;
}

std::string userDataFolder() {
    // The XDG specification says to ignore a relative path.
    if (std::string base = environmentVariable("XDG_DATA_HOME"); isAbsolute(base)) {
        return base;
    }
    const std::string home = environmentVariable("HOME");
    return home.empty() ? "" : home + "/.local/share";
}

std::vector<std::string> systemDataFolders() {
    const std::string variable = environmentVariable("XDG_DATA_DIRS");
    std::istringstream list(variable.empty() ? "/usr/local/share:/usr/share" : variable);
    std::vector<std::string> folders;
    for (std::string folder; std::getline(list, folder, ':');) {
        folders.push_back(folder);
    }
    std::erase(folders, "");
    return folders;
}

// The kernel refuses a read lease while there is a writer, even one that only maps the file.
bool isBeingWritten(const std::string& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return false;
    }
    // A writer that arrives during the lease raises a signal. SIGURG is ignored, where the usual SIGIO would kill.
    const bool hasWriter =
        ::fcntl(file, F_SETSIG, SIGURG) == 0 && ::fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    ::close(file);
    return hasWriter;
}

std::uint64_t currentUser() {
    return ::geteuid();
}

File::Lock File::tryLock() {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
        return Lock::Taken;
    }
    return errno == EWOULDBLOCK ? Lock::Busy : Lock::Unsupported;
}

FileStatus FolderEntry::linkStatus() const {
    struct stat status{};
    if (::fstatat(folder_.descriptor_, &path_[path_.size() - name_.size()], &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return {.error = {errno, std::system_category()}};
    }
    return statusFrom(status);
}

std::error_code exchange(const std::string& first, const std::string& second) {
    if (::renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0) {
        return {};
    }
    return {errno == EINVAL || errno == ENOSYS ? ENOTSUP : errno, std::system_category()};
}

} // namespace weft::platform
