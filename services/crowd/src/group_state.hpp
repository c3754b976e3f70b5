#pragma once

#include "agent_column.hpp"
#include "array_hashes.hpp"
#include "desires_module.hpp"
#include "group_settings.hpp"
#include "heading_watch.hpp"
#include "lending.hpp"
#include "module_stack.hpp"

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/steering/agent_finder.hpp>
#include <weft/steering/kinematics.hpp>

#include <deque>
#include <mutex>

namespace weft::detail {

/// What all groups share.
struct CrowdParts {
    /// The group of an entity, or null.
    [[nodiscard]] GroupState* groupOf(Entity entity) const;
    /// Adds to `claimedCount`, or throws if that would pass the limit.
    void claimAgents(std::size_t count);
    /// A label for a new group, which no other group of the run has had.
    [[nodiscard]] std::string takeLabel(Entity group);

    Context& context;
    World& world;
    Assets& assets;
    Sprites& sprites;
    Graphics& graphics;
    Collision& collision;
    Compute compute;
    CrowdKeys keys{world};
    std::weak_ptr<Router> router;
    /// One for every group that there has been, so that a reference to one that has gone can still throw.
    std::deque<AgentGroup> handles;
    /// How many calls of `forEachRange` are under way.
    std::atomic<int> loopDepth = 0;
    /// Oldest first.
    std::vector<std::unique_ptr<GroupState>> groups;
    /// The agents of all groups, with those that a Count asks for and that are yet to be made.
    std::size_t claimedCount = 0;
    /// The names that groups have had.
    std::set<std::string> groupNames;
};

/// An agent that is an entity, and the entity's values when the two last agreed.
struct Member {
    AgentId id = 0;
    Entity entity;
    Placement space;
    Vec3 position{0};
    Vec3 velocity{0};
    Vec3 heading{0};
    /// Mass, Radius and MaxSpeed.
    Vec3 build{0};
    float rotation = 0;
};

/// All of one group.
struct GroupState {
    GroupState(CrowdParts& parts, Entity owner);
    GroupState(const GroupState&) = delete;
    GroupState& operator=(const GroupState&) = delete;
    ~GroupState();

    // group_state.cpp

    /// Follows the entity's properties and the steering file.
    void refresh();
    void setSteering(Steering steering);
    /// The same, but leaves the modules as they are.
    void setDesires(Steering steering);
    /// Starts modules, tells them of new agents, and removes those that are due to go. Needs the services running.
    void settle();
    /// The three parts of a step. Each runs for all groups before the next does.
    void sense();
    void steer();
    void move();
    /// Notes a write to the arrays.
    void noteEdit(AgentLead edited);
    /// Makes headings and velocities agree after a write.
    void reconcile();
    /// Lets code that has been loaded anew give the columns other initial values.
    void outdateColumns();
    void visit(StateVisitor& visitor) const;

    // lending.cpp

    /// The handle, for code outside the crowd. It prepares the arrays for the spans that such code may take.
    [[nodiscard]] AgentGroup& reach();
    /// Makes room for so many agents in all. It comes before any is added.
    void makeRoomFor(std::size_t count);
    [[nodiscard]] std::shared_ptr<ArrayLoan> lendArrays();
    void leaveArraysTo(ArrayLoan& loan);
    /// Leaves lent arrays to their borrowers, and goes on with a copy.
    void recallArrays();
    /// Comes before a span is given out for writing.
    void noteWritable(bool isNewArray);
    /// The same for one of the vectors, given its flag in `lending`.
    void beginEdit(bool& hasBeenLent);
    void beginHeadingEdit();
    /// Starts or stops `headingWatch`, once the group has changed every heading.
    void watchHeadings();
    /// Comes at the end of a hook or a phase.
    void closePositions();
    /// Clears so many places after the last agent; or as many as `checkTails` looks at, which a kernel may have
    /// written.
    void clearTails(std::size_t count);
    void clearWatchedTails();
    /// Report the writes that no agent took: those past the last agent, and those to recalled arrays too.
    void checkTails();
    void checkOldArrays();

    // spawning.cpp

    AgentId add(const AgentState& state);
    AgentId spawn(std::size_t count);
    /// Moves the agents that were made with the group out of solids that have appeared since.
    void leaveSolids();
    void applySettings(const GroupSettings& wanted);
    /// Applies at once what the properties now say of new agents. `Count` waits for the step.
    void followProperties();
    /// The radius and the top speed that the settings give an id.
    [[nodiscard]] Vec2 drawnBuild(AgentId id) const;
    /// A state in which those replace `kGroupRadius` and `kGroupMaxSpeed`.
    [[nodiscard]] AgentState withDrawnBuild(AgentId id, AgentState state) const;

    // keeping_out.cpp

    [[nodiscard]] Walker walker() const;
    /// Shows the solids near a box that stop the group's agents.
    void forEachSolidNear(const Box& area, const std::function<void(Entity, const Shape&)>& visit) const;
    /// If the group keeps out of solids, the second holds each agent's move since the first to what they allow.
    void noteStarts();
    void keepOutOfSolids();

    // members.cpp

    /// Gives nothing, and reports why, if the entity's values are out of range.
    std::optional<AgentId> join(Entity agent);
    [[nodiscard]] Member* memberOf(AgentId id);
    /// Takes over what was written to the entity from outside.
    void read(Member& member);
    void write(Member& member);

    CrowdParts& crowd;
    Entity entity;
    std::string name;
    std::string label;
    std::uint64_t seed;
    AgentGroup& handle = crowd.handles.emplace_back(*this);

    /// The last that were good, and the last that were seen.
    GroupSettings settings;
    std::optional<GroupSettings> seenSettings;
    Agents agents;
    std::map<std::string, AgentColumn, std::less<>> columns;
    std::optional<AgentColumn> tints;
    Lending lending;
    HeadingWatch headingWatch;
    mutable ArrayHashes hashes;
    /// By id.
    std::vector<Member> members;
    std::set<AgentId> leaving;
    /// The agents from this id on have not been announced to the modules.
    AgentId firstNewId = 0;
    /// The agents below this id were spawned with the group, and have not yet had a step.
    AgentId unplacedCount = 0;

    /// The steps that it has run.
    std::uint64_t steps = 0;
    bool isStepping = false;
    /// Whether its agents with no entity moved in the last step.
    bool hasMoved = false;
    bool isPreDrawDue = true;
    int hookDepth = 0;
    std::optional<AgentLead> lead;
    AgentFinder finder;
    std::atomic<bool> isFinderStale = true;
    std::mutex finderMutex;
    /// While `isFrozen`, it has the positions as they were when the running loop began.
    std::optional<Agents> frozen;
    bool isFrozen = false;

    std::string steeringUrn;
    Asset<Steering> steeringAsset;
    std::uint64_t steeringRevision = 0;
    /// The Image and the Clip that were last checked.
    std::pair<std::string, std::string> checkedLook;
    /// What `steps` was when the Clip last changed.
    std::uint64_t clipStart = 0;
    /// The agents that a pause holds while others of the group move, by index.
    std::vector<std::pair<std::size_t, AgentState>> held;
    std::vector<std::byte> spareBytes;

    // Last, so that the modules go while all that they use is still there.
    std::unique_ptr<DesiresModule> desires;
    ModuleStack modules;

    /// Calls a hook of one module, and names the module and the group in anything that it throws.
    void call(ModuleStack::Slot& slot, const std::function<void(CrowdModule&)>& hook);
    /// The same for each module that is running.
    void callAll(const std::function<void(CrowdModule&)>& hook);

private:
    void advanceBy(float seconds);

    void arrange(std::span<const std::uint32_t> order);
    void startModules();
    void removeLeaving();

    /// That of the desires in their last step.
    float creepSpeed_ = 0;
    /// Where the agents began this step, by index.
    std::vector<PreciseVec2> starts_;
};

/// Draws a group's agents that have no entity, and its debug lines.
void paintGroup(GroupState& group, Canvas& canvas);

/// Writes the CSV rows of a group's agents.
void writeTrajectoryRows(const GroupState& group, std::uint64_t step,
                         const std::function<void(std::string_view)>& write);

} // namespace weft::detail
