#include <weft/core/interrupt.hpp>
#include <weft/platform/process.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>

namespace weft {
namespace {

// Global, since signals belong to the process: the steady clock in ms at the first interrupt, or 0 if there was none.
std::atomic<std::int64_t> firstInterrupt{0};

/// Sets the flag, and says whether an earlier interrupt has gone unhandled for a second.
bool recordInterrupt() {
    const std::int64_t now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1) + 1;
    std::int64_t first = 0;
    // `timeout` and terminals can deliver one request twice, so a quick second signal is the same request.
    return !firstInterrupt.compare_exchange_strong(first, now) && now - first >= 1000;
}

} // namespace

void catchInterrupts() {
    firstInterrupt = 0;
    platform::catchStopSignals(recordInterrupt);
}

void requestInterrupt() {
    recordInterrupt();
}

bool interrupted() {
    return firstInterrupt.load(std::memory_order_relaxed) != 0;
}

} // namespace weft
