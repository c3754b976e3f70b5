#include <weft/core/file_watcher.hpp>
#include <weft/core/files.hpp>

#include <utility>

namespace weft {

void WatchList::addName(std::string name) {
    static constexpr int kMaxLinks = 40;
    for (int links = 0; links < kMaxLinks; ++links) {
        const std::optional<std::string> target = platform::linkTarget(names.emplace_back(name));
        if (!target) {
            return;
        }
        name = absolutePath(*target, realPath(folderOf(name)));
    }
}

void FileWatcher::follow(const WatchList& list) {
    Folders earlier = std::exchange(folders_, {});
    std::erase_if(earlier, [](const auto& each) { return each.second.isStale; });
    for (const std::string& path : list.folders) {
        if (Folder* folder = watchFolder(path, list, earlier)) {
            folder->paths.insert(path);
        }
    }
    for (std::string name : list.names) {
        while (!folderOf(name).empty() && !isFolder(folderOf(name))) {
            name = folderOf(name);
        }
        if (Folder* folder = watchFolder(folderOf(name), list, earlier)) {
            folder->names[fileNameOf(name)] = name;
        }
    }
}

FileWatcher::Folder* FileWatcher::watchFolder(const std::string& path, const WatchList& list, Folders& earlier) {
    const platform::FileStatus status = platform::statusOf(path);
    if (status.kind != platform::FileKind::Folder) {
        return nullptr;
    }
    if (const auto known = folders_.find(status.id); known != folders_.end()) {
        return &known->second;
    }
    if (const auto kept = earlier.extract(status.id)) {
        return &(folders_[status.id] = {kept.mapped().watch});
    }
    const auto onEvent = [this, id = status.id](const std::string& name) { events_.emplace(id, name); };
    std::error_code error = std::make_error_code(std::errc::no_space_on_device);
    if (const auto watch = folders_.size() < maxWatches_ ? system_.add(path, onEvent, error) : nullptr) {
        // File times are coarse, and lag behind the clock.
        hasMissedChanges_ |= platform::statusOf(path).changed >= list.since - std::chrono::seconds(3);
        return &(folders_[status.id] = {watch});
    }
    const bool isAtLimit = error == std::errc::no_space_on_device || error == std::errc::too_many_files_open;
    if (isAtLimit && !std::exchange(hasWarned_, true)) {
        diagnostics_.warning({path}, "the system's limit on watches is reached, so changes from here on do not reload",
                             "raise fs.inotify.max_user_watches or max_user_instances");
    }
    return nullptr;
}

std::optional<FileChanges> FileWatcher::poll(Clock::time_point now) {
    now_ = now;
    readEvents();
    std::erase_if(writing_, [this](const auto& entry) {
        const bool isFinished = now_ - entry.second >= kLongestPause || !platform::isBeingWritten(entry.first);
        if (isFinished) {
            recordChange().touched.insert(entry.first);
        }
        return isFinished;
    });
    if (!pending_ || (now - lastChange_ < kQuiet && now - firstChange_ < kLongestWait)) {
        return std::nullopt;
    }
    for (const auto& [file, time] : writing_) {
        pending_->unfinished.insert(file);
    }
    return std::exchange(pending_, std::nullopt);
}

void FileWatcher::readEvents() {
    if (!system_.poll()) {
        for (const auto& [id, folder] : folders_) {
            events_.emplace(id, "");
        }
    }
    if (std::exchange(hasMissedChanges_, false)) {
        recordChange().isUnknown = true;
    }
    for (const auto& [id, name] : std::exchange(events_, {})) {
        const auto found = folders_.find(id);
        if (found == folders_.end()) {
            continue;
        }
        Folder& folder = found->second;
        if (name.empty()) {
            folder.isStale = recordChange().isUnknown = true;
            continue;
        }
        for (const std::string& path : folder.paths) {
            recordFile(path + name);
        }
        if (const auto named = folder.names.find(name); named != folder.names.end()) {
            recordFile(named->second);
        }
    }
}

void FileWatcher::recordFile(const std::string& path) {
    const platform::FileKind kind = platform::statusOf(path).kind;
    if (kind == platform::FileKind::Folder) {
        recordChange().isUnknown = true;
    } else if (kind == platform::FileKind::Regular) {
        // `poll` goes on to ask whether its writer has finished.
        writing_[path] = now_;
    } else {
        writing_.erase(path);
        recordChange().touched.insert(path);
    }
}

FileChanges& FileWatcher::recordChange() {
    if (!pending_) {
        pending_ = FileChanges{.isUnknown = false};
        firstChange_ = now_;
    }
    lastChange_ = now_;
    return *pending_;
}

} // namespace weft
