#pragma once

#include <weft/core/workers.hpp>

namespace weft::detail {

/// Runs two jobs, at once if there is a thread for each, and waits for both.
template <class First, class Second>
void runSideBySide(Workers& workers, const First& first, const Second& second) {
    workers.forEachRange(2, 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t job = begin; job < end; ++job) {
            job == 0 ? first() : second();
        }
    });
}

} // namespace weft::detail
