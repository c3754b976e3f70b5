#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace weft::script {

/// Thousands of behaviours do not fit in the cache, and a short handler then spends most of its time waiting for its
/// own objects. They step in nearly the same order each time, so the last step tells what will be needed soon.
class StepPrefetcher {
public:
    /// What one handler touches. These are never read, so they may dangle.
    using Places = std::array<const void*, 6>;

    /// Notes the next handler of this step.
    void visit(const Places& places) {
        constexpr std::size_t kAhead = 4;
        if (next_ + kAhead < order_.size()) {
            for (const void* place : order_[next_ + kAhead]) {
                __builtin_prefetch(place, 1);
            }
        }
        (next_ < order_.size() ? order_[next_] : order_.emplace_back()) = places;
        ++next_;
    }
    void endStep() { next_ = 0; }

private:
    std::vector<Places> order_;
    std::size_t next_ = 0;
};

} // namespace weft::script
