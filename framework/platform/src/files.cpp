// Boost.Filesystem lists, renames and removes. libuv adds what that lacks: open files, modes, and a file's identity.
#include "file_request.hpp"
#include "file_status.hpp"
#include "native.hpp"

#include <weft/platform/files.hpp>
#include <weft/platform/paths.hpp>

#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace weft::platform {
namespace {

FileStatus statusIn(const FileRequest& request) {
    return request.result() < 0 ? FileStatus{.error = request.error()} : statusFrom(request->statbuf);
}

/// As much of some bytes as one call takes.
uv_buf_t bufferOf(const char* bytes, std::size_t size) {
    return uv_buf_init(const_cast<char*>(bytes), static_cast<unsigned>(std::min(size, std::size_t{1} << 30U)));
}

constexpr std::int64_t kCurrentOffset = -1;

std::error_code errorOfBoost(const boost::system::error_code& error) {
    return {error.value(), std::system_category()};
}

} // namespace

FileStatus statusOf(const std::string& path) {
    return statusIn(FileRequest(uv_fs_stat, path.c_str()));
}

FileStatus linkStatusOf(const std::string& path) {
    return statusIn(FileRequest(uv_fs_lstat, path.c_str()));
}

bool isWriteDenied(const std::string& path) {
    return FileRequest(uv_fs_access, path.c_str(), W_OK).error() == std::errc::permission_denied;
}

File::File(const std::string& path, Mode mode) : descriptor_(openStandardStream(path)) {
    constexpr int kCreate = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    static constexpr std::array kFlagsByMode{UV_FS_O_RDONLY,
                                             UV_FS_O_WRONLY,
                                             kCreate,
                                             kCreate,
                                             UV_FS_O_RDONLY | UV_FS_O_DIRECTORY,
                                             UV_FS_O_RDONLY | UV_FS_O_NOFOLLOW | UV_FS_O_NONBLOCK};
    if (descriptor_ >= 0) {
        return;
    }
    const bool isPrivate = mode == Mode::CreatePrivate;
    const FileRequest open(uv_fs_open, path.c_str(), kFlagsByMode.at(static_cast<std::size_t>(mode)),
                           isPrivate ? 0600 : 0666);
    descriptor_ = open.result();
    error_ = open.error();
    if (*this && isPrivate) {
        // The umask may have taken the owner's own rights.
        setMode(0600);
    }
}

File::~File() {
    if (*this) {
        // Not uv_fs_close, whose raw system call ThreadSanitizer cannot see. MinGW has this too.
        ::close(descriptor_);
    }
}

void File::swap(File& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(error_, other.error_);
    std::swap(lock_, other.lock_);
}

FileStatus File::status() const {
    return *this ? statusIn(FileRequest(uv_fs_fstat, descriptor_)) : FileStatus{.error = error_};
}

bool File::isAt(const std::string& path) const {
    const FileStatus named = statusOf(path);
    return *this && named.exists() && named.id == status().id;
}

std::string_view File::read(std::span<char> buffer) {
    std::size_t filled = 0;
    for (bool hasMore = static_cast<bool>(*this); hasMore && filled < buffer.size();) {
        const uv_buf_t rest = bufferOf(buffer.data() + filled, buffer.size() - filled);
        const FileRequest read(uv_fs_read, descriptor_, &rest, 1U, kCurrentOffset);
        filled += static_cast<std::size_t>(std::max(read.result(), 0));
        hasMore = read.result() > 0 || read.result() == UV_EINTR;
        error_ = hasMore ? std::error_code() : read.error();
    }
    return {buffer.data(), filled};
}

std::error_code File::write(std::string_view bytes) const {
    return writeToStream(descriptor_, bytes);
}

std::error_code File::sync() const {
    return FileRequest(uv_fs_fsync, descriptor_).error();
}

void File::setMode(unsigned mode) const {
    const FileRequest change(uv_fs_fchmod, descriptor_, static_cast<int>(mode));
}

std::error_code forEachEntry(const std::string& folder, const std::function<void(const FolderEntry&)>& show) {
    const File opened(folder, File::Mode::Folder);
    if (!opened) {
        return opened.error();
    }
    const std::size_t nameStart = folder.size() + (folder.ends_with('/') ? 0 : 1);
    boost::system::error_code error;
    for (boost::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string& path = entry->path().string();
        show({opened, path, std::string_view(path).substr(nameStart)});
    }
    return errorOfBoost(error);
}

std::error_code makeFolder(const std::string& path, bool isPrivate) {
    const std::error_code error = FileRequest(uv_fs_mkdir, path.c_str(), isPrivate ? 0700 : 0777).error();
    if (!error && isPrivate) {
        // The umask may have taken the owner's own rights.
        const FileRequest change(uv_fs_chmod, path.c_str(), 0700);
    }
    return error;
}

std::error_code makeFolders(const std::string& path, bool isPrivate) {
    if (path.empty() || statusOf(path).exists()) {
        return path.empty() || isFolder(path) ? std::error_code() : std::make_error_code(std::errc::not_a_directory);
    }
    std::error_code error = makeFolders(folderOf(path), isPrivate);
    error = error ? error : makeFolder(path, isPrivate);
    // Another program may have made it meanwhile.
    return error && !isFolder(path) ? error : std::error_code();
}

std::error_code makeExecutable(const std::string& path) {
    return FileRequest(uv_fs_chmod, path.c_str(), static_cast<int>(statusOf(path).mode | 0111U)).error();
}

std::error_code rename(const std::string& from, const std::string& to) {
    boost::system::error_code error;
    boost::filesystem::rename(from, to, error);
    return errorOfBoost(error);
}

std::error_code removeFile(const std::string& path) {
    return FileRequest(uv_fs_unlink, path.c_str()).error();
}

std::error_code removeFolder(const std::string& path) {
    return FileRequest(uv_fs_rmdir, path.c_str()).error();
}

void removeTree(const std::string& path) {
    boost::system::error_code leftBehind;
    boost::filesystem::remove_all(path, leftBehind);
}

bool isTerminal(int stream) {
    return uv_guess_handle(stream) == UV_TTY;
}

std::error_code writeToStream(int stream, std::string_view bytes) {
    while (!bytes.empty()) {
        const uv_buf_t rest = bufferOf(bytes.data(), bytes.size());
        const FileRequest write(uv_fs_write, stream, &rest, 1U, kCurrentOffset);
        if (write.result() < 0) {
            return write.error();
        }
        bytes.remove_prefix(static_cast<std::size_t>(write.result()));
    }
    return {};
}

} // namespace weft::platform
