#include <weft/core/interrupt.hpp>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace weft {
namespace {

// Signals belong to the process, so this is the framework's one global: when the first came, in ms; 0 if none has.
std::atomic<std::int64_t> firstInterrupt{0};

void onInterrupt(int signal) {
    timespec now{};
    static_cast<void>(clock_gettime(CLOCK_MONOTONIC, &now));
    const std::int64_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000 + 1;
    std::int64_t first = 0;
    // `timeout` and terminals can deliver one request twice, so a quick second signal is the same request.
    if (!firstInterrupt.compare_exchange_strong(first, milliseconds) && milliseconds - first >= 1000) {
        static_cast<void>(std::signal(signal, SIG_DFL));
        static_cast<void>(std::raise(signal));
    }
}

} // namespace

void catchInterrupts() {
    firstInterrupt = 0;
    struct sigaction action{};
    action.sa_handler = onInterrupt;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    if (struct sigaction inherited{}; sigaction(SIGHUP, nullptr, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
}

bool interrupted() {
    return firstInterrupt.load(std::memory_order_relaxed) != 0;
}

} // namespace weft
