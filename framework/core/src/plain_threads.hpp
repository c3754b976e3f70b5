#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <future>
#include <vector>

namespace weft::detail {

/// A parallel loop on new threads, for ThreadSanitizer. The ranges are dealt out in turn and nothing orders the threads
/// before their end, so it sees a race between neighbouring ranges however the threads happen to be timed.
inline void runOnPlainThreads(unsigned threads, std::size_t count, std::size_t grain,
                              const std::function<void(std::size_t, std::size_t)>& body) {
    constexpr std::size_t kRangesPerThread = 8;
    const std::size_t length = std::max({grain, count / (threads * kRangesPerThread), std::size_t{1}});
    const auto runShare = [&](std::size_t share) {
        for (std::size_t begin = share * length; begin < count; begin += threads * length) {
            body(begin, std::min(begin + length, count));
        }
    };
    // After an exception, each of these waits for its thread as it goes.
    std::vector<std::future<void>> others;
    for (std::size_t share = 1; share < threads && share * length < count; ++share) {
        others.push_back(std::async(std::launch::async, runShare, share));
    }
    runShare(0);
    for (std::future<void>& other : others) {
        other.get();
    }
}

} // namespace weft::detail
