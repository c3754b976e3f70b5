#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace weft::script {

/// After Ctrl-C, raises KeyboardInterrupt in a script that does not return by itself. Python's own signal handling
/// would reach only the thread that started the interpreter, and would also break into scripts that are about to end.
class Watchdog {
public:
    Watchdog();

    /// Mark the start and the end of a call into scripts. Both need Python's lock, but the destructor must run without
    /// it.
    void enter();
    void leave() { currentCall_.store(0, std::memory_order_relaxed); }

private:
    void watch(const std::stop_token& stop) const;

    /// The number of the current call into scripts, or 0 if there is none.
    std::atomic<std::uint64_t> currentCall_{0};
    std::uint64_t callCount_ = 0;
    unsigned long scriptThread_ = 0;
    std::jthread thread_;
};

} // namespace weft::script
