#pragma once

#include "agent_entities.hpp"
#include "group_desires.hpp"
#include "group_list.hpp"
#include "module_stack.hpp"

namespace weft::detail {

/// Runs one AgentGroup entity: its step, and the order of its modules' hooks. Its parts hold the data.
class CrowdGroup {
public:
    CrowdGroup(GroupList& groups, GroupInfo info);
    CrowdGroup(const CrowdGroup&) = delete;
    CrowdGroup& operator=(const CrowdGroup&) = delete;
    ~CrowdGroup();

    [[nodiscard]] GroupList& groups() { return groups_; }
    [[nodiscard]] const GroupInfo& info() const { return info_; }
    [[nodiscard]] const Agents& agents() const { return state_.store.agents(); }
    /// How many steps the group has run.
    [[nodiscard]] std::uint64_t steps() const { return state_.steps; }
    [[nodiscard]] AgentStore& store() { return state_.store; }
    [[nodiscard]] Spawner& spawner() { return state_.spawner; }
    [[nodiscard]] const AgentEntities& members() const { return state_.members; }
    [[nodiscard]] AgentEntities& members() { return state_.members; }
    [[nodiscard]] const GroupDesires& desires() const { return *state_.desires; }
    [[nodiscard]] ModuleStack& modules() { return state_.modules; }
    [[nodiscard]] GroupPresentation& presentation() { return presentation_; }
    /// The handle for code outside the crowd. It prepares the arrays for the spans that such code may take.
    [[nodiscard]] AgentGroup& handle();

    /// As the functions of `AgentGroup`.
    void setSteering(Steering steering);
    void forEachRange(const std::function<void(std::size_t, std::size_t)>& body);
    /// Replaces the desires, and leaves the modules as they are.
    void setDesires(Steering steering);
    /// The store, ready to give out a span of one of its vectors.
    [[nodiscard]] AgentStore& storeToEdit(bool WritableVectors::* vector);
    /// Makes headings and velocities agree after an edit.
    void reconcile();
    /// The index for searches; null while a position may change between any two. Any thread may ask.
    [[nodiscard]] const AgentFinder* finder();

    /// Starts modules, tells them of new agents, and erases the removed ones. Needs the services running.
    void settle();
    /// The four parts of a step. Each runs for all groups before the next does.
    void prepare();
    void sense();
    void steer(bool followsModules);
    void move();

    /// Calls a hook of each module that is running, and names the module and the group in anything that it throws.
    void callModules(const std::function<void(CrowdModule&)>& hook);
    void visit(StateVisitor& visitor) const;

private:
    /// All that the group's next step depends on.
    struct State {
        State(CrowdGroup& group, Context& context)
            : store(group.info_, group.cache_, group.presentation_), spawner(group.info_, store),
              members(group.info_, store, spawner), modules(context) {}

        AgentStore store;
        Spawner spawner;
        AgentEntities members;
        std::uint64_t steps = 0;
        /// The steering file as it was last applied. What `setSteering` gave lasts until that changes.
        std::string steeringUrn;
        Asset<Steering> steeringAsset;
        std::uint64_t steeringRevision = 0;
        std::unique_ptr<GroupDesires> desires;
        ModuleStack modules;
    };

    /// Applies the entity's properties and the steering file.
    void applyProperties();
    void callModule(ModuleStack::Slot& slot, const std::function<void(CrowdModule&)>& hook);
    void startModules();
    void invalidateWritablePositions();

    GroupList& groups_;
    const GroupInfo info_;
    AgentGroup& handle_;
    GroupCache cache_;
    GroupPresentation presentation_{info_};
    State state_;

    // Scratch, which means nothing between steps.
    bool isStepping_ = false;
    int hookDepth_ = 0;
    /// The agents that a pause holds while others of the group move, by index.
    std::vector<std::pair<std::size_t, AgentState>> paused_;
    /// Where the agents began this step, by index; empty unless they keep out of solids.
    std::vector<PreciseVec2> starts_;
};

} // namespace weft::detail
