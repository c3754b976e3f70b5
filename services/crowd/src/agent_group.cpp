#include "group_state.hpp"

#include <fmt/core.h>

#include <set>

namespace weft {
namespace {

std::size_t indexOrThrow(const detail::GroupState& group, AgentId id) {
    const std::optional<std::size_t> index = group.agents.indexOf(id);
    if (!index) {
        throw Error(fmt::format("{} has no agent {}", group.label, id),
                    id < group.agents.nextId() ? "it was removed" : "");
    }
    return *index;
}

/// A state with the values in which `wanted` differs from `before`.
AgentState withChanges(AgentState state, const AgentState& before, const AgentState& wanted, int dimensions) {
    const auto take = [&](auto field) { state.*field = wanted.*field != before.*field ? wanted.*field : state.*field; };
    if (wanted.heading != before.heading) {
        detail::turnAgent(state, wanted.heading, dimensions);
    }
    if (wanted.velocity != before.velocity) {
        detail::turnAgent(state, wanted.velocity, dimensions);
    }
    take(&AgentState::position);
    take(&AgentState::velocity);
    take(&AgentState::mass);
    take(&AgentState::radius);
    take(&AgentState::maxSpeed);
    return state;
}

} // namespace

detail::GroupState& AgentGroup::state() const {
    if (state_ == nullptr) {
        throw Error("this AgentGroup is empty: its entity has been destroyed",
                    "keep the entity, and ask Crowd::group for the group");
    }
    return *state_;
}

detail::GroupState& AgentGroup::stateToChange() const {
    if (state().crowd.loopDepth > 0) {
        throw Error(
            fmt::format("{} cannot be changed, or give out a span to write, within forEachRange", state().label),
            "take spans before the loop, and add, remove or set agents after it");
    }
    return state();
}

const std::string& AgentGroup::label() const {
    return state().label;
}

Entity AgentGroup::entity() const {
    return state().entity;
}

const Agents& AgentGroup::agents() const {
    if (!state().lending.hasSpans) {
        state().lending.hasSpans = true;
    }
    return state().agents;
}

AgentId AgentGroup::add(const AgentState& state) {
    detail::GroupState& group = stateToChange();
    group.followProperties();
    group.crowd.claimAgents(1);
    return group.add(group.withDrawnBuild(group.agents.nextId(), state));
}

AgentId AgentGroup::spawn(std::size_t count) {
    detail::GroupState& group = stateToChange();
    group.followProperties();
    group.crowd.claimAgents(count);
    return group.spawn(count);
}

void AgentGroup::remove(AgentId id) {
    detail::GroupState& group = stateToChange();
    if (contains(id)) {
        group.leaving.insert(id);
        if (const Entity owner = entityOf(id)) {
            group.crowd.world.destroy(owner);
        }
    }
}

bool AgentGroup::contains(AgentId id) const {
    return state().agents.indexOf(id) && !state().leaving.contains(id);
}

AgentState AgentGroup::get(AgentId id) const {
    return state().agents.get(indexOrThrow(state(), id));
}

void AgentGroup::set(AgentId id, const AgentState& state) {
    detail::GroupState& group = stateToChange();
    const std::size_t index = indexOrThrow(group, id);
    detail::Member* member = group.memberOf(id);
    // Only what differs from the answer of `get` is taken, so that a write which the agent has yet to follow stays.
    const AgentState before = group.agents.get(index);
    group.followProperties();
    const AgentState wanted = group.withDrawnBuild(id, state);
    group.headingWatch.follow(group.agents, index);
    if (member != nullptr) {
        group.read(*member);
    }
    group.agents.set(index, withChanges(group.agents.get(index), before, wanted, group.agents.dimensions()));
    group.headingWatch.note(group.agents, index);
    group.isFinderStale = true;
    if (member == nullptr || !group.crowd.world.isAlive(member->entity)) {
        return;
    }
    const auto share = [&](const Property<float>& key, float AgentState::* field, float& known) {
        if (wanted.*field != before.*field) {
            key.set(member->entity, known = wanted.*field);
        }
    };
    share(group.crowd.keys.mass, &AgentState::mass, member->build.x);
    share(group.crowd.keys.radius, &AgentState::radius, member->build.y);
    share(group.crowd.keys.maxSpeed, &AgentState::maxSpeed, member->build.z);
    group.write(*member);
    if (wanted.position != before.position) {
        group.crowd.world.teleport(member->entity, member->position);
    }
}

Entity AgentGroup::entityOf(AgentId id) const {
    const detail::Member* member = state().memberOf(id);
    return member != nullptr ? member->entity : Entity();
}

VectorSpan<float> AgentGroup::editPositions() {
    detail::GroupState& group = stateToChange();
    group.beginEdit(group.lending.hasPositions);
    group.lending.arePositionsOpen = true;
    return group.agents.editPositions();
}

std::pair<VectorSpan<float>, std::shared_ptr<const void>> AgentGroup::lendPositions() {
    detail::GroupState& group = stateToChange();
    group.beginEdit(group.lending.hasPositions);
    std::shared_ptr<const void> loan = group.lending.positionLoan.lock();
    if (!loan) {
        group.lending.positionLoan = loan = std::make_shared<bool>();
    }
    return {group.agents.editPositions(), loan};
}

VectorSpan<float> AgentGroup::editVelocities() {
    detail::GroupState& group = stateToChange();
    group.beginEdit(group.lending.hasVelocities);
    return group.agents.editVelocities();
}

VectorSpan<float> AgentGroup::editHeadings() {
    stateToChange().beginHeadingEdit();
    return state().agents.editHeadings();
}

void AgentGroup::headToward(Vec3 point) {
    detail::GroupState& group = stateToChange();
    group.checkTails();
    group.noteEdit(AgentLead::Heading);
    weft::headToward(group.agents, point, group.crowd.compute);
    group.clearWatchedTails();
    // A velocity that is written from now on is newer than these headings.
    if (group.lending.hasVelocities) {
        group.reconcile();
    }
}

std::span<ColorA> AgentGroup::editTints() {
    detail::GroupState& group = stateToChange();
    const bool isNew = !group.tints;
    if (isNew) {
        const ColorA white;
        group.checkTails();
        group.tints.emplace(ValueType::ColorA, std::as_bytes(std::span(&white, 1)));
    }
    group.noteWritable(isNew);
    return {static_cast<ColorA*>(group.tints->grownTo(group.agents.size())), group.agents.size()};
}

void* AgentGroup::column(std::string_view name, ValueType type, std::span<const std::byte> initial, bool isGiven) {
    detail::GroupState& group = stateToChange();
    auto found = group.columns.find(name);
    const bool isNew = found == group.columns.end();
    if (isNew) {
        group.checkTails();
        found = group.columns.try_emplace(std::string(name), type, initial).first;
    }
    detail::AgentColumn& values = found->second;
    if (values.type() != type) {
        throw Error(fmt::format("the column {} of {} is a {}, not a {}", name, group.label, typeName(values.type()),
                                typeName(type)));
    }
    if (isGiven && !values.takeInitial(initial)) {
        throw Error(fmt::format("the column {} of {} {}", name, group.label,
                                values.hasGivenInitial() ? "already has another initial value"
                                                         : "was written before it was given its initial value"),
                    "give the same one wherever the column is asked for");
    }
    group.noteWritable(isNew);
    return values.grownTo(group.agents.size());
}

std::shared_ptr<const void> AgentGroup::lendArrays() {
    return stateToChange().lendArrays();
}

void AgentGroup::recallArrays() {
    stateToChange().recallArrays();
}

bool AgentGroup::isRecalled(const std::shared_ptr<const void>& loan) {
    return !loan || static_cast<const detail::ArrayLoan*>(loan.get())->agents.has_value();
}

void AgentGroup::setSteering(Steering steering) {
    stateToChange().setSteering(std::move(steering));
}

const Steering& AgentGroup::steering() const {
    return state().desires->steerer().steering();
}

void AgentGroup::setDesire(std::size_t index, Desire desire) {
    Steering changed = steering();
    if (index >= changed.desires.size()) {
        throw Error(fmt::format("{} has no desire {} among its {}, which count from 0", state().label, index,
                                changed.desires.size()));
    }
    changed.desires[index] = std::move(desire);
    stateToChange().setDesires(std::move(changed));
}

std::vector<AttributeView> AgentGroup::attributes(std::optional<AgentId> agent) const {
    std::vector<AttributeView> views;
    std::set<std::string> seen;
    for (const detail::ModuleStack::Slot& slot : state().modules.slots()) {
        if (!slot.attributes || !seen.insert(slot.use.type).second) {
            continue;
        }
        for (const detail::AttributeValues& values : *slot.attributes) {
            const auto own = agent ? values.overrides.find(*agent) : values.overrides.end();
            const bool isOverridden = own != values.overrides.end();
            views.push_back({slot.use.type, values.type.name, isOverridden ? own->second : values.type.fallback,
                             values.type.isPerAgent, isOverridden});
        }
    }
    return views;
}

void AgentGroup::setAttribute(std::string_view module, std::string_view attribute, const Value& value,
                              std::optional<AgentId> agent) {
    if (agent) {
        indexOrThrow(state(), *agent);
    }
    detail::assignAttribute(stateToChange().modules.attribute(module, attribute), value, agent);
    state().isPreDrawDue = true;
}

void AgentGroup::clearOverride(std::string_view module, std::string_view attribute, AgentId agent) {
    detail::AttributeValues& values = stateToChange().modules.attribute(module, attribute);
    values.overrides.erase(agent);
    values.cachedRevision.reset();
    state().isPreDrawDue = true;
}

} // namespace weft
