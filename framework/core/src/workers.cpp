#include "plain_threads.hpp"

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
    arena_->arena.execute([&] {
        // Isolated, so that a loop within a loop may hold a lock: while it waits, it takes no range of the outer one.
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(Range(0, count, std::max<std::size_t>(grain, 1)),
                              [&body](const Range& range) { body(range.begin(), range.end()); });
        });
    });
}

} // namespace weft
