#include "crowd_edits.hpp"
#include "group_state.hpp"

#include <weft/core/names.hpp>
#include <weft/crowd/crowd.hpp>

#include <fmt/core.h>
#include <kCrowdModels.inc>

namespace weft {
namespace {

std::string checkSimdName(std::string_view text) {
    return simdNamed(text) ? "" : "one of " + join(simdNames());
}

Simd chosenSimd(const Config& config) {
    const Setting setting = config.setting("Game.Simd");
    const Simd simd = simdNamed(setting.text).value_or(Simd::Scalar);
    if (const std::vector<Simd> supported = supportedSimd(); std::ranges::find(supported, simd) == supported.end()) {
        throw Error(setting.where, fmt::format("this processor has no {}", setting.text),
                    "auto chooses the widest instruction set that it has");
    }
    return simd;
}

} // namespace

struct Crowd::State {
    /// The group that an Agent entity was last seen to name, and its id there if it could join.
    struct Seat {
        Entity entity;
        Entity group;
        std::optional<AgentId> id;
        /// Whether its values kept it out, so that it tries again.
        bool wasRefused = false;
    };

    struct TrajectoryStream {
        std::uint64_t every;
        std::function<void(std::string_view)> write;
    };

    /// Calls a function for each group, even if it adds groups.
    template <class Work>
    void forEachGroup(const Work& work) {
        for (std::size_t index = 0; index < parts.groups.size(); ++index) { // NOLINT(modernize-loop-convert)
            std::invoke(work, *parts.groups[index]);
        }
    }

    void sortByAge(std::vector<Entity>& entities) const {
        std::ranges::sort(entities, {}, [this](Entity entity) { return parts.world.birthOrder(entity); });
    }

    /// Counts before any group grows, so that none takes its room only for a later one to be refused.
    void countClaims() {
        const auto countOf = [this](Entity group) -> std::size_t {
            const std::uint32_t count = parts.keys.count.getOr(group, 0);
            return count <= Agents::kMaxCount ? count : 0;
        };
        parts.claimedCount = 0;
        groupEntities.each([&](Entity group) { parts.claimedCount += countOf(group); });
        for (const auto& group : parts.groups) {
            parts.claimedCount += group->agents.size();
            parts.claimedCount -= std::min<std::size_t>(countOf(group->entity), group->settings.count);
        }
    }

    void admitGroups() {
        if (groupEntities.count() == parts.groups.size() &&
            std::ranges::all_of(parts.groups,
                                [this](const auto& group) { return parts.world.isAlive(group->entity); })) {
            return;
        }
        std::erase_if(parts.groups, [this](const auto& group) { return !parts.world.isAlive(group->entity); });
        countClaims();
        std::vector<Entity> entities = groupEntities.entities();
        sortByAge(entities);
        for (const Entity entity : entities) {
            if (parts.groupOf(entity) == nullptr) {
                parts.groups.push_back(std::make_unique<detail::GroupState>(parts, entity));
            }
        }
    }

    void admitAgents() {
        for (const auto& group : parts.groups) {
            for (const detail::Member& member : group->members) {
                if (parts.keys.group.getOr(member.entity, {}) != group->entity) {
                    group->leaving.insert(member.id);
                }
            }
        }
        std::vector<Entity> arrivals;
        agentEntities.each([&](Entity agent) {
            seats.resize(std::max<std::size_t>(seats.size(), agent.index + 1));
            const Seat& seat = seats[agent.index];
            if (seat.entity != agent || seat.group != parts.keys.group.get(agent) || seat.wasRefused) {
                arrivals.push_back(agent);
            }
        });
        sortByAge(arrivals);
        for (const Entity agent : arrivals) {
            const Entity named = parts.keys.group.get(agent);
            detail::GroupState* group = parts.groupOf(named);
            const std::optional<AgentId> id = group != nullptr ? group->join(agent) : std::nullopt;
            seats[agent.index] = {agent, named, id, group != nullptr && !id};
            if (group == nullptr && parts.world.isAlive(named)) {
                parts.context.diagnostics().error(parts.world.origin(agent, "AgentGroup"),
                                                  fmt::format("{} names {} as its AgentGroup, but that is a {}",
                                                              parts.world.nameOf(agent), parts.world.nameOf(named),
                                                              parts.world.modelOf(named)));
            }
        }
    }

    void admit() {
        isAdmissionDue = false;
        admitGroups();
        admitAgents();
    }

    void settle() {
        if (isAdmissionDue) {
            admit();
        }
        forEachGroup(&detail::GroupState::settle);
    }

    void step() {
        countClaims();
        admit();
        forEachGroup([](detail::GroupState& group) {
            group.refresh();
            group.leaveSolids();
            group.settle();
            for (detail::Member& member : group.members) {
                group.read(member);
            }
        });
        forEachGroup(&detail::GroupState::sense);
        forEachGroup(&detail::GroupState::steer);
        forEachGroup(&detail::GroupState::move);
    }

    void writeRows(const TrajectoryStream& stream, std::uint64_t stepsDone) const {
        for (const auto& group : parts.groups) {
            detail::writeTrajectoryRows(*group, stepsDone, stream.write);
        }
    }

    void writeTrajectories() {
        std::erase_if(streams, [](const auto& stream) { return stream.expired(); });
        for (const auto& each : streams) {
            if (const auto stream = each.lock(); stream && (parts.context.step() + 1) % stream->every == 0) {
                writeRows(*stream, parts.context.step() + 1);
            }
        }
    }

    detail::CrowdParts parts;
    Query<> groupEntities = parts.world.query().where(parts.world.ofModel("AgentGroup"));
    Query<> agentEntities = parts.world.query().where(parts.world.ofModel("Agent"));
    /// By slot.
    std::vector<Seat> seats;
    bool isAdmissionDue = false;
    std::vector<std::weak_ptr<TrajectoryStream>> streams;
    std::vector<Subscription> subscriptions;
    Registration painter;
};

Crowd::Crowd(Context& context, World& world, Assets& assets, Sprites& sprites, Graphics& graphics, Collision& collision)
    : state_(new State{
          {context, world, assets, sprites, graphics, collision, {context.workers(), chosenSimd(context.config())}}}) {
    State& state = *state_;
    // Not yet: services that start later, such as that of maps, may add the solids that agents are placed around.
    state.isAdmissionDue = true;
    const auto noteChange = [&state](const auto& /*message*/) { state.isAdmissionDue = true; };
    state.subscriptions.push_back(context.bus().subscribe<EntitySpawned>(noteChange));
    state.subscriptions.push_back(context.bus().subscribe<EntityDestroyed>(noteChange));
    state.subscriptions.push_back(context.bus().subscribe<AssetReloaded>(
        [&state](const AssetReloaded& /*asset*/) { state.forEachGroup(&detail::GroupState::outdateColumns); }));
    state.painter = graphics.addPainter([&state](Canvas& canvas) {
        state.forEachGroup([&canvas](detail::GroupState& group) { detail::paintGroup(group, canvas); });
    });
    // After Motion, so that desires see their targets, and agents their parents, where this step leaves them.
    context.addSystem({.phase = Phase::Move, .after = {"Motion"}, .run = [&state] { state.step(); }});
    context.addSystem({.phase = Phase::Settle, .after = {"World"}, .run = [&state] { state.settle(); }});
    context.addSystem(Phase::React, [&state] {
        state.forEachGroup(&detail::GroupState::checkOldArrays);
        state.writeTrajectories();
    });
}

Crowd::~Crowd() = default;

AgentGroup& Crowd::group(Entity entity) {
    const World& world = state_->parts.world;
    state_->admitGroups();
    detail::GroupState* group = state_->parts.groupOf(entity);
    if (group == nullptr) {
        throw Error(world.isAlive(entity) ? fmt::format("{} is no AgentGroup", world.nameOf(entity))
                                          : "an AgentGroup was asked for by an entity that is null or gone");
    }
    return group->reach();
}

std::vector<AgentGroup*> Crowd::groups() {
    state_->admitGroups();
    std::vector<AgentGroup*> all;
    state_->forEachGroup([&all](detail::GroupState& group) { all.push_back(&group.reach()); });
    return all;
}

std::optional<AgentId> Crowd::idOf(Entity agent) {
    State& state = *state_;
    const Entity group = state.parts.keys.group.getOr(agent, {});
    const auto isSeated = [&] {
        return agent.index < state.seats.size() && state.seats[agent.index].entity == agent &&
               state.seats[agent.index].group == group;
    };
    if (group && !isSeated()) {
        state.admit();
    }
    return state.parts.world.isAlive(group) && isSeated() ? state.seats[agent.index].id : std::nullopt;
}

Walker Crowd::walkerOf(Entity group) {
    return state_->parts.groupOf(this->group(group).entity())->walker();
}

Registration Crowd::setRouter(Router router) {
    auto kept = std::make_shared<Router>(std::move(router));
    state_->parts.router = kept;
    return Registration([kept]() mutable { kept.reset(); });
}

Registration Crowd::streamTrajectories(std::uint64_t every, std::function<void(std::string_view)> write) {
    if (every == 0) {
        throw Error("trajectories need at least 1 step between samples");
    }
    auto stream = std::make_shared<State::TrajectoryStream>(State::TrajectoryStream{every, std::move(write)});
    stream->write("step,group,id,x,y,z,vx,vy,vz\n");
    state_->writeRows(*stream, state_->parts.context.step());
    state_->streams.push_back(stream);
    return Registration([stream]() mutable { stream.reset(); });
}

void Crowd::visitState(StateVisitor& visitor) const {
    visitor.list("groups", [&] {
        for (const auto& group : state_->parts.groups) {
            visitor.object({}, [&] { group->visit(visitor); });
        }
    });
}

void Crowd::beforeDeparture(const Departure& leaving) {
    state_->forEachGroup([&leaving](detail::GroupState& group) {
        group.modules.stop(leaving);
        group.outdateColumns();
    });
}

void registerCrowd(Registry& registry) {
    registry.add(ConfigKey{.name = "Game.Simd", .fallback = "auto", .check = checkSimdName, .isReadAtStart = true});
    registry.add(AssetType::of("steering", Steering::load));
    registry.add(AssetCheck::of(detail::checkSteering));
    detail::addCrowdChecks(registry);
    addModels(registry, kCrowdModels);
    detail::addCrowdEdits(registry);
    registry.addService<Crowd, World, Assets, Sprites, Graphics, Collision>().hasTopLevelState = true;
}

} // namespace weft
