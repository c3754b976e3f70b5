// A group's step, and the order of its modules' hooks.
#include "group_state.hpp"

#include <weft/crowd/crowd.hpp>

#include <fmt/core.h>

#include <numeric>

namespace weft::detail {
namespace {

/// A large group is put in the order of its grid now and then, so that sorting it in each step stays within the cache.
constexpr std::size_t kLeastArrangedCount = 4096;
constexpr std::uint64_t kStepsBetweenArrangements = 32;

} // namespace

GroupState* CrowdParts::groupOf(Entity entity) const {
    const auto found = std::ranges::find(groups, entity, [](const auto& group) { return group->entity; });
    return found != groups.end() ? found->get() : nullptr;
}

void CrowdParts::claimAgents(std::size_t count) {
    if (count > Agents::kMaxCount || claimedCount + count > Agents::kMaxCount) {
        throw Error(fmt::format("all groups together hold at most {} agents, and {} more were asked for beside {}",
                                Agents::kMaxCount, count, claimedCount));
    }
    claimedCount += count;
}

GroupState::GroupState(CrowdParts& parts, Entity owner)
    : crowd(parts), entity(owner), name(parts.world.nameOf(owner)), label(parts.takeLabel(owner)),
      seed(parts.context.random("Crowd/" + parts.world.idOf(owner).hex()).bits()),
      agents(parts.keys.dimensions.get(owner) == 3 ? 3 : 2), modules(parts.context) {
    setSteering({});
    refresh();
    unplacedCount = agents.nextId();
}

GroupState::~GroupState() {
    // The modules go first, since their destructors may use the group.
    modules.clear();
    handle.state_ = nullptr;
    if (const std::shared_ptr<ArrayLoan> loan = lending.loan.lock()) {
        leaveArraysTo(*loan);
    }
}

void GroupState::refresh() {
    const CrowdKeys& keys = crowd.keys;
    Diagnostics& diagnostics = crowd.context.diagnostics();
    const auto origin = [this](std::string_view property) { return crowd.world.origin(entity, property); };
    if (const GroupSettings wanted = keys.settingsOf(entity); wanted != seenSettings) {
        seenSettings = wanted;
        const bool isSound = wanted.check(origin, diagnostics);
        if (isSound && wanted.count > settings.count && crowd.claimedCount > Agents::kMaxCount) {
            diagnostics.error(origin("Count"), fmt::format("all groups together hold at most {} agents, not {}",
                                                           Agents::kMaxCount, crowd.claimedCount));
            // There may be room later.
            seenSettings.reset();
        } else if (isSound) {
            applySettings(wanted);
        }
    }
    const std::string& urn = keys.steering.get(entity).urn;
    const bool isOtherFile = urn != steeringUrn;
    if (isOtherFile) {
        steeringUrn = urn;
        steeringAsset = urn.empty() ? Asset<Steering>() : crowd.assets.load<Steering>(urn, origin("Steering"));
    }
    if (isOtherFile || steeringRevision != steeringAsset.revision()) {
        steeringRevision = steeringAsset.revision();
        setSteering(steeringAsset ? *steeringAsset : Steering());
    }
    // A faulty picture is reported with or without a window.
    const std::string& image = keys.image.get(entity).urn;
    const std::string& clip = keys.clip.get(entity);
    if (image != checkedLook.first || clip != checkedLook.second) {
        clipStart = clip != checkedLook.second ? steps : clipStart;
        checkedLook = {image, clip};
        const Picture& picture = crowd.sprites.picture(image, origin("Image"));
        if (!clip.empty()) {
            static_cast<void>(picture.clip(clip, origin("Clip"), diagnostics));
        }
    }
}

void GroupState::setDesires(Steering steering) {
    if (hookDepth > 0) {
        throw Error(fmt::format("a module of {} cannot replace the steering that it is part of", label));
    }
    desires = std::make_unique<DesiresModule>(*this, std::move(steering));
}

void GroupState::setSteering(Steering steering) {
    setDesires(std::move(steering));
    modules.assign(desires->steerer().steering().modules);
    outdateColumns();
    isPreDrawDue = true;
}

void GroupState::outdateColumns() {
    for (auto& [key, column] : columns) {
        column.outdateInitial();
    }
}

void GroupState::call(ModuleStack::Slot& slot, const std::function<void(CrowdModule&)>& hook) {
    if (!slot.module) {
        return;
    }
    reconcile();
    ++hookDepth;
    try {
        hook(*slot.module);
    } catch (...) {
        --hookDepth;
        throw currentError(fmt::format("the module {} of {} failed: ", slot.use.type, label));
    }
    --hookDepth;
    if (lending.arePositionsOpen) {
        closePositions();
    }
}

void GroupState::callAll(const std::function<void(CrowdModule&)>& hook) {
    for (ModuleStack::Slot& slot : modules.slots()) {
        call(slot, hook);
    }
}

void GroupState::startModules() {
    for (ModuleStack::Slot& slot : modules.slots()) {
        if (!modules.start(slot, reach())) {
            continue;
        }
        isPreDrawDue = true;
        call(slot, [](CrowdModule& module) { module.initSimulation(); });
        std::vector<AgentId> known;
        for (const std::uint32_t index : agents.byId()) {
            if (agents.ids()[index] < firstNewId) {
                known.push_back(agents.ids()[index]);
            }
        }
        if (!known.empty()) {
            call(slot, [&known](CrowdModule& module) { module.agentsCreated(known); });
        }
    }
}

void GroupState::removeLeaving() {
    const std::vector<AgentId> gone(leaving.begin(), leaving.lower_bound(firstNewId));
    if (gone.empty()) {
        return;
    }
    callAll([&gone](CrowdModule& module) { module.agentsRemoved(gone); });
    std::vector<bool> goes(agents.size());
    for (const AgentId id : gone) {
        goes[agents.indexOf(id).value()] = true;
        leaving.erase(id);
    }
    std::vector<std::uint32_t> kept(agents.size());
    std::iota(kept.begin(), kept.end(), 0);
    std::erase_if(kept, [&goes](std::uint32_t index) { return goes[index]; });
    arrange(kept);
    modules.forget(gone);
    std::erase_if(members, [&gone](const Member& member) { return std::ranges::binary_search(gone, member.id); });
}

void GroupState::settle() {
    startModules();
    if (const AgentId first = std::exchange(firstNewId, agents.nextId());
        first != firstNewId && !modules.slots().empty()) {
        std::vector<AgentId> created(firstNewId - first);
        std::iota(created.begin(), created.end(), first);
        callAll([&created](CrowdModule& module) { module.agentsCreated(created); });
    }
    removeLeaving();
    reconcile();
    closePositions();
}

void GroupState::arrange(std::span<const std::uint32_t> order) {
    checkTails();
    headingWatch.followAll(agents);
    recallArrays();
    for (auto& [key, column] : columns) {
        column.arrange(order, spareBytes);
    }
    if (tints) {
        tints->arrange(order, spareBytes);
    }
    const std::size_t goneCount = agents.size() - order.size();
    agents.arrange(order);
    clearTails(goneCount);
    if (headingWatch.isWatching()) {
        headingWatch.start(agents);
    }
}

void GroupState::noteEdit(AgentLead edited) {
    lead = lead == AgentLead::Heading ? AgentLead::Heading : edited;
    isFinderStale = true;
}

void GroupState::advanceBy(float seconds) {
    checkTails();
    if (lead != AgentLead::Heading) {
        headingWatch.followAll(agents);
    }
    if (!advanceAgents(agents, seconds, std::exchange(lead, std::nullopt).value_or(AgentLead::Velocity), crowd.compute,
                       creepSpeed_)) {
        crowd.context.diagnostics().error(
            crowd.world.origin(entity, "Steering"),
            fmt::format("an agent of {} was given a value that is not a number or is beyond {:g}, and was stopped",
                        label, kMaxMagnitude));
    }
    clearWatchedTails();
    watchHeadings();
    isFinderStale = true;
}

void GroupState::reconcile() {
    if (!lead) {
        return;
    }
    advanceBy(0);
    if (!isStepping) {
        for (Member& member : members) {
            write(member);
        }
    }
}

void GroupState::sense() {
    const World& world = crowd.world;
    hasMoved = world.isRunning(entity);
    const auto runs = [&world](const Member& member) { return world.isRunning(member.entity); };
    isStepping = hasMoved || std::ranges::any_of(members, runs);
    held.clear();
    headingWatch.followAll(agents);
    if (!isStepping) {
        return;
    }
    for (std::size_t index = 0; index < agents.size() && crowd.context.isPaused(); ++index) {
        const Member* member = memberOf(agents.ids()[index]);
        if (member != nullptr ? !runs(*member) : !hasMoved) {
            held.emplace_back(index, agents.get(index));
        }
    }
    desires->sense(crowd.context.stepSeconds());
}

void GroupState::steer() {
    if (isStepping) {
        desires->initFrame(crowd.context.stepSeconds());
        creepSpeed_ = desires->steerer().creepSpeed();
        if (!desires->steerer().steering().desires.empty()) {
            noteEdit(AgentLead::Velocity);
        }
    }
}

void GroupState::move() {
    if (!isStepping) {
        return;
    }
    const float seconds = crowd.context.stepSeconds();
    noteStarts();
    callAll([seconds](CrowdModule& module) { module.initFrame(seconds); });
    advanceBy(seconds);
    callAll([seconds](CrowdModule& module) { module.endFrame(seconds); });
    reconcile();
    headingWatch.followAll(agents);
    keepOutOfSolids();
    for (const auto& [index, state] : held) {
        agents.set(index, state);
        headingWatch.note(agents, index);
    }
    for (Member& member : members) {
        write(member);
    }
    const std::span<const std::uint32_t> order = desires->steerer().spatialOrder();
    if (steps++ % kStepsBetweenArrangements == 0 && order.size() == agents.size() &&
        order.size() >= kLeastArrangedCount) {
        arrange(order);
    }
    isStepping = false;
    isPreDrawDue = true;
}

void GroupState::visit(StateVisitor& visitor) const {
    visitor.field("name", name);
    visitor.field("count", agents.size());
    if (visitor.takesBlocks()) {
        visitor.block<std::uint64_t>("arrays", hashes.of(agents, crowd.context.workers()));
        visitor.field("next", agents.nextId());
        visitor.field("steps", steps);
        // Merely asking for a column, as a painter may do first, must not change the hash.
        for (const auto& [key, column] : columns) {
            if (!column.isBlank()) {
                visitor.block(key, column.bytes());
            }
        }
        modules.hash(visitor);
        return;
    }
    const auto listed = agents.byId().first(std::min(agents.size(), Crowd::kListedAgents));
    const auto list = [&](std::string_view key, const auto& valueAt) {
        visitor.list(key, [&] {
            for (const std::uint32_t index : listed) {
                visitor.field({}, valueAt(index));
            }
        });
    };
    list("positions", [this](std::size_t index) { return agents.get(index).position; });
    list("velocities", [this](std::size_t index) { return agents.get(index).velocity; });
    list("headings", [this](std::size_t index) { return agents.get(index).heading; });
    list("ids", [this](std::size_t index) { return agents.ids()[index]; });
    visitor.field("label", label);
    visitor.field("entity", crowd.world.isAlive(entity) ? crowd.world.idOf(entity).hex() : "");
}

} // namespace weft::detail
