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
    /// Folders in which every entry is watched. Each ends in a slash.
    std::vector<std::string> folders;
    /// Single files or folders to watch, which need not exist yet.
    std::vector<std::string> names;
    /// When the caller began to read these files. Changes since then are reported too.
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
    /// The debounce time: how long no file must have changed before changes are reported.
    static constexpr std::chrono::milliseconds kQuiet{100};
    /// The longest delay of a report while further changes keep coming.
    static constexpr std::chrono::seconds kLongestWait{1};
    /// How long a file may stay open and unwritten before it counts as finished.
    static constexpr std::chrono::seconds kLongestPause{5};

    /// It takes no more than `maxWatches` of the system's watches; each folder needs one.
    explicit FileWatcher(Diagnostics& diagnostics, std::size_t maxWatches = std::numeric_limits<std::size_t>::max())
        : diagnostics_(diagnostics), maxWatches_(maxWatches) {}

    /// Watches this list in place of the last. A folder that has changed since `list.since` counts as a change, and
    /// the first one past the system's limit on watches gets a warning.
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
        /// The folder's paths that are in `WatchList::folders`.
        std::set<std::string> paths;
        /// The folder's entries that are in `WatchList::names`, each with its full path.
        std::map<std::string, std::string> names;
    };
    using Folders = std::map<platform::FileId, Folder>;

    Folder* watchFolder(const std::string& path, const WatchList& list, Folders& earlier);
    void readEvents();
    void recordFile(const std::string& path);
    /// Restarts the debounce time, and gives the pending changes for the caller to add to.
    FileChanges& recordChange();

    Diagnostics& diagnostics_;
    std::size_t maxWatches_;
    bool hasWarned_ = false;
    platform::FolderWatcher system_;
    Folders folders_;
    /// The system's events that `readEvents` has yet to handle: a folder, and a name in it.
    std::set<std::pair<platform::FileId, std::string>> events_;
    bool hasMissedChanges_ = false;

    Clock::time_point now_;
    std::optional<FileChanges> pending_;
    Clock::time_point firstChange_;
    Clock::time_point lastChange_;
    /// The files that are open for writing, each with the time of its last write.
    std::map<std::string, Clock::time_point> writing_;
};

} // namespace weft
