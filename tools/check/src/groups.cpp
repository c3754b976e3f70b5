#include "name_checks.hpp"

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

void GroupCheck::checkCosts(std::span<const Setting> costs, Checker& checker) const {
    std::map<std::string, std::string> known = groups_;
    for (const std::string& name : checker.memo<GroundGroups>().names) {
        known.try_emplace(foldCase(trim(name)), trim(name));
    }
    std::vector<std::string> names;
    std::ranges::copy(std::views::values(known), std::back_inserter(names));
    std::size_t searches = 0;
    for (const Setting& cost : costs) {
        const std::string_view name = trim(std::string_view(cost.text).substr(0, cost.text.rfind(':')));
        if (known.contains(foldCase(name)) || ++searches > Diagnostics::kMaxSearches) {
            continue;
        }
        if (const std::string hint = didYouMean(nearestNames(name, names)); !hint.empty()) {
            checker.diagnostics.warning(
                cost.where, fmt::format("Navigation.Cost names {}, but that is no Group and no class of tiles", name),
                hint);
        }
    }
}

void GroupCheck::finish(Checker& checker) {
    const std::vector<Setting> costs = checker.config.list("Navigation.Cost");
    if (uses_.empty() && costs.empty()) {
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
    checkCosts(costs, checker);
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
