#include "plugin_watcher.hpp"

#include "plugin_library.hpp"

namespace weft::detail {

std::vector<std::string> PluginWatcher::poll() {
    // Weft's own plugins are rebuilt along with the libraries that they link, which cannot be replaced.
    const auto isWatched = [](const auto& plugin) { return plugin.second && !plugin.first.starts_with("weft_"); };
    bool needsFollowing = files_.poll().has_value();
    for (const auto& plugin : game_.plugins_) {
        needsFollowing |=
            isWatched(plugin) && reported_.try_emplace(plugin.second->path(), plugin.second->status()).second;
    }
    if (needsFollowing) {
        // A whole build folder may have gone or come back, and a link may lead elsewhere.
        WatchList list;
        for (const auto& [path, status] : reported_) {
            list.addName(path);
        }
        files_.follow(list);
        hasPendingChanges_ = true;
    }
    if (!hasPendingChanges_) {
        return {};
    }
    std::map<std::string, platform::FileStatus> touched;
    for (const auto& plugin : game_.plugins_) {
        const auto status = isWatched(plugin) ? platform::statusOf(plugin.second->path()) : platform::FileStatus();
        if (!status.exists() || status == plugin.second->status()) {
            continue;
        }
        // A linker that maps its output gives it its full length first, so the bytes cannot show that it is unfinished.
        if (platform::isBeingWritten(plugin.second->path())) {
            return {};
        }
        touched[plugin.first] = status;
    }
    hasPendingChanges_ = false;
    bool hasUnreportedChange = false;
    for (const auto& [name, status] : touched) {
        hasUnreportedChange |= std::exchange(reported_[game_.plugins_.at(name)->path()], status) != status;
    }
    std::vector<std::string> changed;
    for (const auto& [name, status] : touched) {
        if (hasUnreportedChange && !game_.plugins_.at(name)->matchesItsFile()) {
            changed.push_back(name);
        }
    }
    return changed;
}

} // namespace weft::detail
