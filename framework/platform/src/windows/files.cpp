#include "../native.hpp"

#include <weft/platform/files.hpp>
#include <weft/platform/paths.hpp>

#include <boost/filesystem/operations.hpp>
#include <boost/nowide/convert.hpp>
#include <boost/nowide/filesystem.hpp>
#include <fmt/core.h>
#include <io.h>
#include <uv.h>

namespace weft::platform {
namespace {

// Boost.Filesystem would take narrow paths for text in the system's code page.
const std::locale kFormerLocale = boost::nowide::nowide_filesystem();

/// libuv's codes are its own on Windows.
struct LibuvCategory final : std::error_category {
    [[nodiscard]] const char* name() const noexcept override { return "libuv"; }
    [[nodiscard]] std::string message(int code) const override { return uv_strerror(code); }
};

std::string folderInVariable(const std::string& name) {
    return boost::filesystem::path(environmentVariable(name)).generic_string();
}

} // namespace

std::error_code errorFromLibuv(int code) {
    static const LibuvCategory kCategory;
    return code == UV_ENOENT ? std::make_error_code(std::errc::no_such_file_or_directory)
                             : std::error_code(code, kCategory);
}

int openStandardStream(const std::string& path) {
    return path == kStandardInput || path == kStandardOutput ? ::_dup(path == kStandardInput ? 0 : kStdout) : -1;
}

std::string rootOf(const std::string& path) {
    const boost::filesystem::path parsed(path);
    return parsed.has_root_directory() ? parsed.root_path().generic_string() : "";
}

std::string temporaryFolder() {
    boost::system::error_code missing;
    return boost::filesystem::temp_directory_path(missing).generic_string();
}

std::string userDataFolder() {
    return folderInVariable("APPDATA");
}

std::vector<std::string> systemDataFolders() {
    return {folderInVariable("ProgramData")};
}

bool isBeingWritten(const std::string& path) {
    HANDLE file = ::CreateFileW(boost::nowide::widen(path).c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return ::GetLastError() == ERROR_SHARING_VIOLATION;
    }
    ::CloseHandle(file);
    return false;
}

// libuv gives every file this owner.
std::uint64_t currentUser() {
    return 0;
}

// Windows cannot lock a folder. So the lock is an object that is named after the file, and whoever made it holds it.
File::Lock File::tryLock() {
    const auto [device, inode] = status().id;
    HANDLE made = ::CreateEventA(nullptr, TRUE, FALSE, fmt::format("weft-lock-{}-{}", device, inode).c_str());
    const bool isTaken = ::GetLastError() == ERROR_ALREADY_EXISTS;
    if (made == nullptr) {
        return Lock::Unsupported;
    }
    std::shared_ptr<void> held(made, ::CloseHandle);
    if (isTaken) {
        return Lock::Busy;
    }
    lock_ = std::move(held);
    return Lock::Taken;
}

FileStatus FolderEntry::linkStatus() const {
    return linkStatusOf(path_);
}

std::error_code exchange(const std::string& /*first*/, const std::string& /*second*/) {
    return std::make_error_code(std::errc::not_supported);
}

} // namespace weft::platform
