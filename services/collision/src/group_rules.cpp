#include "colliders.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::string_view kGroupSeparators = ",|;";

bool meansAllGroups(std::string_view name) {
    return sameName(name, "all") || name == "*";
}

} // namespace

std::vector<std::string_view> groupNamesIn(std::string_view list) {
    std::vector<std::string_view> names = split(list, kGroupSeparators);
    std::erase_if(names, [](std::string_view name) { return meansAllGroups(name) || sameName(name, "none"); });
    return names;
}

GroupRule GroupRule::of(const std::string& group, const std::string& collidesWith) {
    GroupRule rule{group, collidesWith, foldCase(trim(group))};
    std::ranges::transform(groupNamesIn(collidesWith), std::back_inserter(rule.accepted), foldCase);
    const std::vector<std::string_view> words = split(collidesWith, kGroupSeparators);
    rule.acceptsAll = words.empty() || std::ranges::any_of(words, meansAllGroups);
    return rule;
}

bool GroupRule::accepts(const GroupRule& other) const {
    return acceptsAll || std::ranges::find(accepted, other.group) != accepted.end();
}

std::optional<Diagnostic> faultOfGroup(std::string_view group) {
    if (group.find_first_of(kGroupSeparators) == std::string_view::npos && !meansAllGroups(trim(group))) {
        return std::nullopt;
    }
    return Diagnostic{.message = fmt::format("no CollidesWith can name the group \"{}\"", trim(group)),
                      .hint = "Group is one name other than all, with no comma, bar or semicolon"};
}

std::optional<Diagnostic> faultOfListedName(std::string_view name,
                                            const std::function<bool(const std::string&)>& isGroup) {
    const std::vector<std::string_view> words =
        split(name.substr(name.starts_with('-') ? 1 : 0), " \t\n+/&!~'\"()[]{}");
    const auto held = std::ranges::find_if(words, [&](std::string_view word) {
        return word != name && (meansAllGroups(word) || isGroup(foldCase(word)));
    });
    if (held == words.end() || isGroup(foldCase(name))) {
        return std::nullopt;
    }
    return Diagnostic{.message = fmt::format("a list of groups names \"{}\", but nothing has that Group", name),
                      .hint = fmt::format("write {} by itself, with commas between the groups", *held)};
}

const GroupRule& GroupRules::ruleFor(const std::string& group, const std::string& collidesWith, Entity owner) {
    const auto [entry, isNew] = rules_.try_emplace({group, collidesWith});
    GroupRule& rule = entry->second;
    if (!isNew) {
        return rule;
    }
    rule = GroupRule::of(group, collidesWith);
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
    return rule;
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
