#include "open_file.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/interrupt.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

namespace weft {

FolderLock::FolderLock(const std::string& folder, std::chrono::milliseconds patience)
    : path_(folder), folder_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (folder_ < 0) {
        return;
    }
    closer_ = Registration([file = folder_] { ::close(file); });
    const auto deadline = std::chrono::steady_clock::now() + patience;
    // A game that saves as it ends has had its Ctrl-C already.
    const bool wasInterrupted = interrupted();
    while (::flock(folder_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (interrupted() != wasInterrupted || std::chrono::steady_clock::now() >= deadline) {
            throw Error({folder}, "another program is changing the files in this folder", "try again when it is done");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

bool FolderLock::isInPlace() const {
    return detail::isOpenAt(folder_, path_);
}

} // namespace weft
