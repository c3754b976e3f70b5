// Notices changes to folders and files, for the reloading of assets and plugins. It reports them once they have
// stopped, so that a save is one change however the editor goes about it.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/platform/files.hpp>
#include <weft/platform/folder_watcher.hpp>

#include <chrono>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace weft {

/// What to watch. All paths are absolute.
struct WatchList {
    /// Everything in these counts. Each ends in a slash.
    std::vector<std::string> folders;
    /// Files or folders that lie elsewhere, or do not exist yet.
    std::vector<std::string> names;
    /// When the caller began to read them.
    std::chrono::system_clock::time_point since;

    /// Adds a name and, if it is a link, each name that it leads to.
    void addName(std::string name);
};

/// What has changed on disk.
struct FileChanges {
    /// Whether anything at all may have changed, and not only `touched`. Call `follow` again after that.
    bool isUnknown = true;
    /// Each file or folder that was written, made, moved or removed.
    std::set<std::string> touched;
    /// Files that a program is still writing. They are reported again once it has finished.
    std::set<std::string> unfinished;
};

/// Watches one list at a time. It has no thread of its own.
class FileWatcher {
public:
    using Clock = std::chrono::steady_clock;
    /// How long the files must have been left alone.
    static constexpr std::chrono::milliseconds kQuiet{100};
    /// How long a change waits at most for others to stop.
    static constexpr std::chrono::seconds kLongestWait{1};
    /// How long a file may stay open and unwritten before it counts as finished.
    static constexpr std::chrono::seconds kLongestPause{5};

    /// It takes no more than `maxWatches` of the system's watches; each folder needs one.
    explicit FileWatcher(Diagnostics& diagnostics, std::size_t maxWatches = std::numeric_limits<std::size_t>::max())
        : diagnostics_(diagnostics), maxWatches_(maxWatches) {}

    /// Watches this list in place of the last. A folder that has changed since `list.since` counts as a change, and
    /// the first that cannot be watched gets a warning.
    void follow(const WatchList& list);
    /// The changes that have settled by `now`, if any. It never waits.
    [[nodiscard]] std::optional<FileChanges> poll(Clock::time_point now = Clock::now());

private:
    /// One folder on disk, which links may give several paths. Files are watched through their folders, since an
    /// editor's save often replaces the file.
    struct Folder {
        platform::FolderWatcher::Watch watch;
        /// Whether the folder may have been removed, and another may have taken its id.
        bool isStale = false;
        /// Those of its paths under which everything counts.
        std::set<std::string> paths;
        /// The names in it that count in any case, each with its path.
        std::map<std::string, std::string> names;
    };
    using Folders = std::map<platform::FileId, Folder>;

    Folder* watchFolder(const std::string& path, const WatchList& list, Folders& earlier);
    void readNotices();
    void noteFile(const std::string& path);
    /// The changes that have yet to be reported. Asking for them starts the quiet time again.
    FileChanges& noteChange();

    Diagnostics& diagnostics_;
    std::size_t maxWatches_;
    bool hasWarned_ = false;
    platform::FolderWatcher system_;
    Folders folders_;
    /// What the system has said, and `readNotices` has yet to read: a folder, and a name in it.
    std::set<std::pair<platform::FileId, std::string>> notices_;
    bool hasMissedChanges_ = false;

    Clock::time_point now_;
    std::optional<FileChanges> pending_;
    Clock::time_point firstChange_;
    Clock::time_point lastChange_;
    /// The files that are open for writing, each with the time of its last write.
    std::map<std::string, Clock::time_point> writing_;
};

} // namespace weft
