#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string_view>

namespace weft {

/// How far a long job has come.
struct Progress {
    /// Such as `scanning`.
    std::string_view task;
    /// The number of files that are done.
    std::size_t done = 0;
    /// The number of files in all; 0 if it is not known.
    std::size_t total = 0;
    /// Set in the last report of a task, whether or not it succeeded.
    bool isOver = false;
};

/// Receives reports one at a time, from any thread. It may be empty.
using ProgressSink = std::function<void(const Progress&)>;

/// Shows each task that has lasted `delay` on one line, which it then clears. Empty unless `stream` is a terminal.
[[nodiscard]] ProgressSink terminalProgress(int stream = 2,
                                            std::chrono::milliseconds delay = std::chrono::milliseconds(500));

} // namespace weft
