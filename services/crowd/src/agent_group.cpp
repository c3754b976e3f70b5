#include "crowd_group.hpp"

#include <fmt/core.h>

#include <set>

namespace weft {
namespace {

/// Calls `visit(id, squared distance)` for each agent within a distance, as an AgentFinder measures it.
template <class Visit>
void scanAgents(const Agents& agents, Vec3 point, float distance, const Visit& visit) {
    const VectorSpan<const float> positions = agents.positions();
    const bool isFlat = agents.dimensions() == 2;
    for (std::size_t index = 0; index < agents.size() && distance >= 0; ++index) {
        const Vec3 offset = point - Vec3(positions.x[index], positions.y[index], isFlat ? point.z : positions.z[index]);
        if (const float square = glm::dot(offset, offset); square <= distance * distance) [[unlikely]] {
            visit(agents.ids()[index], square);
        }
    }
}

} // namespace

detail::CrowdGroup& AgentGroup::group() const {
    if (group_ == nullptr) {
        throw Error("this AgentGroup is empty: its entity has been destroyed",
                    "keep the entity, and ask Crowd::group for the group");
    }
    return *group_;
}

detail::CrowdGroup& AgentGroup::groupToChange() const {
    if (group().groups().isInLoop()) {
        throw Error(fmt::format("{} cannot be changed, or give out a span to write, within forEachRange", label()),
                    "take spans before the loop, and add, remove or set agents after it");
    }
    return group();
}

const std::string& AgentGroup::label() const {
    return group().info().label;
}

Entity AgentGroup::entity() const {
    return group().info().entity;
}

const Agents& AgentGroup::agents() const {
    group().store().spans().noteReadSpan();
    return group().agents();
}

AgentId AgentGroup::add(const AgentState& state) {
    detail::CrowdGroup& changed = groupToChange();
    changed.spawner().applyPropertiesButCount(changed.members());
    changed.groups().claimAgents(1);
    return changed.store().add(changed.spawner().withDefaults(changed.agents().nextId(), state));
}

AgentId AgentGroup::spawn(std::size_t count) {
    detail::CrowdGroup& changed = groupToChange();
    changed.spawner().applyPropertiesButCount(changed.members());
    changed.groups().claimAgents(count);
    return changed.spawner().spawn(count);
}

void AgentGroup::remove(AgentId id) {
    if (detail::CrowdGroup& changed = groupToChange(); contains(id)) {
        changed.store().queueRemoval(id);
        changed.info().crowd.world.destroy(entityOf(id));
    }
}

bool AgentGroup::contains(AgentId id) const {
    return group().agents().indexOf(id) && !group().store().isRemovalQueued(id);
}

AgentState AgentGroup::get(AgentId id) const {
    return group().agents().get(group().store().indexOf(id));
}

void AgentGroup::set(AgentId id, const AgentState& state) {
    detail::CrowdGroup& changed = groupToChange();
    // Only what differs from the answer of `get` is taken, so that a write which has yet to take effect stays.
    const AgentState before = get(id);
    changed.spawner().applyPropertiesButCount(changed.members());
    changed.members().change(id, before, changed.spawner().withDefaults(id, state));
}

Entity AgentGroup::entityOf(AgentId id) const {
    const detail::AgentEntity* member = group().members().find(id);
    return member != nullptr ? member->entity : Entity();
}

std::vector<AgentId> AgentGroup::within(Vec3 point, float distance) {
    std::vector<AgentId> found;
    if (const AgentFinder* finder = group().finder()) {
        found = finder->within(point, distance);
    } else {
        scanAgents(group().agents(), point, distance, [&found](AgentId id, float /*square*/) { found.push_back(id); });
        std::ranges::sort(found);
    }
    std::erase_if(found, [this](AgentId id) { return !contains(id); });
    return found;
}

std::optional<AgentId> AgentGroup::nearest(Vec3 point, float distance) {
    if (const AgentFinder* finder = group().finder()) {
        return finder->nearest(point, distance, [this](AgentId id) { return contains(id); });
    }
    std::optional<std::pair<float, AgentId>> best;
    scanAgents(group().agents(), point, distance, [&](AgentId id, float square) {
        if ((!best || std::pair(square, id) < *best) && contains(id)) {
            best = {square, id};
        }
    });
    return best ? std::optional(best->second) : std::nullopt;
}

VectorSpan<float> AgentGroup::editPositions() {
    detail::AgentStore& store = groupToChange().storeToEdit(&detail::WritableVectors::positions);
    store.spans().openPositions();
    return store.editPositions();
}

std::pair<VectorSpan<float>, std::shared_ptr<const void>> AgentGroup::lendPositions() {
    detail::AgentStore& store = groupToChange().storeToEdit(&detail::WritableVectors::positions);
    return {store.editPositions(), store.spans().lendPositions()};
}

VectorSpan<float> AgentGroup::editVelocities() {
    return groupToChange().storeToEdit(&detail::WritableVectors::velocities).editVelocities();
}

VectorSpan<float> AgentGroup::editHeadings() {
    return groupToChange().storeToEdit(&detail::WritableVectors::headings).editHeadings();
}

void AgentGroup::headToward(Vec3 point) {
    groupToChange().store().headToward(point);
    // A velocity that is written from now on is newer than these headings.
    if (group().store().writable().velocities) {
        group().reconcile();
    }
}

std::span<ColorA> AgentGroup::editTints() {
    return groupToChange().store().editTints();
}

void* AgentGroup::column(std::string_view name, ValueType type, std::span<const std::byte> initial, bool isGiven) {
    return groupToChange().store().column(name, type, initial, isGiven);
}

std::shared_ptr<const void> AgentGroup::lendArrays() {
    return groupToChange().store().spans().lend();
}

void AgentGroup::recallArrays() {
    groupToChange().store().spans().recall();
}

bool AgentGroup::isRecalled(const std::shared_ptr<const void>& loan) {
    return !loan || static_cast<const detail::ArrayLoan*>(loan.get())->agents.has_value();
}

void AgentGroup::runRanges(const std::function<void(std::size_t, std::size_t)>& body) const {
    group().forEachRange(body);
}

void AgentGroup::setSteering(Steering steering) {
    groupToChange().setSteering(std::move(steering));
}

const Steering& AgentGroup::steering() const {
    return group().desires().steering();
}

void AgentGroup::setDesire(std::size_t index, Desire desire) {
    Steering changed = steering();
    if (index >= changed.desires.size()) {
        throw Error(fmt::format("{} has no desire {} among its {}, which count from 0", label(), index,
                                changed.desires.size()));
    }
    changed.desires[index] = std::move(desire);
    groupToChange().setDesires(std::move(changed));
}

std::vector<AttributeView> AgentGroup::attributes(std::optional<AgentId> agent) const {
    std::vector<AttributeView> views;
    std::set<std::string> seen;
    for (const detail::ModuleStack::Slot& slot : group().modules().slots()) {
        if (!slot.hasAttributes || !seen.insert(slot.use.type).second) {
            continue;
        }
        for (const detail::AttributeValues& values : slot.attributes) {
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
        static_cast<void>(group().store().indexOf(*agent));
    }
    detail::assignAttribute(groupToChange().modules().attribute(module, attribute), value, agent);
    group().presentation().requestPreDraw();
}

void AgentGroup::clearOverride(std::string_view module, std::string_view attribute, AgentId agent) {
    detail::AttributeValues& values = groupToChange().modules().attribute(module, attribute);
    values.overrides.erase(agent);
    values.cachedRevision.reset();
    group().presentation().requestPreDraw();
}

void AgentGroup::drawDebug(DebugDraw& debug, std::optional<AgentId> agent) const {
    group().desires().draw(debug);
    if (const auto index = agent ? group().agents().indexOf(*agent) : std::nullopt) {
        group().desires().drawAgent(debug, *index);
    }
    group().callModules([&debug](CrowdModule& module) { module.draw(debug); });
}

} // namespace weft
