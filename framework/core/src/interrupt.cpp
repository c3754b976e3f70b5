#include <weft/core/interrupt.hpp>
#include <weft/platform/process.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>

namespace weft {
namespace {

// Signals belong to the process, so this is global: when the first came, in ms; 0 if none has.
std::atomic<std::int64_t> firstInterrupt{0};

/// Says whether an earlier request has gone unanswered for a second.
bool noteInterrupt() {
    const std::int64_t now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1) + 1;
    std::int64_t first = 0;
    // `timeout` and terminals can deliver one request twice, so a quick second signal is the same request.
    return !firstInterrupt.compare_exchange_strong(first, now) && now - first >= 1000;
}

} // namespace

void catchInterrupts() {
    firstInterrupt = 0;
    platform::catchStopSignals(noteInterrupt);
}

void requestInterrupt() {
    noteInterrupt();
}

bool interrupted() {
    return firstInterrupt.load(std::memory_order_relaxed) != 0;
}

} // namespace weft
