#pragma once

#include "plugin_library.hpp"

#include <weft/host/game.hpp>

#include <chrono>

namespace weft::detail {

/// Tells when a game's plugins have been rebuilt. It polls, which also survives the removal of a whole build folder.
class PluginWatcher {
public:
    /// A file must stay the same from one look to the next before it counts as changed.
    static constexpr std::chrono::milliseconds kInterval{50};

    explicit PluginWatcher(const Game& game) : game_(game) {}

    /// Nothing, unless a file has changed since the last answer and all are at rest. Then, every plugin whose file
    /// differs from what runs: those that failed before are tried again with the rest, which they may have waited for.
    [[nodiscard]] std::vector<std::string> poll();

private:
    struct File {
        LibraryStamp seen;
        LibraryStamp answered;
    };

    const Game& game_;
    std::chrono::steady_clock::time_point nextLook_;
    std::map<std::string, File> files_;
};

} // namespace weft::detail
