#include "group_list.hpp"

#include "crowd_group.hpp"

#include <fmt/core.h>

namespace weft::detail {

GroupList::GroupList(const CrowdServices& crowd)
    : crowd_(crowd), groupEntities_(crowd.world.query().where(crowd.world.ofModel("AgentGroup"))),
      agentEntities_(crowd.world.query().where(crowd.world.ofModel("Agent"))) {}

GroupList::~GroupList() = default;

CrowdGroup* GroupList::find(Entity entity) const {
    const auto found = std::ranges::find(groups_, entity, [](const auto& group) { return group->info().entity; });
    return found != groups_.end() ? found->get() : nullptr;
}

std::vector<Entity> GroupList::oldestFirst(std::vector<Entity> entities) const {
    std::ranges::sort(entities, {}, [this](Entity entity) { return crowd_.world.birthOrder(entity); });
    return entities;
}

// A name that is taken gets the entity's number, as `World::nameOf` does for an entity with no name. Such labels are
// not kept, so that a game which makes groups without end does not grow.
std::string GroupList::uniqueLabel(Entity group) {
    const std::string number = '#' + std::to_string(crowd_.world.birthOrder(group));
    std::string label = crowd_.world.nameOf(group);
    const std::string stem = label.substr(0, label.rfind('#'));
    if (label.ends_with(number) && !usedNames_.contains(label)) {
        usedNames_.insert(stem);
        return label;
    }
    const bool mayBeTaken = usedNames_.contains(stem);
    if (usedNames_.insert(label).second && !mayBeTaken) {
        return label;
    }
    while (usedNames_.contains(label)) {
        label += number;
    }
    return label;
}

void GroupList::countClaims() {
    const auto countOf = [this](Entity group) -> std::size_t {
        const std::uint32_t count = crowd_.keys.count.getOr(group, 0);
        return count <= Agents::kMaxCount ? count : 0;
    };
    claimedCount_ = 0;
    groupEntities_.each([&](Entity group) { claimedCount_ += countOf(group); });
    for (const auto& group : groups_) {
        claimedCount_ += group->agents().size();
        claimedCount_ -= std::min<std::size_t>(countOf(group->info().entity), group->spawner().settings().count);
    }
}

void GroupList::claimAgents(std::size_t count) {
    if (count > Agents::kMaxCount || claimedCount_ + count > Agents::kMaxCount) {
        throw Error(fmt::format("all groups together hold at most {} agents, and {} more were asked for beside {}",
                                Agents::kMaxCount, count, claimedCount_));
    }
    claimedCount_ += count;
}

void GroupList::syncGroups() {
    const World& world = crowd_.world;
    const auto hasGone = [&world](const auto& group) { return !world.isAlive(group->info().entity); };
    if (groupEntities_.count() == groups_.size() && std::ranges::none_of(groups_, hasGone)) {
        return;
    }
    std::erase_if(groups_, hasGone);
    countClaims();
    for (const Entity entity : oldestFirst(groupEntities_.entities())) {
        if (find(entity) == nullptr) {
            const std::uint64_t seed = crowd_.context.random("Crowd/" + world.idOf(entity).hex()).bits();
            groups_.push_back(std::make_unique<CrowdGroup>(
                *this, GroupInfo{crowd_, entity, world.nameOf(entity), uniqueLabel(entity), seed}));
        }
    }
}

/// Null unless the entity was last seen to name this group.
const GroupList::Membership* GroupList::membershipOf(Entity agent, Entity group) const {
    const Membership* known = agent.index < memberships_.size() ? &memberships_[agent.index] : nullptr;
    return known != nullptr && known->entity == agent && known->group == group ? known : nullptr;
}

void GroupList::join(Entity agent) {
    const World& world = crowd_.world;
    const Entity named = crowd_.keys.group.get(agent);
    CrowdGroup* group = find(named);
    const auto id = group != nullptr ? group->members().add(agent, [this] { claimAgents(1); }) : std::nullopt;
    memberships_.resize(std::max<std::size_t>(memberships_.size(), agent.index + 1));
    memberships_[agent.index] = {agent, named, id, group != nullptr && !id};
    if (group == nullptr && world.isAlive(named)) {
        crowd_.context.diagnostics().error(world.origin(agent, "AgentGroup"),
                                           fmt::format("{} names {} as its AgentGroup, but that is a {}",
                                                       world.nameOf(agent), world.nameOf(named), world.modelOf(named)));
    }
}

void GroupList::sync() {
    isStale_ = false;
    syncGroups();
    forEach([](CrowdGroup& group) { group.members().queueDeparted(); });
    std::vector<Entity> joining;
    agentEntities_.each([&](Entity agent) {
        if (const Membership* known = membershipOf(agent, crowd_.keys.group.get(agent));
            known == nullptr || known->wasRefused) {
            joining.push_back(agent);
        }
    });
    for (const Entity agent : oldestFirst(std::move(joining))) {
        join(agent);
    }
}

std::optional<AgentId> GroupList::idOf(Entity agent) {
    const Entity group = crowd_.keys.group.getOr(agent, {});
    if (group && membershipOf(agent, group) == nullptr) {
        sync();
    }
    const Membership* known = membershipOf(agent, group);
    return known != nullptr && crowd_.world.isAlive(group) ? known->id : std::nullopt;
}

} // namespace weft::detail
