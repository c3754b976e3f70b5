// Notices changes to the folders and files that a scan read. It tells of them once they have stopped, so that a save is
// one change however the editor goes about it. Where the system cannot watch, it asks for a scan at intervals.
#pragma once

#include <weft/core/diagnostics.hpp>

#include <chrono>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace weft {

/// What a scan depended on.
struct WatchList {
    /// Everything in these counts. Each ends in a slash.
    std::vector<std::string> folders;
    /// Files or folders that lie elsewhere, or do not exist yet.
    std::vector<std::string> names;
    /// When the scan began.
    std::chrono::system_clock::time_point since;
    /// How long it took.
    std::chrono::nanoseconds cost{};
};

/// What has changed on disk.
struct FileChanges {
    /// Whether anything at all may have changed, and not only `touched`.
    bool isUnknown = true;
    /// Each file or folder that was written, made, moved or removed.
    std::set<std::string> touched;
    /// Files that a program is still writing. They are told of again once it has finished.
    std::set<std::string> unfinished;
};

/// Watches one list at a time. It has no thread of its own.
class AssetWatcher {
public:
    using Clock = std::chrono::steady_clock;
    /// How long the files must have been left alone.
    static constexpr std::chrono::milliseconds kQuiet{100};
    /// How long a change waits at most for others to stop.
    static constexpr std::chrono::seconds kLongestWait{1};
    /// How long a file may stay open and unwritten before it counts as finished.
    static constexpr std::chrono::seconds kLongestPause{5};
    /// The least time between scans where the system cannot watch.
    static constexpr std::chrono::seconds kRescanInterval{1};

    /// It takes no more than `maxWatches` of the system's watches; each folder needs one.
    explicit AssetWatcher(Diagnostics& diagnostics, std::size_t maxWatches = std::numeric_limits<std::size_t>::max());
    AssetWatcher(const AssetWatcher&) = delete;
    AssetWatcher& operator=(const AssetWatcher&) = delete;
    ~AssetWatcher();

    /// Watches this list in place of the last. A folder that has changed since its scan counts as a change.
    void follow(const WatchList& list);
    /// The changes that have settled by `now`, if any. It never waits.
    [[nodiscard]] std::optional<FileChanges> poll(Clock::time_point now = Clock::now());

private:
    class Notifier;
    std::unique_ptr<Notifier> notifier_;
};

} // namespace weft
