#include "watchdog.hpp"

#include "interpreter.hpp"

#include <weft/core/interrupt.hpp>

#include <condition_variable>
#include <mutex>

namespace weft::script {

Watchdog::Watchdog() : thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Watchdog::enter() {
    scriptThread_ = PyThread_get_thread_ident();
    currentCall_.store(++callCount_, std::memory_order_relaxed);
}

void Watchdog::watch(const std::stop_token& stop) const {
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

} // namespace weft::script
