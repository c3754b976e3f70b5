// How `Group`, `CollidesWith` and a query's groups are read. The service and `weft check` share it.
#pragma once

#include <weft/core/diagnostics.hpp>

#include <functional>
#include <optional>
#include <set>

namespace weft::detail {

/// A `Group` and a `CollidesWith`, read once.
struct GroupRule {
    std::string groupText;
    std::string acceptedText;
    /// The group in lower case; empty is none.
    std::string group;
    /// The groups that it collides with, in lower case, without the words `all` and `none`.
    std::vector<std::string> accepted;
    bool acceptsAll = true;

    [[nodiscard]] static GroupRule of(const std::string& group, const std::string& collidesWith);
    [[nodiscard]] bool accepts(const GroupRule& other) const;
};

/// The names in a list of groups as they are written, without the words `all` and `none`.
[[nodiscard]] std::vector<std::string_view> groupNamesIn(std::string_view list);

/// The error, with no place, for a `Group` that no list can name.
[[nodiscard]] std::optional<Diagnostic> faultOfGroup(std::string_view group);

/// The error, with no place, for a name in a list that is no group but holds one, as `Enemies Walls` holds `Walls`. A
/// group's name may have spaces, so only the game's groups can tell. `isGroup` gets names in lower case.
[[nodiscard]] std::optional<Diagnostic> faultOfListedName(std::string_view name,
                                                          const std::function<bool(const std::string&)>& isGroup);

/// For `weft check`, as a checker's `memo`: the groups of ground that files make, such as the classes of tiles.
struct GroundGroups {
    std::set<std::string> names;
};

} // namespace weft::detail
