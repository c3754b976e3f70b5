#pragma once

#include <chrono>

namespace weft::inspector {

/// Limits work that is repeated in every frame to one part in `ratio` of real time, however large the game is.
struct Throttle {
    /// Calls `work` if it is forced, or if enough time has passed since the last call.
    void run(bool isForced, const auto& work) {
        if (const auto start = std::chrono::steady_clock::now(); isForced || start >= next) {
            work();
            next = start + (std::chrono::steady_clock::now() - start) * ratio;
        }
    }

    int ratio = 1;
    std::chrono::steady_clock::time_point next;
};

} // namespace weft::inspector
