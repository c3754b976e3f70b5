// Checks of the names that a game's files use: kinds of asset, entities and collision groups.
#pragma once

#include <weft/world/checks.hpp>

namespace weft::detail {

/// Reports a URN that matches assets, but none of `kinds`.
void checkKind(const AssetReference& reference, const std::vector<std::string>& kinds, Checker& checker);

/// Calls `checkKind` for each of a plan's `values` for which its model declares a kind.
void checkKinds(const EntityPlan& plan, const std::vector<AuthoredValue>& values, Checker& checker);

/// Reports each `kind` in a model's file that is a misspelling of a known one.
void checkKindNames(const ModelFile& file, Checker& checker);

/// Reports each EntityMention that no entity of these worlds satisfies.
void checkMentions(std::span<const EntityMention> mentions, std::span<const WorldPlan> worlds,
                   Diagnostics& diagnostics);

/// Looks up the names in each `CollidesWith`, and in `[Navigation] Cost`, among the groups of the whole game. Code may
/// set any group, so a name that no file has is reported only if it looks like a misspelling.
class GroupCheck {
public:
    /// Collects the `Group` and `CollidesWith` of an entity or a model, if it has both properties.
    void note(const EntityPlan& plan, Diagnostics& diagnostics);
    /// Reports the misspelt names, once all of the game's files have been noted.
    void finish(Checker& checker);

private:
    void checkCosts(std::span<const Setting> costs, Checker& checker) const;

    /// The first spelling of each group, by its name in lower case.
    std::map<std::string, std::string> groups_;
    /// For each name in a `CollidesWith`, the files and lines that use it.
    std::map<std::string, std::set<std::pair<std::string, int>>> uses_;
};

} // namespace weft::detail
