#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace weft {

/// Runs loops on several threads. A loop's result is the same on any number of them as long as each range writes only
/// its own elements.
class Workers {
public:
    /// Uses at most `threads` threads, and no more than there are cores; 0 is one a core.
    explicit Workers(unsigned threads = 0);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls `body(begin, end)` on ranges that cover [0, count) once, and waits. Up to `grain` items are not split.
    template <class Body>
    void forEachRange(std::size_t count, std::size_t grain, const Body& body) {
        run(count, grain, std::cref(body));
    }

private:
    void run(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body);

    /// Hides oneTBB.
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

} // namespace weft
