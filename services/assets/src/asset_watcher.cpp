#include <weft/assets/asset_watcher.hpp>
#include <weft/core/files.hpp>

#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <system_error>
#include <utility>

namespace weft {

/// inotify watches folders and not files, for an editor's save often replaces the file.
class AssetWatcher::Notifier {
public:
    Notifier(Diagnostics& diagnostics, std::size_t maxWatches)
        : diagnostics_(diagnostics), maxWatches_(maxWatches), events_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
        if (events_ < 0) {
            fallBack(std::generic_category().message(errno));
        }
    }
    Notifier(const Notifier&) = delete;
    Notifier& operator=(const Notifier&) = delete;
    ~Notifier() { stopEvents(); }

    void follow(const WatchList& list) {
        // Scans may take a tenth of the time.
        interval_ = std::max<Clock::duration>(kRescanInterval, list.cost * 10);
        std::map<int, Watch> next;
        for (const std::string& folder : list.folders) {
            if (Watch* watch = add(folder, list, next)) {
                watch->folders.insert(folder);
            }
        }
        for (std::string name : list.names) {
            while (!folderOf(name).empty() && !isFolder(folderOf(name))) {
                name = folderOf(name);
            }
            if (Watch* watch = add(folderOf(name), list, next)) {
                watch->names[fileNameOf(name)] = name;
            }
        }
        for (const auto& [number, watch] : watches_) {
            if (!next.contains(number) && events_ >= 0) {
                ::inotify_rm_watch(events_, number);
            }
        }
        watches_ = std::move(next);
    }

    std::optional<FileChanges> poll(Clock::time_point now) {
        if (events_ < 0) {
            lastChange_ = lastChange_.value_or(now);
            if (now - *lastChange_ < interval_) {
                return std::nullopt;
            }
            lastChange_ = now;
            return FileChanges();
        }
        now_ = now;
        if (std::exchange(hasMissedChanges_, false)) {
            noteUnknown();
        }
        readEvents();
        std::erase_if(writing_, [this](const auto& entry) {
            const bool hasPaused = now_ - entry.second >= kLongestPause;
            if (hasPaused) {
                note().touched.insert(entry.first);
            }
            return hasPaused;
        });
        if (!pending_ || (now - *lastChange_ < kQuiet && now - firstChange_ < kLongestWait)) {
            return std::nullopt;
        }
        for (const auto& [file, time] : writing_) {
            pending_->unfinished.insert(file);
        }
        return std::exchange(pending_, std::nullopt);
    }

private:
    /// One folder on disk, which links may give several paths.
    struct Watch {
        /// Those of its paths under which everything counts.
        std::set<std::string> folders;
        /// The names in it that count in any case, each with its path.
        std::map<std::string, std::string> names;
    };

    Watch* add(const std::string& folder, const WatchList& list, std::map<int, Watch>& next) {
        static constexpr std::uint32_t kEvents = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE |
                                                 IN_DELETE | IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR |
                                                 IN_EXCL_UNLINK;
        if (events_ < 0) {
            return nullptr;
        }
        const int number = ::inotify_add_watch(events_, folder.c_str(), kEvents);
        const bool isRefused = number < 0 && (errno == ENOSPC || errno == ENOMEM);
        if (isRefused || (number >= 0 && !next.contains(number) && next.size() >= maxWatches_)) {
            fallBack("the limit on watches was reached");
            return nullptr;
        }
        if (number < 0) {
            return nullptr;
        }
        // File times are coarse, and lag behind the clock.
        const std::time_t since = std::chrono::system_clock::to_time_t(list.since) - 2;
        if (struct stat status{};
            !watches_.contains(number) && ::stat(folder.c_str(), &status) == 0 && status.st_ctim.tv_sec >= since) {
            hasMissedChanges_ = true;
        }
        return &next[number];
    }

    void fallBack(const std::string& cause) {
        stopEvents();
        diagnostics_.note({}, "files cannot be watched (" + cause + "), so the assets are scanned at intervals",
                          "raise fs.inotify.max_user_watches or max_user_instances for quicker reloads");
    }

    void stopEvents() {
        if (events_ >= 0) {
            ::close(std::exchange(events_, -1));
        }
    }

    void readEvents() {
        // A writer that never stops must not hold up the step.
        static constexpr int kMostReads = 256;
        std::array<char, 16384> buffer; // NOLINT(*-member-init): every step comes here, and nearly all read nothing
        for (int reads = 0; reads < kMostReads; ++reads) {
            const ssize_t length = ::read(events_, buffer.data(), buffer.size());
            if (length <= 0) {
                return;
            }
            for (const char* at = buffer.data(); at < buffer.data() + length;) {
                inotify_event event{};
                std::memcpy(&event, at, sizeof event);
                take(event, event.len > 0 ? at + sizeof event : "");
                at += sizeof event + event.len;
            }
        }
    }

    void take(const inotify_event& event, const std::string& name) {
        if ((event.mask & IN_Q_OVERFLOW) != 0) {
            writing_.clear();
            noteUnknown();
        }
        const auto watch = watches_.find(event.wd);
        if (watch == watches_.end()) {
            return;
        }
        if (name.empty()) {
            noteUnknown();
            return;
        }
        for (const std::string& folder : watch->second.folders) {
            takeFile(event.mask, folder + name);
        }
        if (const auto named = watch->second.names.find(name); named != watch->second.names.end()) {
            takeFile(event.mask, named->second);
        }
    }

    void takeFile(std::uint32_t mask, const std::string& file) {
        // A link is made with no close to follow.
        struct stat status{};
        const bool isOpened = (mask & IN_CREATE) != 0 && ::lstat(file.c_str(), &status) == 0 &&
                              S_ISREG(status.st_mode) && status.st_nlink == 1;
        if ((mask & IN_ISDIR) != 0) {
            noteUnknown();
        } else if (isOpened || (mask & IN_MODIFY) != 0) {
            writing_[file] = now_;
        } else {
            if ((mask & IN_ATTRIB) == 0) {
                writing_.erase(file);
            }
            note().touched.insert(file);
        }
    }

    FileChanges& note() {
        if (!pending_) {
            pending_ = FileChanges{.isUnknown = false};
            firstChange_ = now_;
        }
        lastChange_ = now_;
        return *pending_;
    }

    void noteUnknown() { note().isUnknown = true; }

    Diagnostics& diagnostics_;
    std::size_t maxWatches_;
    /// Negative once it has fallen back to scanning.
    int events_;
    std::map<int, Watch> watches_;
    Clock::duration interval_ = kRescanInterval;
    bool hasMissedChanges_ = false;

    Clock::time_point now_;
    std::optional<FileChanges> pending_;
    Clock::time_point firstChange_;
    std::optional<Clock::time_point> lastChange_;
    /// The files that are open for writing, each with the time of its last write.
    std::map<std::string, Clock::time_point> writing_;
};

AssetWatcher::AssetWatcher(Diagnostics& diagnostics, std::size_t maxWatches)
    : notifier_(std::make_unique<Notifier>(diagnostics, maxWatches)) {}

AssetWatcher::~AssetWatcher() = default;

void AssetWatcher::follow(const WatchList& list) {
    notifier_->follow(list);
}

std::optional<FileChanges> AssetWatcher::poll(Clock::time_point now) {
    return notifier_->poll(now);
}

} // namespace weft
