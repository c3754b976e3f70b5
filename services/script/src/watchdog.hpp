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

    /// Both need Python's lock. Destroying the watchdog needs it free.
    void enter();
    void leave() { turn_.store(0, std::memory_order_relaxed); }

private:
    void watch(const std::stop_token& stop) const;

    /// The number of the present stay in Python, or 0.
    std::atomic<std::uint64_t> turn_{0};
    std::uint64_t turns_ = 0;
    unsigned long scriptThread_ = 0;
    std::jthread thread_;
};

} // namespace weft::script
