#pragma once

#include "agent_store.hpp"

namespace weft::detail {

class AgentEntities;

/// State: the settings by which a group makes agents. What is random in an agent depends only on the seed and its id.
class Spawner {
public:
    Spawner(const GroupInfo& info, AgentStore& store) : info_(info), store_(store) {}

    /// The last settings that were valid.
    [[nodiscard]] const GroupSettings& settings() const { return settings_; }
    /// Applies the entity's properties, or reports why not. `claimedCount` is the agents that all groups ask for.
    void applyProperties(const AgentEntities& members, std::size_t claimedCount);
    /// The same for all but `Count`, which waits for the step.
    void applyPropertiesButCount(const AgentEntities& members);

    /// A state in which the group's values for this id replace `kGroupRadius` and `kGroupMaxSpeed`.
    [[nodiscard]] AgentState withDefaults(AgentId id, AgentState state = {}) const;
    /// Adds agents at free places of the group's area, and gives the id of the first.
    AgentId spawn(std::size_t count);
    /// Has the next `moveOutOfSolids` look at the agents that there are now.
    void deferSolidCheck() { uncheckedCount_ = store_.agents().nextId(); }
    /// Places those agents again if solids that have appeared since cover them.
    void moveOutOfSolids();

private:
    [[nodiscard]] bool check(const GroupSettings& wanted) const;
    void apply(const GroupSettings& wanted, const AgentEntities& members);

    const GroupInfo& info_;
    AgentStore& store_;
    GroupSettings settings_;
    /// The last settings that were read, valid or not.
    std::optional<GroupSettings> seenSettings_;
    AgentId uncheckedCount_ = 0;
};

} // namespace weft::detail
