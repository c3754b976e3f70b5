#include "dependency_order.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// Names a cycle. Each remaining name depends on another, so any walk along the dependencies finds one.
std::string describeCycle(const Dependencies& waiting) {
    std::vector<std::string> walk;
    std::string name = waiting.begin()->first;
    while (std::ranges::find(walk, name) == walk.end()) {
        walk.push_back(name);
        name = *waiting.at(name).begin();
    }
    return join({std::ranges::find(walk, name), walk.end()}, " -> ") + " -> " + name;
}

} // namespace

std::vector<std::string> dependencyOrder(Dependencies waiting, std::string_view what) {
    for (auto& [name, needs] : waiting) {
        std::erase_if(needs, [&waiting](const std::string& need) { return !waiting.contains(need); });
    }
    std::vector<std::string> order;
    while (!waiting.empty()) {
        const auto ready = std::ranges::find_if(waiting, [](const auto& entry) { return entry.second.empty(); });
        if (ready == waiting.end()) {
            throw Error(fmt::format("{} wait for each other in a cycle: {}", what, describeCycle(waiting)));
        }
        order.push_back(ready->first);
        waiting.erase(ready);
        for (auto& [name, needs] : waiting) {
            needs.erase(order.back());
        }
    }
    return order;
}

} // namespace weft::detail
