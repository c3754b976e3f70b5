#include "plain_threads.hpp"

#include <weft/core/registration.hpp>
#include <weft/core/workers.hpp>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#if defined(__SANITIZE_THREAD__)
#define WEFT_THREADS_ARE_SANITIZED true
#elif defined(__has_feature)
#define WEFT_THREADS_ARE_SANITIZED __has_feature(thread_sanitizer)
#else
#define WEFT_THREADS_ARE_SANITIZED false
#endif

namespace weft {

struct Workers::Arena {
    explicit Arena(unsigned count) : threads(count), arena(static_cast<int>(count)) {}
    unsigned threads;
    tbb::task_arena arena;
};

Workers::Workers(unsigned threads) {
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    if (const unsigned used = threads == 0 ? cores : std::min(threads, cores); used > 1) {
        arena_ = std::make_unique<Arena>(used);
    }
}

Workers::~Workers() = default;

void Workers::run(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body) {
    if (!arena_ || count <= grain) {
        body(0, count);
        return;
    }
    // ThreadSanitizer cannot see how oneTBB's library orders its tasks, and would report races that are none.
    if constexpr (WEFT_THREADS_ARE_SANITIZED) {
        detail::runOnPlainThreads(arena_->threads, count, grain, body);
        return;
    }
    using Range = tbb::blocked_range<std::size_t>;
    // Nesting is a fact about the thread, whichever Workers started the outer loop.
    thread_local bool isInRange = false;
    const auto loop = [&] {
        tbb::parallel_for(Range(0, count, std::max<std::size_t>(grain, 1)), [&body](const Range& range) {
            const Registration leave([outer = std::exchange(isInRange, true)] { isInRange = outer; });
            body(range.begin(), range.end());
        });
    };
    // A loop within a loop may hold a lock, so while it waits it takes no range of the outer one. The outer one is not
    // isolated, since its thread could then not help with the inner ones.
    arena_->arena.execute([&] { isInRange ? tbb::this_task_arena::isolate(loop) : loop(); });
}

} // namespace weft
