#pragma once

#include <weft/core/file_watcher.hpp>
#include <weft/host/game.hpp>

namespace weft::detail {

/// Finds the plugins of a game that have been rebuilt.
class PluginWatcher {
public:
    explicit PluginWatcher(Game& game) : game_(game), files_(game.diagnostics()) {}

    /// The plugins to reload. None, unless a file has changed since the last report and no linker is at work. Then each
    /// plugin whose file differs from what runs, so that one that failed is retried with others that it may need.
    [[nodiscard]] std::vector<std::string> poll();

private:
    const Game& game_;
    FileWatcher files_;
    /// By path, the status of each watched file at the last report.
    std::map<std::string, platform::FileStatus> reported_;
    /// Whether the file watcher has seen changes that have not been checked yet.
    bool hasPendingChanges_ = false;
};

} // namespace weft::detail
