#include "watchdog.hpp"

#include "interpreter.hpp"

#include <weft/core/interrupt.hpp>

#include <condition_variable>
#include <mutex>

namespace weft::script {

Watchdog::Watchdog() : thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Watchdog::enter() {
    scriptThread_ = PyThread_get_thread_ident();
    turn_.store(++turns_, std::memory_order_relaxed);
}

void Watchdog::watch(const std::stop_token& stop) const {
    constexpr std::chrono::milliseconds kPatience(300);
    std::mutex mutex;
    std::unique_lock waiting(mutex);
    std::condition_variable_any never;
    for (std::uint64_t seen = 0;
         !never.wait_for(waiting, stop, kPatience, [&stop] { return stop.stop_requested(); });) {
        const std::uint64_t turn = interrupted() ? turn_.load() : 0;
        if (std::exchange(seen, turn) == turn && turn != 0) {
            const PythonLock lock;
            if (turn_ == turn) {
                PyThreadState_SetAsyncExc(scriptThread_, PyExc_KeyboardInterrupt);
            }
        }
    }
}

} // namespace weft::script
