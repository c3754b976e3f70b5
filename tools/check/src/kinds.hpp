// Checks that the URNs in properties and settings match assets of the kinds that are declared for them.
#pragma once

#include <weft/world/checks.hpp>

namespace weft::detail {

/// Reports a URN that matches assets, but none of `kinds`.
void checkKind(const AssetReference& reference, const std::vector<std::string>& kinds, Checker& checker);

/// Calls `checkKind` for each of a plan's `values` for which its model declares a kind.
void checkKinds(const EntityPlan& plan, const std::vector<AuthoredValue>& values, Checker& checker);

/// Reports each `kind` in a model's file that is a misspelling of a known one.
void checkKindNames(const ModelFile& file, Checker& checker);

} // namespace weft::detail
