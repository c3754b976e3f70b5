#pragma once

#include "interpreter.hpp"

#include <weft/core/interrupt.hpp>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace weft::script {

/// After Ctrl-C, raises KeyboardInterrupt in a script that does not return by itself. Python's own signal handling
/// would reach only the thread that started the interpreter, and would also break into scripts that are about to end.
class Watchdog {
public:
    Watchdog() : thread_([this](const std::stop_token& stop) { watch(stop); }) {}

    /// Mark the start and the end of a call into scripts. Both need Python's lock, but the destructor must run without
    /// it.
    void enter() {
        scriptThread_ = PyThread_get_thread_ident();
        currentCall_.store(++callCount_, std::memory_order_relaxed);
    }

    void leave() { currentCall_.store(0, std::memory_order_relaxed); }

private:
    void watch(const std::stop_token& stop) const {
        constexpr std::chrono::milliseconds kGracePeriod(300);
        std::mutex mutex;
        std::unique_lock waiting(mutex);
        std::condition_variable_any never;
        for (std::uint64_t seen = 0;
             !never.wait_for(waiting, stop, kGracePeriod, [&stop] { return stop.stop_requested(); });) {
            const std::uint64_t call = interrupted() ? currentCall_.load() : 0;
            if (std::exchange(seen, call) == call && call != 0) {
                const PythonLock lock;
                if (currentCall_ == call) {
                    PyThreadState_SetAsyncExc(scriptThread_, PyExc_KeyboardInterrupt);
                }
            }
        }
    }

    /// The number of the current call into scripts, or 0 if there is none.
    std::atomic<std::uint64_t> currentCall_{0};
    std::uint64_t callCount_ = 0;
    unsigned long scriptThread_ = 0;
    std::jthread thread_;
};

} // namespace weft::script
