#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/replacing.hpp>
#include <weft/core/staging.hpp>

#include <fmt/core.h>

#include <tuple>

namespace weft {
namespace {

using platform::File;

void requireWritten(const std::string& path, const std::error_code& error) {
    if (error) {
        throw Error({path}, "cannot write this file: " + error.message());
    }
}

/// Throws unless the staged file is still at its path. If its folder was made again, the name may be another writer's.
void requireStillAt(const File& staged, const std::string& stagedPath, const std::string& shown) {
    if (!staged.isAt(stagedPath)) {
        requireWritten(shown, std::make_error_code(std::errc::no_such_file_or_directory));
    }
}

std::string stagingPath(const std::string& folder, int number) {
    return fmt::format("{}/.weft-{}.tmp", folder, number);
}

/// The names are easy to guess, so in a folder for everyone, such as /tmp, another user's entry is never touched.
bool isOwnEntry(const File& entry, const std::string& path) {
    static constexpr unsigned kStickyBit = 01000;
    return entry.isAt(path) && (entry.status().owner == platform::currentUser() ||
                                (platform::statusOf(folderOf(path)).mode & kStickyBit) == 0);
}

/// Removes what killed writers left. It tries names in turn: a listing would make writing a folder's files quadratic.
void removeAbandoned(const std::string& folder) {
    static constexpr int kMaxGap = 16;
    for (int number = 0, last = 0; number < last + kMaxGap; ++number) {
        const std::string path = stagingPath(folder, number);
        if (File entry(path, File::Mode::Entry); entry) {
            last = number;
            if (entry.tryLock() == File::Lock::Taken && isOwnEntry(entry, path)) {
                platform::removeTree(path);
            }
        }
    }
}

/// Makes and locks a file beside `target` or, for `File::Mode::Entry`, a private folder. Errors name `shown`.
std::pair<std::string, File> stageBeside(const std::string& target, const std::string& shown, File::Mode mode) {
    static constexpr int kMaxWriters = 10'000;
    const std::string folder = folderOf(target);
    requireWritten(shown, platform::makeFolders(folder));
    removeAbandoned(folder);
    for (int number = 0; number < kMaxWriters; ++number) {
        std::string path = stagingPath(folder, number);
        std::error_code error = mode == File::Mode::Entry ? platform::makeFolder(path, true) : std::error_code();
        File entry = error ? File() : File(path, mode);
        // Another writer may have removed the new folder as abandoned. Then the next name is tried.
        const bool wasRemoved = mode == File::Mode::Entry && entry.error() == std::errc::no_such_file_or_directory;
        error = error || wasRemoved ? error : entry.error();
        if (error != std::errc::file_exists) {
            requireWritten(shown, error);
        }
        // Before it is locked, another writer can take it for abandoned. A file system with no locks has no such race.
        if (entry && entry.tryLock() != File::Lock::Busy && isOwnEntry(entry, path)) {
            return {std::move(path), std::move(entry)};
        }
    }
    throw Error({shown}, "cannot write this file: too many programs are writing in its folder");
}

void keepMode(const File& file, const std::string& oldFile) {
    if (const platform::FileStatus old = platform::statusOf(oldFile); old.exists()) {
        file.setMode(old.mode & 0777U);
    }
}

/// Some systems cannot exchange two names. There the folder is absent for an instant.
std::error_code exchangeFolders(const std::string& draft, const std::string& target) {
    const std::string old = draft + ".old";
    std::error_code error = platform::exchange(draft, target);
    if (error != std::errc::not_supported) {
        return error;
    }
    error = platform::rename(target, old);
    error = error ? error : platform::rename(draft, target);
    const std::error_code restoreError = platform::rename(old, error ? target : draft);
    return error ? error : restoreError;
}

} // namespace

StagedFile::StagedFile(const std::string& path, Access access) : path_(path) {
    if (isStream(path) || isFolder(path)) {
        file_ = File(path, File::Mode::Write);
        requireWritten(path_, file_.error());
        return;
    }
    requireWritable(path);
    target_ = realPath(path);
    const bool isPrivate = access == Access::Private;
    std::tie(staged_, file_) = stageBeside(target_, path_, isPrivate ? File::Mode::CreatePrivate : File::Mode::Create);
    if (!isPrivate) {
        keepMode(file_, target_);
    }
}

StagedFile::~StagedFile() {
    if (!staged_.empty() && file_.isAt(staged_)) {
        std::ignore = platform::removeFile(staged_);
    }
}

void StagedFile::write(std::string_view bytes) {
    requireWritten(path_, file_.write(bytes));
}

void StagedFile::waitForDisk() {
    if (!target_.empty()) {
        requireWritten(path_, file_.sync());
    }
}

void StagedFile::putInPlace() {
    if (!staged_.empty()) {
        requireStillAt(file_, staged_, path_);
        requireWritten(path_, platform::rename(staged_, target_));
        staged_.clear();
    }
}

StagingFolder::StagingFolder(const std::string& path) : path_(path), target_(absolutePath(path)) {
    requireWritable(path);
    std::tie(folder_, lock_) = stageBeside(target_, path_, File::Mode::Entry);
}

StagingFolder::~StagingFolder() {
    if (lock_.isAt(folder_)) {
        platform::removeTree(folder_);
    }
}

void StagingFolder::putInPlace() const {
    const std::string made = draft();
    requireStillAt(lock_, folder_, path_);
    if (isFile(made)) {
        const File file(made, File::Mode::Write);
        requireWritten(path_, file ? file.sync() : file.error());
        keepMode(file, target_);
    }
    const bool areFolders = isFolder(made) && isFolder(target_);
    requireWritten(path_, areFolders ? exchangeFolders(made, target_) : platform::rename(made, target_));
}

bool isStagingName(std::string_view name) {
    return name.starts_with(".weft-") && name.ends_with(".tmp");
}

} // namespace weft
