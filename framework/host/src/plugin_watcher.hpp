#pragma once

#include <weft/core/file_watcher.hpp>
#include <weft/host/game.hpp>

namespace weft::detail {

/// Finds the plugins of a game that have been rebuilt.
class PluginWatcher {
public:
    explicit PluginWatcher(Game& game) : game_(game), files_(game.diagnostics()) {}

    /// Nothing, unless a file has changed since the last answer and no linker is at work. Then, every plugin whose file
    /// differs from what runs: those that failed before are tried again with the rest, which they may have waited for.
    [[nodiscard]] std::vector<std::string> poll();

private:
    const Game& game_;
    FileWatcher files_;
    /// By path, each watched file as it was at the last answer.
    std::map<std::string, platform::FileStatus> answered_;
    /// Whether there are changes that have had no answer yet.
    bool isDue_ = false;
};

} // namespace weft::detail
