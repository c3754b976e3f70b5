#pragma once

#include "group_info.hpp"

#include <atomic>
#include <deque>
#include <set>

namespace weft::detail {

/// State: the groups of a game, and which group each Agent entity is in.
class GroupList {
public:
    explicit GroupList(const CrowdServices& crowd);
    GroupList(const GroupList&) = delete;
    GroupList& operator=(const GroupList&) = delete;
    ~GroupList();

    /// The group of an entity, or null.
    [[nodiscard]] CrowdGroup* find(Entity entity) const;
    /// Calls a function for each group, oldest first, even if it adds groups.
    template <class Work>
    void forEach(const Work& work) const {
        for (std::size_t index = 0; index < groups_.size(); ++index) { // NOLINT(modernize-loop-convert)
            std::invoke(work, *groups_[index]);
        }
    }
    /// As `Crowd::idOf`.
    [[nodiscard]] std::optional<AgentId> idOf(Entity agent);

    /// Makes a group for each new AgentGroup entity, and drops those whose entities have gone.
    void syncGroups();
    /// Does that, and moves each Agent entity into the group that it names.
    void sync();
    /// Notes that entities have come or gone since the last `sync`.
    void markStale() { isStale_ = true; }
    [[nodiscard]] bool isStale() const { return isStale_; }

    /// The agents of all groups, with those that a `Count` asks for and that are yet to be made.
    [[nodiscard]] std::size_t claimedCount() const { return claimedCount_; }
    /// Counts them before any group grows, so that none takes its share only for a later one to be refused.
    void countClaims();
    /// Adds to that count, or throws if it would pass the limit.
    void claimAgents(std::size_t count);

    /// A handle outlives its group, so that a reference to one that has gone can still throw.
    [[nodiscard]] AgentGroup& addHandle(CrowdGroup& group) { return handles_.emplace_back(group); }
    /// These count the calls of `forEachRange` that are under way. `leaveLoop` says whether that was the outermost.
    [[nodiscard]] bool isInLoop() const { return loopDepth_ > 0; }
    void enterLoop() { ++loopDepth_; }
    bool leaveLoop() { return --loopDepth_ == 0; }

private:
    /// The group that an Agent entity was last seen to name, and its id there if it could join.
    struct Membership {
        Entity entity;
        Entity group;
        std::optional<AgentId> id;
        /// Whether its values kept it out, so that it tries again.
        bool wasRefused = false;
    };

    [[nodiscard]] std::vector<Entity> oldestFirst(std::vector<Entity> entities) const;
    [[nodiscard]] std::string uniqueLabel(Entity group);
    [[nodiscard]] const Membership* membershipOf(Entity agent, Entity group) const;
    void join(Entity agent);

    const CrowdServices& crowd_;
    Query<> groupEntities_;
    Query<> agentEntities_;
    std::deque<AgentGroup> handles_;
    std::atomic<int> loopDepth_ = 0;

    /// By entity slot.
    std::vector<Membership> memberships_;
    /// The names that groups have had.
    std::set<std::string> usedNames_;
    std::size_t claimedCount_ = 0;
    /// It starts set: services that start later, such as that of maps, may add the solids that agents are placed
    /// around.
    bool isStale_ = true;
    std::vector<std::unique_ptr<CrowdGroup>> groups_;
};

} // namespace weft::detail
