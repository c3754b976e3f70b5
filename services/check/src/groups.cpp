#include "groups.hpp"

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
    if (const std::string_view group = trim(std::get<std::string>(own->value)); group.find(',') != std::string::npos) {
        diagnostics.warning(own->where, fmt::format("no CollidesWith can name the group \"{}\"", group),
                            "Group is one name, with no comma");
    } else if (!group.empty()) {
        groups_.try_emplace(foldCase(group), group);
    }
    for (const std::string_view name : split(std::get<std::string>(accepted->value), ",")) {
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
    std::vector<std::string> groups;
    std::ranges::copy(std::views::values(groups_), std::back_inserter(groups));
    // Each is a search of every group, so only the first few unknown names get one.
    std::size_t searches = 0;
    for (const auto& [name, places] : uses_) {
        if (groups_.contains(foldCase(name)) || ++searches > Diagnostics::kMaxSearches) {
            continue;
        }
        if (const std::string hint = didYouMean(nearestNames(name, groups)); !hint.empty()) {
            for (const auto& [file, line] : places) {
                checker.diagnostics.warning(
                    {file, line}, fmt::format("CollidesWith names {}, but nothing has that Group", name), hint);
            }
        }
    }
}

} // namespace weft::detail
