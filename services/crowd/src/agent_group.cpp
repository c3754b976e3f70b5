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

const AgentFinder& freshFinder(detail::GroupState& group) {
    if (std::exchange(group.isFinderStale, false)) {
        group.finder.update(group.agents, group.crowd.compute);
    }
    return group.finder;
}

} // namespace

const std::string& AgentGroup::label() const {
    return state_.label;
}

Entity AgentGroup::entity() const {
    return state_.entity;
}

const Agents& AgentGroup::agents() const {
    return state_.agents;
}

AgentId AgentGroup::add(const AgentState& state) {
    state_.crowd.claimAgents(1);
    return state_.add(state);
}

AgentId AgentGroup::spawn(std::size_t count) {
    state_.crowd.claimAgents(count);
    return state_.spawn(count);
}

void AgentGroup::remove(AgentId id) {
    if (contains(id)) {
        state_.leaving.insert(id);
        if (const Entity owner = entityOf(id)) {
            state_.crowd.world.destroy(owner);
        }
    }
}

bool AgentGroup::contains(AgentId id) const {
    return state_.agents.indexOf(id) && !state_.leaving.contains(id);
}

AgentState AgentGroup::get(AgentId id) const {
    return state_.agents.get(indexOrThrow(state_, id));
}

void AgentGroup::set(AgentId id, const AgentState& state) {
    const std::size_t index = indexOrThrow(state_, id);
    detail::Member* member = state_.memberOf(id);
    const AgentState before = state_.agents.get(index);
    AgentState after = state;
    if (state.velocity != before.velocity) {
        after.heading = unitOr(state.velocity, state.heading);
    } else if (state.heading != before.heading) {
        after.velocity = unitOr(state.heading, before.heading) * glm::length(state.velocity);
    }
    if (member != nullptr) {
        state_.read(*member);
    }
    state_.agents.set(index, after);
    state_.isFinderStale = true;
    if (member != nullptr && state_.crowd.world.isAlive(member->entity)) {
        state_.crowd.keys.mass.set(member->entity, member->build.x = after.mass);
        state_.write(*member);
        if (after.position != before.position) {
            state_.crowd.world.teleport(member->entity, member->position);
        }
    }
}

Entity AgentGroup::entityOf(AgentId id) const {
    const detail::Member* member = state_.memberOf(id);
    return member != nullptr ? member->entity : Entity();
}

std::vector<AgentId> AgentGroup::within(Vec3 point, float distance) {
    std::vector<AgentId> found = freshFinder(state_).within(point, distance);
    std::erase_if(found, [this](AgentId id) { return !contains(id); });
    return found;
}

std::optional<AgentId> AgentGroup::nearest(Vec3 point, float distance) {
    return freshFinder(state_).nearest(point, distance, [this](AgentId id) { return contains(id); });
}

VectorSpan<float> AgentGroup::editPositions() {
    state_.noteEdit(AgentLead::Velocity);
    state_.hashes.beginEdits();
    return state_.agents.editPositions();
}

VectorSpan<float> AgentGroup::editVelocities() {
    state_.noteEdit(AgentLead::Velocity);
    state_.hashes.beginEdits();
    return state_.agents.editVelocities();
}

VectorSpan<float> AgentGroup::editHeadings() {
    state_.noteEdit(AgentLead::Heading);
    state_.hashes.beginEdits();
    return state_.agents.editHeadings();
}

void AgentGroup::headToward(Vec3 point) {
    state_.noteEdit(AgentLead::Heading);
    weft::headToward(state_.agents, point, state_.crowd.compute);
}

std::span<ColorA> AgentGroup::editTints() {
    if (!state_.tints) {
        const ColorA white;
        state_.tints.emplace(ValueType::ColorA, std::as_bytes(std::span(&white, 1)));
    }
    return {static_cast<ColorA*>(state_.tints->grownTo(agents().size())), agents().size()};
}

void* AgentGroup::column(std::string_view name, ValueType type, std::span<const std::byte> initial) {
    auto found = state_.columns.find(name);
    if (found == state_.columns.end()) {
        found = state_.columns.try_emplace(std::string(name), type, initial).first;
    }
    if (found->second.type() != type) {
        throw Error(fmt::format("the column {} of {} is a {}, not a {}", name, state_.label,
                                typeName(found->second.type()), typeName(type)));
    }
    return found->second.grownTo(agents().size());
}

std::shared_ptr<const void> AgentGroup::lendArrays() {
    auto loan = state_.loan.lock();
    if (!loan) {
        state_.loan = loan = std::make_shared<detail::ArrayLoan>();
    }
    return loan;
}

void AgentGroup::recallArrays() {
    state_.recallArrays();
}

void AgentGroup::runRanges(const std::function<void(std::size_t, std::size_t)>& body) const {
    constexpr std::size_t kGrain = 2048;
    state_.crowd.compute.workers.forEachRange(agents().size(), kGrain, body);
}

void AgentGroup::setSteering(Steering steering) {
    state_.setSteering(std::move(steering));
}

const Steering& AgentGroup::steering() const {
    return state_.desires->steerer().steering();
}

void AgentGroup::setDesire(std::size_t index, Desire desire) {
    Steering changed = steering();
    if (index >= changed.desires.size()) {
        throw Error(fmt::format("{} has no desire {} among its {}, which count from 0", state_.label, index,
                                changed.desires.size()));
    }
    changed.desires[index] = std::move(desire);
    state_.setDesires(std::move(changed));
}

std::vector<AttributeView> AgentGroup::attributes(std::optional<AgentId> agent) const {
    std::vector<AttributeView> views;
    std::set<std::string> seen;
    for (const detail::ModuleStack::Slot& slot : state_.modules.slots()) {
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
        indexOrThrow(state_, *agent);
    }
    detail::assignAttribute(state_.modules.attribute(module, attribute), value, agent);
    state_.isPreDrawDue = true;
}

void AgentGroup::clearOverride(std::string_view module, std::string_view attribute, AgentId agent) {
    detail::AttributeValues& values = state_.modules.attribute(module, attribute);
    values.overrides.erase(agent);
    values.cachedRevision.reset();
    state_.isPreDrawDue = true;
}

} // namespace weft
