#include "crowd_group.hpp"

#include <weft/core/names.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/host/edit.hpp>
#include <weft/steering/desire_settings.hpp>
#include <weft/text/csv.hpp>

#include <fmt/format.h>
#include <kCrowdModels.inc>

#include <algorithm>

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

void writeTrajectoryRows(const detail::GroupList& groups, std::uint64_t step,
                         const std::function<void(std::string_view)>& write) {
    constexpr std::size_t kChunkBytes = 1U << 16U;
    groups.forEach([&](const detail::CrowdGroup& group) {
        const std::string start = fmt::format("{},{}", step, csvText(group.info().label));
        fmt::memory_buffer rows;
        for (const std::uint32_t index : group.agents().byId()) {
            const AgentState agent = group.agents().get(index);
            fmt::format_to(fmt::appender(rows), "{},{},{},{},{},{},{},{}\n", start, group.agents().ids()[index],
                           agent.position.x, agent.position.y, agent.position.z, agent.velocity.x, agent.velocity.y,
                           agent.velocity.z);
            if (rows.size() >= kChunkBytes) {
                write({rows.data(), rows.size()});
                rows.clear();
            }
        }
        write({rows.data(), rows.size()});
    });
}

void stepGroups(detail::GroupList& groups) {
    groups.countClaims();
    groups.sync();
    groups.forEach(&detail::CrowdGroup::prepare);
    groups.forEach(&detail::CrowdGroup::sense);
    bool followsModules = false;
    groups.forEach([&followsModules](detail::CrowdGroup& group) {
        group.steer(followsModules);
        followsModules = followsModules || !group.modules().slots().empty();
    });
    groups.forEach(&detail::CrowdGroup::move);
}

void editDesire(const Edit& edit, Crowd& crowd) {
    AgentGroup& group = crowd.group(edit.get<Entity>("group"));
    const std::vector<Desire>& desires = group.steering().desires;
    const auto index = edit.get<std::uint32_t>("desire");
    if (index >= desires.size()) {
        throw Error(fmt::format("there is no desire {} among {}, which count from 0", index, desires.size()));
    }
    group.setDesire(index, withSetting(desires[index], edit.get<std::string>("setting"), edit.at("value")));
}

void editAttribute(const Edit& edit, Crowd& crowd) {
    const bool isForOne = std::ranges::count(edit.values, "agent", &NamedValue::name) > 0;
    crowd.group(edit.get<Entity>("group"))
        .setAttribute(edit.get<std::string>("module"), edit.get<std::string>("attribute"), edit.at("value"),
                      isForOne ? std::optional(edit.get<AgentId>("agent")) : std::nullopt);
}

void editOverride(const Edit& edit, Crowd& crowd) {
    crowd.group(edit.get<Entity>("group"))
        .clearOverride(edit.get<std::string>("module"), edit.get<std::string>("attribute"), edit.get<AgentId>("agent"));
}

} // namespace

struct Crowd::State {
    struct TrajectoryStream {
        std::uint64_t every;
        std::function<void(std::string_view)> write;
    };
    /// Each is shared, so that it may end its own registration while it writes.
    using Streams = std::list<std::shared_ptr<TrajectoryStream>>;

    void writeTrajectories() const {
        const std::uint64_t stepsDone = services.context.step() + 1;
        for (const auto& each : std::vector<std::weak_ptr<TrajectoryStream>>(streams->begin(), streams->end())) {
            if (const auto stream = each.lock(); stream && stepsDone % stream->every == 0) {
                writeTrajectoryRows(groups, stepsDone, stream->write);
            }
        }
    }

    detail::CrowdServices services;
    detail::GroupList groups{services};
    std::shared_ptr<Streams> streams = std::make_shared<Streams>();
    std::vector<Subscription> subscriptions;
    Registration painter;
};

Crowd::Crowd(Context& context, World& world, Assets& assets, Sprites& sprites, Graphics& graphics, Collision& collision)
    : state_(new State{
          {context, world, assets, sprites, graphics, collision, {context.workers(), chosenSimd(context.config())}}}) {
    detail::GroupList& groups = state_->groups;
    const auto markStale = [&groups](const auto& /*message*/) { groups.markStale(); };
    state_->subscriptions.push_back(context.bus().subscribe<EntitySpawned>(markStale));
    state_->subscriptions.push_back(context.bus().subscribe<EntityDestroyed>(markStale));
    state_->subscriptions.push_back(context.bus().subscribe<AssetReloaded>([&groups](const AssetReloaded& /*asset*/) {
        groups.forEach([](detail::CrowdGroup& group) { group.store().outdateColumnDefaults(); });
    }));
    state_->painter = graphics.addPainter([&groups](Canvas& canvas) {
        groups.forEach([&canvas](detail::CrowdGroup& group) { group.presentation().paint(group, canvas); });
    });
    const auto settle = [&groups] {
        if (groups.isStale()) {
            groups.sync();
        }
        groups.forEach(&detail::CrowdGroup::settle);
    };
    // After Motion, so that desires see their targets, and agents their parents, where this step leaves them.
    context.addSystem({.phase = Phase::Move, .after = {"Motion"}, .run = [&groups] { stepGroups(groups); }});
    context.addSystem({.phase = Phase::Settle, .after = {"World"}, .run = settle});
    context.addSystem(Phase::React, [this] {
        state_->groups.forEach([](detail::CrowdGroup& group) { group.store().spans().checkAll(); });
        state_->writeTrajectories();
    });
}

Crowd::~Crowd() = default;

AgentGroup& Crowd::group(Entity entity) {
    const World& world = state_->services.world;
    state_->groups.syncGroups();
    detail::CrowdGroup* group = state_->groups.find(entity);
    if (group == nullptr) {
        throw Error(world.isAlive(entity) ? fmt::format("{} is no AgentGroup", world.nameOf(entity))
                                          : "an AgentGroup was asked for by an entity that is null or gone");
    }
    return group->handle();
}

std::vector<AgentGroup*> Crowd::groups() {
    state_->groups.syncGroups();
    std::vector<AgentGroup*> all;
    state_->groups.forEach([&all](detail::CrowdGroup& group) { all.push_back(&group.handle()); });
    return all;
}

std::optional<AgentId> Crowd::idOf(Entity agent) {
    return state_->groups.idOf(agent);
}

Walker Crowd::walkerOf(Entity group) {
    detail::CrowdGroup& found = *state_->groups.find(this->group(group).entity());
    const detail::GroupSettings& settings = found.spawner().settings();
    const float largest = found.agents().size() > 0 ? std::ranges::max(found.agents().radii()) : settings.radius;
    // At least the top of the range, so that agents who come and go do not each ask for another grid.
    return found.info().walker(std::max(largest, settings.radiusRange.y));
}

Registration Crowd::setRouter(Router router) {
    return addToList(state_->services.routers, std::make_shared<Router>(std::move(router)));
}

Registration Crowd::streamTrajectories(std::uint64_t every, std::function<void(std::string_view)> write) {
    if (every == 0) {
        throw Error("trajectories need at least 1 step between samples");
    }
    write("step,group,id,x,y,z,vx,vy,vz\n");
    writeTrajectoryRows(state_->groups, state_->services.context.step(), write);
    return addToList(state_->streams,
                     std::make_shared<State::TrajectoryStream>(State::TrajectoryStream{every, std::move(write)}));
}

void Crowd::visitState(StateVisitor& visitor) const {
    visitor.list("groups", [&] {
        state_->groups.forEach(
            [&](const detail::CrowdGroup& group) { visitor.object({}, [&] { group.visit(visitor); }); });
    });
}

void Crowd::beforeDeparture(const Departure& leaving) {
    state_->groups.forEach([&leaving](detail::CrowdGroup& group) {
        group.modules().stop(leaving);
        group.store().outdateColumnDefaults();
    });
}

void registerCrowd(Registry& registry) {
    registry.add(ConfigKey{.name = "Game.Simd", .fallback = "auto", .check = checkSimdName, .isReadAtStart = true});
    registry.add(AssetType::of("steering", Steering::load));
    registry.add(AssetCheck::of(detail::checkSteering));
    detail::addCrowdChecks(registry);
    addModels(registry, kCrowdModels);
    // The edits by which tools tune a group.
    addEdit<Crowd>(registry, "Crowd.SetDesire", editDesire);
    addEdit<Crowd>(registry, "Crowd.SetAttribute", editAttribute);
    addEdit<Crowd>(registry, "Crowd.ClearOverride", editOverride);
    registry.addService<Crowd, World, Assets, Sprites, Graphics, Collision>().hasTopLevelState = true;
}

} // namespace weft
