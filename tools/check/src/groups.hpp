#pragma once

#include <weft/world/checks.hpp>

namespace weft::detail {

/// Holds the names in each `CollidesWith` against the `Group`s of the whole game. Code may set any group, so a name
/// that no file has is reported only if it looks like a misspelling.
class GroupCheck {
public:
    /// Takes the groups that an entity or a model is in and collides with, if it has both properties.
    void note(const EntityPlan& plan, Diagnostics& diagnostics);
    /// Reports the misspelt names, once all of the game's files have been noted.
    void finish(Checker& checker);

private:
    /// By its name in lower case, the first spelling of each.
    std::map<std::string, std::string> groups_;
    /// The files and lines that each name stands at.
    std::map<std::string, std::set<std::pair<std::string, int>>> uses_;
};

} // namespace weft::detail
