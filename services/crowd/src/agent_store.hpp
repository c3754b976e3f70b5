#pragma once

#include "group_cache.hpp"
#include "group_presentation.hpp"
#include "span_guard.hpp"

#include <weft/steering/kinematics.hpp>
#include <weft/steering/steerer.hpp>

#include <set>

namespace weft::detail {

/// Turns an agent's velocity to a heading, and keeps its speed. A heading with no length in `dimensions` turns nothing.
void turnAgent(AgentState& state, Vec3 heading, int dimensions);

/// State: finds the headings that were written through a span, which code may keep for any number of steps, and turns
/// their agents. It compares each heading with a baseline: the agent's own velocity where that is known to point the
/// same way, which takes no memory and no work until the comparison, and otherwise a copy.
class HeadingWatch {
public:
    /// Each of these chooses the baseline, and takes the headings as they are now to be unwritten.
    void compareWithVelocities() { baseline_ = Baseline::Velocities; }
    void compareWithCopy(const Agents& agents);
    void stop() { baseline_ = Baseline::None; }
    [[nodiscard]] bool usesVelocities() const { return baseline_ == Baseline::Velocities; }
    [[nodiscard]] bool usesCopy() const { return baseline_ == Baseline::Copy; }

    /// Takes one heading, which the group itself has set or added, to be unwritten.
    void accept(const Agents& agents, std::size_t index);
    /// If an agent's heading was written, turns its velocity to that.
    void applyWrite(Agents& agents, std::size_t index);
    /// The same for every agent.
    void applyWrites(Agents& agents, const Compute& compute);

private:
    enum class Baseline { None, Velocities, Copy };

    [[nodiscard]] VectorSpan<float> copy() { return {copy_[0], copy_[1], copy_[2]}; }

    Baseline baseline_ = Baseline::None;
    std::array<std::vector<float>, 3> copy_;
};

/// State: the agents of one group, their columns, and the writes that have yet to take effect. Every change goes
/// through it, so that headings and velocities agree, no write is lost, and the cache and the tints keep up.
class AgentStore {
public:
    AgentStore(const GroupInfo& info, GroupCache& cache, GroupPresentation& presentation);

    [[nodiscard]] const Agents& agents() const { return agents_; }
    [[nodiscard]] SpanGuard& spans() { return spans_; }
    /// Throws if there is no such agent.
    [[nodiscard]] std::size_t indexOf(AgentId id) const;
    void hash(StateVisitor& visitor, std::uint64_t steps) const;

    AgentId add(AgentState state);
    /// The agent at an index, after turning it to a heading that was written.
    [[nodiscard]] AgentState current(std::size_t index);
    void set(std::size_t index, const AgentState& state);
    void setPosition(std::size_t index, Vec3 position);
    void setDimensions(int dimensions);
    /// As `Agents::arrange`.
    void arrange(std::span<const std::uint32_t> order);

    /// The modules have been told of the agents with ids below this.
    [[nodiscard]] AgentId announcedCount() const { return announcedCount_; }
    /// Counts all agents as announced, and gives the id of the first that was not.
    AgentId announceAll() { return std::exchange(announcedCount_, agents_.nextId()); }
    /// Queues an agent for `erase`, and says whether it was not queued yet.
    bool queueRemoval(AgentId id) { return removals_.insert(id).second; }
    [[nodiscard]] bool isRemovalQueued(AgentId id) const { return removals_.contains(id); }
    /// The queued agents that have been announced, by id.
    [[nodiscard]] std::vector<AgentId> dueRemovals() const {
        return {removals_.begin(), removals_.lower_bound(announcedCount_)};
    }
    void erase(std::span<const AgentId> ids);

    /// As the functions of `AgentGroup`. Call `reconcile` before the first span of each vector.
    [[nodiscard]] const WritableVectors& writable() const { return writable_; }
    [[nodiscard]] VectorSpan<float> editPositions();
    [[nodiscard]] VectorSpan<float> editVelocities();
    [[nodiscard]] VectorSpan<float> editHeadings();
    [[nodiscard]] std::span<ColorA> editTints();
    [[nodiscard]] void* column(std::string_view name, ValueType type, std::span<const std::byte> initial, bool isGiven);
    void headToward(Vec3 point);
    /// Lets code that has been reloaded give the columns other initial values.
    void outdateColumnDefaults();

    /// Whether vectors have been edited since the last `advance`.
    [[nodiscard]] bool hasEdits() const { return lead_.has_value(); }
    /// Turns the agents whose headings were written through a span from before the last `advance`.
    void applyHeadingWrites() { headings_.applyWrites(agents_, info_.crowd.compute); }
    /// Runs the desires. `mayHooksRun` says whether a module may run between this and the next `advance`.
    void steer(Steerer& steerer, bool mayHooksRun);
    /// Makes headings and velocities agree, and moves the agents for so many seconds, which may be 0.
    void advance(float seconds);
    /// Holds the move of each agent, from its start by index, to what the solids allow.
    void slide(std::span<const PreciseVec2> starts);
    /// Undoes the step for some agents, by index.
    void putBack(std::span<const std::pair<std::size_t, AgentState>> states);

private:
    void beginEdit(bool& isWritable, AgentLead edited);
    void noteEdit(AgentLead edited);
    /// Call it before velocities may stop pointing along their headings.
    void copyWatchedHeadings();

    const GroupInfo& info_;
    GroupCache& cache_;
    GroupPresentation& presentation_;

    Agents agents_;
    AgentColumns columns_;
    std::set<AgentId> removals_;
    AgentId announcedCount_ = 0;
    /// State too, since it decides whether an edit of headings turns every agent or only those that were written.
    WritableVectors writable_;
    /// Which of the two sets the other in the next `advance`; nothing if no vector was edited.
    std::optional<AgentLead> lead_;
    /// The `Steerer::creepSpeed` of the last step.
    float creepSpeed_ = 0;
    HeadingWatch headings_;

    /// Not state. It comes last, so that it can hand the arrays to their borrowers before they are destroyed.
    SpanGuard spans_{info_, agents_, columns_, presentation_.tints(), writable_};
    std::vector<std::byte> scratch_;
};

} // namespace weft::detail
