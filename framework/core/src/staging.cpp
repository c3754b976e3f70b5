#include "open_file.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/registration.hpp>
#include <weft/core/replacing.hpp>
#include <weft/core/staging.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <tuple>

namespace weft {
namespace {

[[noreturn]] void failToWrite(const std::string& path, int cause = errno) {
    throw Error({path}, "cannot write this file: " + std::generic_category().message(cause));
}

std::string stagingPath(const std::string& folder, int number) {
    return fmt::format("{}/.weft-{}.tmp", folder, number);
}

/// The names are easy to guess, so in a folder for everyone, such as /tmp, another user's entry is never touched.
bool isOwnEntry(int file, const std::string& path) {
    struct stat own{};
    struct stat folder{};
    return detail::isOpenAt(file, path) && ::fstat(file, &own) == 0 && ::stat(folderOf(path).c_str(), &folder) == 0 &&
           (own.st_uid == ::geteuid() || (folder.st_mode & S_ISVTX) == 0);
}

int openEntry(const std::string& path) {
    return ::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

void removeTree(const std::string& path) {
    std::error_code leftForTheNextWrite;
    std::filesystem::remove_all(path, leftForTheNextWrite);
}

/// It tries the names and does not list the folder, which would make writing each of its files quadratic.
void removeAbandoned(const std::string& folder) {
    static constexpr int kWidestGap = 16;
    for (int number = 0, last = 0; number < last + kWidestGap; ++number) {
        const std::string path = stagingPath(folder, number);
        if (const int file = openEntry(path); file >= 0) {
            const Registration closer([file] { ::close(file); });
            last = number;
            if (::flock(file, LOCK_EX | LOCK_NB) == 0 && isOwnEntry(file, path)) {
                removeTree(path);
            }
        }
    }
}

/// Makes and locks an entry beside `target`. `make` opens a new one, or gives -1 with `errno` set.
std::pair<std::string, int> stageBeside(const std::string& target, const std::string& shown,
                                        int (*make)(const std::string&)) {
    static constexpr int kMostWriters = 10'000;
    const std::string folder = folderOf(target);
    if (std::error_code error; !isFolder(folder) && !std::filesystem::create_directories(folder, error) && error) {
        failToWrite(shown, error.value());
    }
    removeAbandoned(folder);
    for (int number = 0; number < kMostWriters; ++number) {
        std::string path = stagingPath(folder, number);
        const int file = make(path);
        if (file < 0 && errno != EEXIST) {
            failToWrite(shown);
        }
        if (file < 0) {
            continue;
        }
        // Before it is locked, another writer can take it for abandoned. A file system with no locks has no such race.
        if ((::flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && isOwnEntry(file, path)) {
            return {std::move(path), file};
        }
        ::close(file);
    }
    failToWrite(shown, EBUSY);
}

template <mode_t Mode>
int makeStagingFile(const std::string& path) {
    return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, Mode);
}

int makeStagingFolder(const std::string& path) {
    if (::mkdir(path.c_str(), 0700) != 0) {
        return -1;
    }
    const int folder = openEntry(path);
    errno = folder < 0 && errno == ENOENT ? EEXIST : errno;
    return folder;
}

void keepMode(int file, const std::string& oldFile) {
    if (struct stat old{}; ::stat(oldFile.c_str(), &old) == 0) {
        ::fchmod(file, old.st_mode & 0777U);
    }
}

/// Some network file systems cannot exchange two names. There the folder is absent for an instant.
bool exchangeFolders(const std::string& draft, const std::string& target) {
    if (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0) {
        return true;
    }
    const std::string old = draft + ".old";
    if ((errno != EINVAL && errno != ENOSYS) || ::rename(target.c_str(), old.c_str()) != 0) {
        return false;
    }
    if (::rename(draft.c_str(), target.c_str()) == 0) {
        return ::rename(old.c_str(), draft.c_str()) == 0;
    }
    const int cause = errno;
    static_cast<void>(::rename(old.c_str(), target.c_str()));
    errno = cause;
    return false;
}

} // namespace

StagedFile::StagedFile(const std::string& path, Access access) : path_(path) {
    if (isStream(path)) {
        file_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
        if (file_ < 0) {
            failToWrite(path_);
        }
        return;
    }
    if (isFolder(path)) {
        failToWrite(path_, EISDIR);
    }
    requireWritable(path);
    target_ = realPath(path);
    if (access == Access::Private) {
        std::tie(staged_, file_) = stageBeside(target_, path_, makeStagingFile<0600>);
        // The umask may have taken the owner's own rights.
        ::fchmod(file_, 0600);
        return;
    }
    std::tie(staged_, file_) = stageBeside(target_, path_, makeStagingFile<0666>);
    keepMode(file_, target_);
}

StagedFile::~StagedFile() {
    // If its folder was removed and made again, the name may be another writer's by now.
    if (!staged_.empty() && detail::isOpenAt(file_, staged_)) {
        ::unlink(staged_.c_str());
    }
    ::close(file_);
}

void StagedFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            failToWrite(path_);
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
}

void StagedFile::waitForDisk() {
    if (!target_.empty() && ::fsync(file_) != 0) {
        failToWrite(path_);
    }
}

void StagedFile::putInPlace() {
    if (staged_.empty()) {
        return;
    }
    if (!detail::isOpenAt(file_, staged_)) {
        failToWrite(path_, ENOENT);
    }
    if (::rename(staged_.c_str(), target_.c_str()) != 0) {
        failToWrite(path_);
    }
    staged_.clear();
}

StagingFolder::StagingFolder(const std::string& path) : path_(path), target_(absolutePath(path)) {
    requireWritable(path);
    std::tie(folder_, lock_) = stageBeside(target_, path_, makeStagingFolder);
}

StagingFolder::~StagingFolder() {
    if (detail::isOpenAt(lock_, folder_)) {
        removeTree(folder_);
    }
    ::close(lock_);
}

void StagingFolder::putInPlace() const {
    const std::string made = draft();
    if (!detail::isOpenAt(lock_, folder_)) {
        failToWrite(path_, ENOENT);
    }
    if (isFile(made)) {
        const int file = openEntry(made);
        const Registration closer([file] { ::close(file); });
        if (file < 0 || ::fsync(file) != 0) {
            failToWrite(path_);
        }
        keepMode(file, target_);
    }
    const bool areFolders = isFolder(made) && isFolder(target_);
    if (areFolders ? !exchangeFolders(made, target_) : ::rename(made.c_str(), target_.c_str()) != 0) {
        failToWrite(path_);
    }
}

bool isStagingName(std::string_view name) {
    return name.starts_with(".weft-") && name.ends_with(".tmp");
}

} // namespace weft
