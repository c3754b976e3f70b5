// Open files, and changes to folders. Nothing here throws: a failure is an error code, to which the caller adds words.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace weft::platform {

/// `Device` is a character device, such as a terminal. `Other` is a disk or a socket.
enum class FileKind { Missing, Regular, Folder, Link, Pipe, Device, Other };

/// The same for every name of one file or folder: its device and its inode.
using FileId = std::pair<std::uint64_t, std::uint64_t>;
using FileTime = std::chrono::time_point<std::chrono::system_clock, std::chrono::nanoseconds>;

/// What the system knows of a file. It differs after any write to the file, and after its replacement.
struct FileStatus {
    FileKind kind = FileKind::Missing;
    /// Why the kind is `Missing`.
    std::error_code error;
    FileId id;
    std::uint64_t size = 0;
    /// The permissions, as `chmod` takes them.
    unsigned mode = 0;
    std::uint64_t owner = 0;
    /// When the content was last written. A tool that copies files may set it back.
    FileTime modified;
    /// When anything about the file last changed. No tool can set it back.
    FileTime changed;

    [[nodiscard]] bool exists() const { return kind != FileKind::Missing; }
    friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

/// The status of what `path` is or links to.
[[nodiscard]] FileStatus statusOf(const std::string& path);
/// The status of `path` itself, even if it is a link.
[[nodiscard]] FileStatus linkStatusOf(const std::string& path);
/// Whether the system refuses this user a write to `path`.
[[nodiscard]] bool isWriteDenied(const std::string& path);
/// Whether any program has the file open for writing. It is false where the system will not say.
[[nodiscard]] bool isBeingWritten(const std::string& path);
/// This user, as `FileStatus::owner` counts.
[[nodiscard]] std::uint64_t currentUser();

/// An open file or folder, which no child process inherits.
class File {
public:
    enum class Mode {
        Read,
        /// Writes to a file that exists, such as a pipe.
        Write,
        /// Writes to a new file, and fails if the name is taken.
        Create,
        /// The same, for a file that only its owner may read.
        CreatePrivate,
        /// Opens a folder, in order to lock it.
        Folder,
        /// Opens a file or a folder in order to lock it. It follows no link, and waits for no pipe.
        Entry
    };

    File() = default;
    /// After a failure the file is not open, and `error` says why.
    File(const std::string& path, Mode mode);
    File(File&& other) noexcept { swap(other); }
    File& operator=(File other) noexcept {
        swap(other);
        return *this;
    }
    ~File();

    explicit operator bool() const { return descriptor_ >= 0; }
    /// Why the file could not be opened, or why the last read failed.
    [[nodiscard]] std::error_code error() const { return error_; }
    [[nodiscard]] FileStatus status() const;
    /// Whether `path` still names this file.
    [[nodiscard]] bool isAt(const std::string& path) const;

    /// Fills `buffer`, and gives the part of it that was filled. That is shorter only at the end, or after a failure.
    [[nodiscard]] std::string_view read(std::span<char> buffer);
    /// Writes all of `bytes`, with no buffer.
    [[nodiscard]] std::error_code write(std::string_view bytes) const;
    /// Returns once the bytes so far would outlast a loss of power.
    [[nodiscard]] std::error_code sync() const;
    /// Sets the permissions, where the file system has them.
    void setMode(unsigned mode) const;

    /// `Unsupported` is the answer of a file system that has no locks.
    enum class Lock { Taken, Busy, Unsupported };
    /// Takes an exclusive lock, which ends with this File or its process. It also keeps out other threads, works on a
    /// folder and leaves no file; Boost.Interprocess's `file_lock` does none of that.
    [[nodiscard]] Lock tryLock();

private:
    friend class FolderEntry;
    void swap(File& other) noexcept;

    int descriptor_ = -1;
    std::error_code error_;
    /// Holds the lock, where the descriptor cannot.
    std::shared_ptr<void> lock_;
};

/// One name in a folder that is being listed.
class FolderEntry {
public:
    FolderEntry(const File& folder, const std::string& path, std::string_view name)
        : folder_(folder), path_(path), name_(name) {}

    [[nodiscard]] std::string_view name() const { return name_; }
    /// As `linkStatusOf`, but faster, since the system need not look the folder up again.
    [[nodiscard]] FileStatus linkStatus() const;

private:
    const File& folder_;
    const std::string& path_;
    /// The end of `path_`.
    std::string_view name_;
};

/// Shows each entry of a folder, in no order.
std::error_code forEachEntry(const std::string& folder, const std::function<void(const FolderEntry&)>& show);

/// Makes one folder, and fails if the name is taken. A private one is for its owner alone.
std::error_code makeFolder(const std::string& path, bool isPrivate = false);
/// Makes a folder and those above it, as far as they are missing.
std::error_code makeFolders(const std::string& path, bool isPrivate = false);
/// Lets everyone run a file.
std::error_code makeExecutable(const std::string& path);
/// Renames in one step, over any file of the new name.
std::error_code rename(const std::string& from, const std::string& to);
/// Gives each of two folders the other's name, in one step. Fails with `not_supported` where the system cannot.
std::error_code exchange(const std::string& first, const std::string& second);
/// Removes a file or a link, but no folder.
std::error_code removeFile(const std::string& path);
/// Removes a folder if it is empty.
std::error_code removeFolder(const std::string& path);
/// Removes a file, or a folder with all that it holds, as far as it can. It follows no link.
void removeTree(const std::string& path);

/// The numbers of the standard streams.
inline constexpr int kStdout = 1;
inline constexpr int kStderr = 2;

[[nodiscard]] bool isTerminal(int stream);
/// Writes all of `bytes` to a stream that is open under this number, with no buffer.
std::error_code writeToStream(int stream, std::string_view bytes);

} // namespace weft::platform
