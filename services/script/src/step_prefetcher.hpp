#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace weft::script {

/// Thousands of behaviours do not fit in the cache, and a short handler then spends most of its time waiting for its
/// own objects. They step in nearly the same order each time, so the last step tells what will be needed soon.
class StepPrefetcher {
public:
    /// The addresses that one step handler touches. They are only prefetched, so they may dangle.
    using Addresses = std::array<const void*, 6>;

    /// Records the addresses of the handler that runs now, and prefetches those of one that will run soon.
    void visit(const Addresses& addresses) {
        constexpr std::size_t kAhead = 4;
        if (next_ + kAhead < order_.size()) {
            for (const void* address : order_[next_ + kAhead]) {
                __builtin_prefetch(address, 1);
            }
        }
        (next_ < order_.size() ? order_[next_] : order_.emplace_back()) = addresses;
        ++next_;
    }
    void endStep() { next_ = 0; }

private:
    std::vector<Addresses> order_;
    std::size_t next_ = 0;
};

} // namespace weft::script
