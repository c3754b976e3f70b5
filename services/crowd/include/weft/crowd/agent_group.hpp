#pragma once

#include <weft/core/value.hpp>
#include <weft/steering/agents.hpp>
#include <weft/steering/steering.hpp>

#include <functional>
#include <memory>

namespace weft {

class DebugDraw;

namespace detail {
class CrowdGroup;
}

/// An attribute of one of a group's modules, with the value that it has now.
struct AttributeView {
    std::string module;
    std::string name;
    /// The group's value, or that of the agent that was asked about.
    Value value;
    bool isPerAgent = false;
    /// Whether that agent has a value of its own.
    bool isOverridden = false;
};

/// The agents of one AgentGroup entity. Once that entity has gone, every call throws. Call it from one thread, but for
/// the searches.
///
/// A span shows the group's own memory, so a write to it takes effect whenever it is made. Indices last until the end
/// of the phase, and a span keeps its length: keep ids, and ask for spans anew. A write that no agent can take, since
/// the group has shrunk or has outgrown that memory, is reported as an error. The memory lasts as long as the group.
class AgentGroup {
public:
    /// Only the crowd makes these.
    explicit AgentGroup(detail::CrowdGroup& group) : group_(&group) {}
    AgentGroup(const AgentGroup&) = delete;
    AgentGroup& operator=(const AgentGroup&) = delete;

    /// The entity whose properties describe the group.
    [[nodiscard]] Entity entity() const;
    /// What trajectories and messages call it: its entity's name, with a number as in `Twin#7` if an earlier group of
    /// the run had that name.
    [[nodiscard]] const std::string& label() const;
    /// The arrays, to read.
    [[nodiscard]] const Agents& agents() const;

    /// Adds an agent with no entity. A radius or top speed that was not set is the group's. Throws if a value is out of
    /// range.
    AgentId add(const AgentState& state);
    /// Adds agents as `Count` does, and returns the id of the first. The others follow it.
    AgentId spawn(std::size_t count = 1);
    /// Removes an agent, and destroys its entity, at the end of the phase. No search finds it from now on.
    void remove(AgentId id);

    /// Whether the agent exists and has not been removed.
    [[nodiscard]] bool contains(AgentId id) const;
    /// An agent's values. Throws if there is no such agent.
    [[nodiscard]] AgentState get(AgentId id) const;
    /// Changes an agent at once; a new position is a teleport. A new heading alone turns its velocity.
    void set(AgentId id, const AgentState& state);
    /// An agent's entity, or null.
    [[nodiscard]] Entity entityOf(AgentId id) const;
    /// The agents whose centres are within a distance of a point, by id.
    [[nodiscard]] std::vector<AgentId> within(Vec3 point, float distance);
    /// The agent whose centre is nearest to a point, if any is within the distance.
    [[nodiscard]] std::optional<AgentId> nearest(Vec3 point, float distance = kUnlimited);

    /// The positions, to change. Until the phase or the hook ends, a search outside `forEachRange` looks at every
    /// agent.
    [[nodiscard]] VectorSpan<float> editPositions();
    /// The velocities, to change. The headings of agents that move will follow.
    [[nodiscard]] VectorSpan<float> editVelocities();
    /// The headings, to change. Every velocity will turn to its heading and keep its speed.
    [[nodiscard]] VectorSpan<float> editHeadings();
    /// Sets every heading toward a point, with the vector kernels.
    void headToward(Vec3 point);
    /// A colour for each agent, which multiplies `Tint`. It is no part of the state, so `preDraw` may set it.
    [[nodiscard]] std::span<ColorA> editTints();

    /// A value for each agent, by index, which moves with it and counts in the state hash. Each agent starts with
    /// `initial`. Throws if the name has another type or was given another `initial`, or if it had none and was
    /// written.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    [[nodiscard]] std::span<T> column(std::string_view name, const T& initial) {
        return typedColumn(name, initial, true);
    }
    /// The same, for code that leaves `initial` to another use of the name. If none gives one, it is `T()`.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    [[nodiscard]] std::span<T> column(std::string_view name) {
        return typedColumn(name, T(), false);
    }

    /// Keeps the memory of the present spans alive, for code that may hold them past the group's end. If agents change
    /// places meanwhile, the group moves to a copy, and reports any write to what it has left to the result.
    [[nodiscard]] std::shared_ptr<const void> lendArrays();
    /// Moves the group to a copy of its arrays now, if a result of `lendArrays` still holds them.
    void recallArrays();
    /// Whether the group has left the arrays of a result of `lendArrays`.
    [[nodiscard]] static bool isRecalled(const std::shared_ptr<const void>& loan);
    /// As `editPositions`, but searches look at every agent for just as long as the second result lives.
    [[nodiscard]] std::pair<VectorSpan<float>, std::shared_ptr<const void>> lendPositions();

    /// Calls `body(begin, end)` in parallel on ranges of indices. Each range must write only its own agents, through
    /// spans that were taken before: within the loop, a call that changes a group throws. Searches see the agents where
    /// they were when it began.
    template <class Body>
    void forEachRange(const Body& body) const {
        runRanges(std::cref(body));
    }

    /// Replaces the desires and modules, until the `Steering` property or its file changes. Throws if a desire is at
    /// fault, or if one of the group's own modules calls it.
    void setSteering(Steering steering);
    /// The desires and the list of modules.
    [[nodiscard]] const Steering& steering() const;
    /// Replaces one desire, until `setSteering` would. The modules go on. Throws as that does, or for a bad index.
    void setDesire(std::size_t index, Desire desire);
    /// The attributes of the first module of each type, for all agents or for one.
    [[nodiscard]] std::vector<AttributeView> attributes(std::optional<AgentId> agent = std::nullopt) const;
    /// Sets an attribute of the first module of a type, for all agents or for one. Throws if that cannot be done.
    void setAttribute(std::string_view module, std::string_view attribute, const Value& value,
                      std::optional<AgentId> agent = std::nullopt);
    /// Gives an agent the group's value of an attribute again.
    void clearOverride(std::string_view module, std::string_view attribute, AgentId agent);

    /// Where a point of the group's space is drawn in the plane, under its `ViewAngles`.
    [[nodiscard]] std::function<Vec2(Vec3)> projection() const;
    /// Draws what `ShowsDebug` does, and the sensors and targets of one more agent if it is given and exists.
    void drawDebug(DebugDraw& debug, std::optional<AgentId> agent = std::nullopt) const;

private:
    friend class detail::CrowdGroup;

    template <class T>
    std::span<T> typedColumn(std::string_view name, const T& initial, bool isGiven) {
        void* values = column(name, kTypeOf<T>, std::as_bytes(std::span(&initial, 1)), isGiven);
        return {static_cast<T*>(values), agents().size()};
    }
    void* column(std::string_view name, ValueType type, std::span<const std::byte> initial, bool isGiven);
    void runRanges(const std::function<void(std::size_t, std::size_t)>& body) const;
    /// Throws if the group has gone.
    [[nodiscard]] detail::CrowdGroup& group() const;
    /// The same, but also throws within `forEachRange`.
    [[nodiscard]] detail::CrowdGroup& groupToChange() const;

    detail::CrowdGroup* group_;
};

} // namespace weft
