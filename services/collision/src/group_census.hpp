#pragma once

#include <weft/collision/group_rule.hpp>
#include <weft/world/world.hpp>

namespace weft::detail {

/// Holds the lists of groups that a running game uses against the groups that it has.
class GroupCensus {
public:
    explicit GroupCensus(World& world) : world_(world) {}

    /// Takes a rule that a body, a walker or a query uses. `owner` may be null.
    void note(const GroupRule& rule, Entity owner);
    /// Reports the faulty names, if there are new names or groups. It waits for this call so that all the bodies of a
    /// world are noted first.
    void reportFaults();

private:
    World& world_;
    /// In lower case.
    std::set<std::string> groups_;
    /// The lists that have been noted.
    std::set<std::string> lists_;
    /// The listed names that are not known to be groups, as they are written, and where.
    std::map<std::string, Location> unknown_;
    bool hasNews_ = false;
};

} // namespace weft::detail
