#pragma once

#include <weft/platform/files.hpp>

#include <chrono>
#include <string>

namespace weft {

/// Makes programs take turns at reading, changing and writing back a folder's files, so that no change is lost. The
/// lock is the system's, on the folder itself: it leaves no file, and ends with its process. Readers need none.
class FolderLock {
public:
    /// Waits for the lock. Throws after `timeout`, or at Ctrl-C. A folder that is missing, or on a file system with no
    /// locks, is not locked. One thread must not lock a folder twice.
    explicit FolderLock(const std::string& folder, std::chrono::milliseconds timeout = std::chrono::minutes(1));

    /// Whether the folder was there, and has been neither moved nor removed since.
    [[nodiscard]] bool isInPlace() const { return folder_.isAt(path_); }

private:
    std::string path_;
    platform::File folder_;
};

} // namespace weft
