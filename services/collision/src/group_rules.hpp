#pragma once

#include <weft/collision/group_rule.hpp>
#include <weft/world/world.hpp>

#include <set>

namespace weft::detail {

/// Cache: each pair of a `Group` and a `CollidesWith` that a running game uses, parsed once. It reports faulty names.
class GroupRules {
public:
    explicit GroupRules(World& world) : world_(world) {}

    /// The rule never moves. `owner`, which may be null, is where a fault is reported.
    [[nodiscard]] const GroupRule& ruleFor(const std::string& group, const std::string& collidesWith,
                                           Entity owner = {});
    /// Reports the faulty names, if there are new names or groups. Call it once all the bodies of a world are read.
    void reportFaults();

private:
    void noteNames(const GroupRule& rule, Entity owner);

    World& world_;
    std::map<std::pair<std::string, std::string>, GroupRule> rules_;
    /// Every `Group` so far, in lower case, and every `CollidesWith`.
    std::set<std::string> groups_;
    std::set<std::string> lists_;
    /// The listed names that are not known to be groups, as they are written, and where.
    std::map<std::string, Location> unknown_;
    bool hasNewNames_ = false;
};

} // namespace weft::detail
