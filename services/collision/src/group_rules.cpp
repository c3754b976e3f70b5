#include "group_rules.hpp"

#include <weft/core/names.hpp>

#include <algorithm>

namespace weft::detail {

const GroupRule& GroupRules::ruleFor(const std::string& group, const std::string& collidesWith, Entity owner) {
    const auto [entry, isNew] = rules_.try_emplace({group, collidesWith});
    if (isNew) {
        entry->second = GroupRule::of(group, collidesWith);
        noteNames(entry->second, owner);
    }
    return entry->second;
}

void GroupRules::noteNames(const GroupRule& rule, Entity owner) {
    const auto origin = [&](std::string_view property) { return owner ? world_.origin(owner, property) : Location(); };
    if (groups_.insert(rule.group).second) {
        hasNewNames_ = true;
        if (const std::optional<Diagnostic> fault = faultOfGroup(rule.groupText)) {
            world_.context().diagnostics().error(origin("Group"), fault->message, fault->hint);
        }
    }
    if (!rule.accepted.empty() && lists_.insert(rule.acceptedText).second) {
        hasNewNames_ = true;
        for (const std::string_view name : groupNamesIn(rule.acceptedText)) {
            // Only a name of several words can be at fault, whatever groups there are.
            if (faultOfListedName(name, [name](const std::string& word) { return !sameName(word, name); })) {
                unknown_.try_emplace(std::string(name), origin("CollidesWith"));
            }
        }
    }
}

void GroupRules::reportFaults() {
    if (!std::exchange(hasNewNames_, false)) {
        return;
    }
    std::erase_if(unknown_, [this](const auto& listed) {
        const auto& [name, where] = listed;
        const auto isGroup = [this](const std::string& word) { return groups_.contains(word); };
        const std::optional<Diagnostic> fault = faultOfListedName(name, isGroup);
        if (fault && !world_.anyModelHas("Group", name)) {
            world_.context().diagnostics().error(where, fault->message, fault->hint);
        }
        return fault || isGroup(foldCase(name));
    });
}

} // namespace weft::detail
