#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// For each name, the names that must come before it.
using Dependencies = std::map<std::string, std::set<std::string>>;

/// The names in an order that keeps every dependency, taking the alphabetically first wherever there is a choice.
/// Dependencies on names that are no key are ignored. Throws for a cycle, calling its members `what`.
[[nodiscard]] std::vector<std::string> dependencyOrder(Dependencies waiting, std::string_view what);

} // namespace weft::detail
