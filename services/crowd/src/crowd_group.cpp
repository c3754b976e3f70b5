#include "crowd_group.hpp"

#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <numeric>

namespace weft::detail {
namespace {

/// A large group is put in the order of its grid now and then, so that sorting it in each step stays within the cache.
constexpr std::size_t kMinReorderedCount = 4096;
constexpr std::uint64_t kStepsBetweenReorders = 32;

} // namespace

CrowdGroup::CrowdGroup(GroupList& groups, GroupInfo info)
    : groups_(groups), info_(std::move(info)), handle_(groups.addHandle(*this)), state_(*this, info_.crowd.context) {
    setSteering({});
    applyProperties();
    state_.spawner.deferSolidCheck();
}

CrowdGroup::~CrowdGroup() {
    // The modules go first, since their destructors may use the group.
    state_.modules.clear();
    handle_.group_ = nullptr;
}

AgentGroup& CrowdGroup::handle() {
    store().spans().makeReachable();
    return handle_;
}

void CrowdGroup::applyProperties() {
    state_.spawner.applyProperties(members(), groups_.claimedCount());
    const std::string& urn = info_.crowd.keys.steering.get(info_.entity).urn;
    Asset<Steering>& asset = state_.steeringAsset;
    const bool isOtherFile = urn != state_.steeringUrn;
    if (isOtherFile) {
        state_.steeringUrn = urn;
        asset = urn.empty() ? Asset<Steering>() : info_.crowd.assets.load<Steering>(urn, info_.origin("Steering"));
    }
    if (isOtherFile || state_.steeringRevision != asset.revision()) {
        state_.steeringRevision = asset.revision();
        setSteering(asset ? *asset : Steering());
    }
    presentation_.checkPicture(steps());
}

void CrowdGroup::setDesires(Steering steering) {
    if (hookDepth_ > 0) {
        throw Error(fmt::format("a module of {} cannot replace the steering that it is part of", info_.label));
    }
    state_.desires = std::make_unique<GroupDesires>(info_, groups_, agents(), std::move(steering));
}

void CrowdGroup::setSteering(Steering steering) {
    setDesires(std::move(steering));
    modules().assign(desires().steering().modules);
    store().outdateColumnDefaults();
    presentation_.requestPreDraw();
}

AgentStore& CrowdGroup::storeToEdit(bool WritableVectors::* vector) {
    if (!store().hasEdits()) {
        // What was written to the entities until now is older than what the span will get.
        members().readAll();
    }
    if (!(store().writable().*vector)) {
        // From here on, a write through the new span could be mistaken for one of the edits that are waiting.
        reconcile();
    }
    return store();
}

void CrowdGroup::reconcile() {
    if (store().hasEdits()) {
        store().advance(0);
        if (!isStepping_) {
            members().writeAll();
        }
    }
}

const AgentFinder* CrowdGroup::finder() {
    return groups_.isInLoop() || !store().spans().arePositionsOpen() ? &cache_.finder(agents(), info_.crowd.compute)
                                                                     : nullptr;
}

void CrowdGroup::invalidateWritablePositions() {
    if (store().writable().positions) {
        cache_.invalidateFinder();
    }
}

void CrowdGroup::forEachRange(const std::function<void(std::size_t, std::size_t)>& body) {
    constexpr std::size_t kGrain = 2048;
    if (!groups_.isInLoop()) {
        modules().indexOverrides(agents());
        // Searches must give the same answers on any number of threads.
        if (store().writable().positions) {
            cache_.freeze(agents());
        }
    }
    groups_.enterLoop();
    const Registration leave([this] {
        if (groups_.leaveLoop()) {
            cache_.unfreeze();
            groups_.forEach(&CrowdGroup::invalidateWritablePositions);
        }
    });
    info_.crowd.compute.workers.forEachRange(agents().size(), kGrain, body);
}

void CrowdGroup::callModule(ModuleStack::Slot& slot, const std::function<void(CrowdModule&)>& hook) {
    if (!slot.module) {
        return;
    }
    reconcile();
    ++hookDepth_;
    try {
        hook(*slot.module);
    } catch (...) {
        --hookDepth_;
        throw currentError(fmt::format("the module {} of {} failed: ", slot.use.type, info_.label));
    }
    --hookDepth_;
    if (store().spans().closePositions()) {
        cache_.invalidateFinder();
    }
}

void CrowdGroup::callModules(const std::function<void(CrowdModule&)>& hook) {
    for (ModuleStack::Slot& slot : modules().slots()) {
        callModule(slot, hook);
    }
}

void CrowdGroup::startModules() {
    for (ModuleStack::Slot& slot : modules().slots()) {
        if (!modules().start(slot, handle())) {
            continue;
        }
        presentation_.requestPreDraw();
        callModule(slot, [](CrowdModule& module) { module.initSimulation(); });
        std::vector<AgentId> announced;
        for (const std::uint32_t index : agents().byId()) {
            if (agents().ids()[index] < store().announcedCount()) {
                announced.push_back(agents().ids()[index]);
            }
        }
        if (!announced.empty()) {
            callModule(slot, [&announced](CrowdModule& module) { module.agentsCreated(announced); });
        }
    }
}

void CrowdGroup::settle() {
    startModules();
    if (const AgentId first = store().announceAll(); first != agents().nextId() && !modules().slots().empty()) {
        std::vector<AgentId> created(agents().nextId() - first);
        std::iota(created.begin(), created.end(), first);
        callModules([&created](CrowdModule& module) { module.agentsCreated(created); });
    }
    if (const std::vector<AgentId> removed = store().dueRemovals(); !removed.empty()) {
        callModules([&removed](CrowdModule& module) { module.agentsRemoved(removed); });
        store().erase(removed);
        modules().eraseOverrides(removed);
        members().erase(removed);
    }
    reconcile();
    store().spans().closePositions();
    invalidateWritablePositions();
}

void CrowdGroup::prepare() {
    applyProperties();
    state_.spawner.moveOutOfSolids();
    settle();
    members().readAll();
}

void CrowdGroup::sense() {
    const World& world = info_.crowd.world;
    const bool isPaused = info_.crowd.context.isPaused();
    const bool isRunning = world.isRunning(info_.entity);
    const auto runs = [&world](const AgentEntity& member) { return world.isRunning(member.entity); };
    presentation_.setMoving(isRunning);
    isStepping_ = isRunning || std::ranges::any_of(members().all(), runs);
    paused_.clear();
    // Otherwise nothing changes a velocity before `advance`, which looks for written headings only if it has to.
    if (isPaused || store().writable().velocities || !desires().steering().desires.empty()) {
        store().applyHeadingWrites();
    }
    if (!isStepping_) {
        return;
    }
    for (std::size_t index = 0; index < agents().size() && isPaused; ++index) {
        const AgentEntity* member = members().find(agents().ids()[index]);
        if (member != nullptr ? !runs(*member) : !isRunning) {
            paused_.emplace_back(index, agents().get(index));
        }
    }
    state_.desires->sense();
}

void CrowdGroup::steer(bool followsModules) {
    if (isStepping_) {
        store().steer(state_.desires->steerer(), followsModules);
    }
}

void CrowdGroup::move() {
    if (!isStepping_) {
        return;
    }
    const bool keepsOut = info_.crowd.keys.keepsOutOfSolids.get(info_.entity) || desires().navigates();
    starts_.resize(keepsOut ? agents().size() : 0);
    for (std::size_t index = 0; index < starts_.size(); ++index) {
        starts_[index] = agents().precisePosition(index);
    }
    const float seconds = info_.crowd.context.stepSeconds();
    callModules([seconds](CrowdModule& module) { module.initFrame(seconds); });
    store().advance(seconds);
    callModules([seconds](CrowdModule& module) { module.endFrame(seconds); });
    reconcile();
    if (std::ranges::any_of(modules().slots(),
                            [](const auto& slot) { return slot.module && slot.module->hasEndFrame_; })) {
        store().applyHeadingWrites();
    }
    // After the desires and every module, so that nothing can undo it.
    if (!starts_.empty()) {
        store().slide(starts_);
    }
    if (!paused_.empty()) {
        store().putBack(paused_);
    }
    members().writeAll();
    const std::span<const std::uint32_t> order = state_.desires->steerer().spatialOrder();
    if (state_.steps++ % kStepsBetweenReorders == 0 && order.size() == agents().size() &&
        order.size() >= kMinReorderedCount) {
        store().arrange(order);
    }
    isStepping_ = false;
    presentation_.requestPreDraw();
}

void CrowdGroup::visit(StateVisitor& visitor) const {
    visitor.field("name", info_.name);
    visitor.field("count", agents().size());
    if (visitor.takesBlocks()) {
        state_.store.hash(visitor, steps());
        state_.modules.hash(visitor);
        return;
    }
    const auto listed = agents().byId().first(std::min(agents().size(), Crowd::kListedAgents));
    showValueList(visitor, "positions", listed, [this](std::size_t index) { return agents().get(index).position; });
    showValueList(visitor, "velocities", listed, [this](std::size_t index) { return agents().get(index).velocity; });
    showValueList(visitor, "headings", listed, [this](std::size_t index) { return agents().get(index).heading; });
    showValueList(visitor, "ids", listed, [this](std::size_t index) { return agents().ids()[index]; });
    visitor.field("label", info_.label);
    const World& world = info_.crowd.world;
    visitor.field("entity", world.isAlive(info_.entity) ? world.idOf(info_.entity).hex() : "");
}

} // namespace weft::detail
