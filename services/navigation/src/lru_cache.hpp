#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace weft::detail {

/// A least-recently-used cache. `items` is in the order of last use, and `steps` has the step of each use.
template <class T>
struct LruCache {
    /// Past the soft limit, what was not used in this step or the last is dropped; past the hard one, anything may be.
    static constexpr std::size_t kSoftLimit = 4;
    static constexpr std::size_t kHardLimit = 64;

    void use(std::size_t index, std::uint64_t step) {
        const auto place = static_cast<std::ptrdiff_t>(index);
        std::rotate(items.begin() + place, items.begin() + place + 1, items.end());
        steps.erase(steps.begin() + place);
        steps.push_back(step);
    }

    void add(T item, std::uint64_t step) {
        while (items.size() >= kHardLimit || (items.size() >= kSoftLimit && steps.front() + 1 < step)) {
            drop(0);
        }
        items.push_back(std::move(item));
        steps.push_back(step);
    }

    void drop(std::size_t index) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
    }

    /// The index of the first that passes a test, if any does.
    template <class Test>
    [[nodiscard]] std::optional<std::size_t> find(const Test& test) const {
        const auto found = std::ranges::find_if(items, test);
        return found != items.end() ? std::optional(static_cast<std::size_t>(found - items.begin())) : std::nullopt;
    }

    std::vector<T> items;
    std::vector<std::uint64_t> steps;
};

} // namespace weft::detail
