#include "groups.hpp"

#include <weft/collision/group_rule.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft::detail {

void GroupCheck::note(const EntityPlan& plan, Diagnostics& diagnostics) {
    const AuthoredValue* own = plan.find("Group");
    const AuthoredValue* accepted = plan.find("CollidesWith");
    if (own == nullptr || accepted == nullptr || own->type != ValueType::String ||
        accepted->type != ValueType::String) {
        return;
    }
    const std::string_view group = trim(std::get<std::string>(own->value));
    if (const std::optional<Diagnostic> fault = faultOfGroup(group)) {
        diagnostics.error(own->where, fault->message, fault->hint);
    } else if (!group.empty()) {
        groups_.try_emplace(foldCase(group), group);
    }
    for (const std::string_view name : groupNamesIn(std::get<std::string>(accepted->value))) {
        uses_[std::string(name)].emplace(accepted->where.file, accepted->where.line);
    }
}

void GroupCheck::finish(Checker& checker) {
    if (uses_.empty()) {
        return;
    }
    // Code may spawn a plugin's model that no file uses. Its faults are reported where it is used.
    Diagnostics ignored;
    ModelLibrary models(checker.assets, checker.registry, ignored);
    for (const std::string& name : checker.registry.names<BuiltInModel>()) {
        if (const auto model = models.find(name)) {
            note({.model = model}, checker.diagnostics);
        }
    }
    std::vector<std::string> groups{"all", "none"};
    std::ranges::copy(std::views::values(groups_), std::back_inserter(groups));
    // Each is a search of every group, so only the first few unknown names get one.
    std::size_t searches = 0;
    for (const auto& [name, places] : uses_) {
        const auto isGroup = [this](const std::string& word) { return groups_.contains(word); };
        std::optional<Diagnostic> fault = faultOfListedName(name, isGroup);
        if (!fault && !isGroup(foldCase(name)) && ++searches <= Diagnostics::kMaxSearches) {
            fault = {Severity::Warning,
                     {},
                     fmt::format("CollidesWith names {}, but nothing has that Group", name),
                     didYouMean(nearestNames(name, groups))};
        }
        if (fault && !fault->hint.empty()) {
            for (const auto& [file, line] : places) {
                fault->where = {file, line};
                checker.diagnostics.report(*fault);
            }
        }
    }
}

} // namespace weft::detail
