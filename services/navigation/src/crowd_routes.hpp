#pragma once

#include <weft/crowd/crowd.hpp>
#include <weft/navigation/navigation.hpp>

#include <set>

namespace weft::detail {

class FlowRoute;

/// Gives each Navigate desire its flow field, and tells a group when its agents can reach no goal.
class CrowdRoutes {
public:
    CrowdRoutes(Context& context, World& world, Crowd& crowd, Navigation& navigation);

    void visit(StateVisitor& visitor) const;

private:
    void sendEvents();

    World& world_;
    /// The routes of this step, each with its group.
    std::vector<std::pair<Entity, std::shared_ptr<FlowRoute>>> routes_;
    /// State: the groups with an agent that could reach no goal in their last step.
    std::set<Entity> stranded_;
    Registration router_;
};

} // namespace weft::detail
