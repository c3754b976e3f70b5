#include "plugin_watcher.hpp"

#include <algorithm>

namespace weft::detail {

std::vector<std::string> PluginWatcher::poll() {
    const auto now = std::chrono::steady_clock::now();
    if (now < nextLook_) {
        return {};
    }
    nextLook_ = now + kInterval;

    std::map<std::string, const PluginLibrary*> touched;
    bool hasNews = false;
    bool isAtRest = true;
    for (const auto& [name, library] : game_.plugins_) {
        // Weft's own are rebuilt along with the libraries that they link, which cannot be replaced.
        if (!library || name.starts_with("weft_")) {
            continue;
        }
        File& file = files_.try_emplace(name, File{library->stamp(), library->stamp()}).first->second;
        const LibraryStamp stamp = LibraryStamp::of(library->path());
        isAtRest &= std::exchange(file.seen, stamp) == stamp;
        if (stamp.exists() && stamp != library->stamp()) {
            touched[name] = library.get();
            hasNews |= stamp != file.answered;
        }
    }
    const auto isUnfinished = [](const auto& each) { return isBeingWritten(each.second->path()); };
    if (!hasNews || !isAtRest || std::ranges::any_of(touched, isUnfinished)) {
        return {};
    }
    std::vector<std::string> changed;
    for (const auto& [name, library] : touched) {
        files_[name].answered = files_[name].seen;
        if (!library->matchesItsFile()) {
            changed.push_back(name);
        }
    }
    return changed;
}

} // namespace weft::detail
