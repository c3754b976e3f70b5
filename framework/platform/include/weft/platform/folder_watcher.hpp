#pragma once

#include <functional>
#include <memory>
#include <string>
#include <system_error>

namespace weft::platform {

/// The system's notices of changes in folders, as they come. It has no thread. weft::FileWatcher is built on it.
class FolderWatcher {
public:
    /// Gets the name of an entry that was made, written, moved or removed; an empty one for the folder itself.
    using Handler = std::function<void(const std::string& name)>;
    /// Watches for as long as it lives, which must not be longer than its watcher does.
    using Watch = std::shared_ptr<void>;

    FolderWatcher();
    FolderWatcher(const FolderWatcher&) = delete;
    FolderWatcher& operator=(const FolderWatcher&) = delete;
    ~FolderWatcher();

    /// Watches one folder, but not those in it. Gives null, and sets `error`, if the system refuses.
    [[nodiscard]] Watch add(const std::string& folder, Handler handler, std::error_code& error);
    /// Calls the handlers for what has happened, and never waits. Gives false if notices may have been lost.
    [[nodiscard]] bool poll();

private:
    /// Hides libuv.
    struct Loop;
    std::unique_ptr<Loop> loop_;
};

} // namespace weft::platform
