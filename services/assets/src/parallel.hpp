#pragma once

#include <weft/core/workers.hpp>

namespace weft::detail {

/// Calls `body(index)` for each index below `count`, and waits. Up to `grain` indices are not split between threads.
template <class Index, class Body>
void parallelFor(Workers& workers, Index count, std::size_t grain, const Body& body) {
    workers.forEachRange(count, grain, [&body](std::size_t begin, std::size_t end) {
        for (auto index = static_cast<Index>(begin); index < end; ++index) {
            body(index);
        }
    });
}

/// Runs two jobs, at once if there is a thread for each, and waits for both.
template <class First, class Second>
void parallelInvoke(Workers& workers, const First& first, const Second& second) {
    parallelFor(workers, 2U, 1, [&](unsigned job) { job == 0 ? first() : second(); });
}

} // namespace weft::detail
