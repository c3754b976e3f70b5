#include <weft/collision/group_rule.hpp>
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

} // namespace weft::detail
