#pragma once

#include <weft/world/checks.hpp>

namespace weft::detail {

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
