#include <weft/core/diagnostics.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/interrupt.hpp>

#include <thread>

namespace weft {

FolderLock::FolderLock(const std::string& folder, std::chrono::milliseconds timeout)
    : path_(folder), folder_(folder, platform::File::Mode::Folder) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    // A game that saves as it ends has had its Ctrl-C already.
    const bool wasInterrupted = interrupted();
    while (folder_ && folder_.tryLock() == platform::File::Lock::Busy) {
        if (interrupted() != wasInterrupted || std::chrono::steady_clock::now() >= deadline) {
            throw Error({folder}, "another program is changing the files in this folder", "try again when it is done");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

} // namespace weft
