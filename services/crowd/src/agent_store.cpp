#include "agent_store.hpp"

#include <weft/core/value_range.hpp>

#include <fmt/core.h>

#include <cstring>
#include <numeric>
#include <utility>

namespace weft::detail {

void turnAgent(AgentState& state, Vec3 heading, int dimensions) {
    heading.z = dimensions == 3 ? heading.z : 0;
    // A heading that is out of range is kept as it is, for the check that reports it.
    state.heading = isInRange(heading) ? unitOr(heading, state.heading) : heading;
    state.velocity = isInRange(heading) ? state.heading * glm::length(state.velocity) : state.velocity;
}

void HeadingWatch::compareWithCopy(const Agents& agents) {
    baseline_ = Baseline::Copy;
    const auto [x, y, z] = agents.headings();
    copy_[0].assign(x.begin(), x.end());
    copy_[1].assign(y.begin(), y.end());
    copy_[2].assign(z.begin(), z.end());
}

void HeadingWatch::accept(const Agents& agents, std::size_t index) {
    if (usesCopy()) {
        for (std::vector<float>& axis : copy_) {
            axis.resize(agents.size());
        }
        copy().set(index, agents.headings()[index]);
    }
}

void HeadingWatch::applyWrite(Agents& agents, std::size_t index) {
    if (usesCopy() ? agents.headings()[index] == copy()[index] : !usesVelocities() || isAligned(agents, index)) {
        return;
    }
    AgentState state = agents.get(index);
    const Vec3 before = usesCopy() ? copy()[index] : unitOr(state.velocity, Vec3(0, 1, 0));
    turnAgent(state, std::exchange(state.heading, before), agents.dimensions());
    agents.editVelocities().set(index, state.velocity);
    agents.editHeadings().set(index, state.heading);
    accept(agents, index);
}

void HeadingWatch::applyWrites(Agents& agents, const Compute& compute) {
    const auto isSame = [](std::span<const float> a, std::span<const float> b) {
        return a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
    };
    const auto [x, y, z] = agents.headings();
    if (usesCopy() ? isSame(x, copy_[0]) && isSame(y, copy_[1]) && isSame(z, copy_[2])
                   : !usesVelocities() || areAligned(agents, compute)) {
        return;
    }
    for (std::size_t index = 0; index < agents.size(); ++index) {
        applyWrite(agents, index);
    }
}

AgentStore::AgentStore(const GroupInfo& info, GroupCache& cache, GroupPresentation& presentation)
    : info_(info), cache_(cache), presentation_(presentation),
      agents_(info.crowd.keys.dimensions.get(info.entity) == 3 ? 3 : 2) {}

std::size_t AgentStore::indexOf(AgentId id) const {
    const std::optional<std::size_t> index = agents_.indexOf(id);
    if (!index) {
        throw Error(fmt::format("{} has no agent {}", info_.label, id), id < agents_.nextId() ? "it was removed" : "");
    }
    return *index;
}

void AgentStore::hash(StateVisitor& visitor, std::uint64_t steps) const {
    const bool isWritable = writable_.positions || writable_.velocities || writable_.headings;
    visitor.block<std::uint64_t>("arrays", cache_.hashes(agents_, isWritable, info_.crowd.context.workers()));
    visitor.field("next", agents_.nextId());
    visitor.field("steps", steps);
    // Merely asking for a column, as a painter may do first, must not change the hash.
    for (const auto& [key, column] : columns_) {
        if (!column.isBlank()) {
            visitor.block(key, column.bytes());
        }
    }
}

AgentId AgentStore::add(AgentState state) {
    spans_.reserve(agents_.size() + 1);
    state.heading = unitOr(agents_.dimensions() == 2 ? Vec3(Vec2(state.velocity), 0) : state.velocity, state.heading);
    const AgentId id = agents_.add(state);
    headings_.accept(agents_, agents_.size() - 1);
    forEachColumn(columns_, presentation_.tints(), [this](AgentColumn& column) { column.growTo(agents_.size()); });
    cache_.invalidateFinder();
    presentation_.requestPreDraw();
    return id;
}

AgentState AgentStore::current(std::size_t index) {
    headings_.applyWrite(agents_, index);
    return agents_.get(index);
}

void AgentStore::set(std::size_t index, const AgentState& state) {
    agents_.set(index, state);
    headings_.accept(agents_, index);
    cache_.invalidateFinder();
}

void AgentStore::setPosition(std::size_t index, Vec3 position) {
    agents_.editPositions().set(index, position);
    cache_.invalidateZHashes();
    cache_.invalidateFinder();
}

void AgentStore::setDimensions(int dimensions) {
    if (dimensions != agents_.dimensions()) {
        agents_.setDimensions(dimensions);
        cache_.invalidateFinder();
    }
}

void AgentStore::arrange(std::span<const std::uint32_t> order) {
    spans_.checkTails();
    if (headings_.usesCopy()) {
        applyHeadingWrites();
    }
    spans_.recall();
    forEachColumn(columns_, presentation_.tints(), [&](AgentColumn& column) { column.arrange(order, scratch_); });
    const std::size_t erasedCount = agents_.size() - order.size();
    agents_.arrange(order);
    spans_.clearTails(erasedCount);
    if (headings_.usesCopy()) {
        headings_.compareWithCopy(agents_);
    }
}

void AgentStore::erase(std::span<const AgentId> ids) {
    std::vector<bool> isErased(agents_.size());
    for (const AgentId id : ids) {
        isErased[indexOf(id)] = true;
        removals_.erase(id);
    }
    std::vector<std::uint32_t> kept(agents_.size());
    std::iota(kept.begin(), kept.end(), 0);
    std::erase_if(kept, [&isErased](std::uint32_t index) { return isErased[index]; });
    arrange(kept);
}

void AgentStore::noteEdit(AgentLead edited) {
    lead_ = lead_ == AgentLead::Heading ? AgentLead::Heading : edited;
    cache_.invalidateFinder();
}

void AgentStore::beginEdit(bool& isWritable, AgentLead edited) {
    if (!isWritable) {
        spans_.checkTails();
    }
    spans_.noteWriteSpan(!std::exchange(isWritable, true));
    noteEdit(edited);
}

void AgentStore::copyWatchedHeadings() {
    if (writable_.headings && !headings_.usesCopy()) {
        headings_.compareWithCopy(agents_);
    }
}

VectorSpan<float> AgentStore::editPositions() {
    beginEdit(writable_.positions, AgentLead::Velocity);
    return agents_.editPositions();
}

VectorSpan<float> AgentStore::editVelocities() {
    if (!writable_.velocities) {
        applyHeadingWrites();
        copyWatchedHeadings();
    }
    beginEdit(writable_.velocities, AgentLead::Velocity);
    return agents_.editVelocities();
}

VectorSpan<float> AgentStore::editHeadings() {
    // Where velocities may be written too, only the agents whose headings were written may turn.
    beginEdit(writable_.headings, writable_.velocities ? AgentLead::Velocity : AgentLead::Heading);
    if (writable_.velocities) {
        copyWatchedHeadings();
    }
    return agents_.editHeadings();
}

void AgentStore::headToward(Vec3 point) {
    spans_.checkTails();
    noteEdit(AgentLead::Heading);
    weft::headToward(agents_, point, info_.crowd.compute);
    spans_.clearTails();
}

std::span<ColorA> AgentStore::editTints() {
    std::optional<AgentColumn>& tints = presentation_.tints();
    const bool isNew = !tints;
    if (isNew) {
        const ColorA white;
        spans_.checkTails();
        tints.emplace(ValueType::ColorA, std::as_bytes(std::span(&white, 1)));
    }
    spans_.noteWriteSpan(isNew);
    return {static_cast<ColorA*>(tints->growTo(agents_.size())), agents_.size()};
}

void* AgentStore::column(std::string_view name, ValueType type, std::span<const std::byte> initial, bool isGiven) {
    auto found = columns_.find(name);
    const bool isNew = found == columns_.end();
    if (isNew) {
        spans_.checkTails();
        found = columns_.try_emplace(std::string(name), type, initial).first;
    }
    AgentColumn& values = found->second;
    if (values.type() != type) {
        throw Error(fmt::format("the column {} of {} is a {}, not a {}", name, info_.label, typeName(values.type()),
                                typeName(type)));
    }
    if (isGiven && !values.trySetInitial(initial)) {
        throw Error(fmt::format("the column {} of {} {}", name, info_.label,
                                values.hasGivenInitial() ? "already has another initial value"
                                                         : "was written before it was given its initial value"),
                    "give the same one wherever the column is asked for");
    }
    spans_.noteWriteSpan(isNew);
    return values.growTo(agents_.size());
}

void AgentStore::outdateColumnDefaults() {
    for (auto& [key, column] : columns_) {
        column.outdateInitial();
    }
}

void AgentStore::steer(Steerer& steerer, bool mayHooksRun) {
    creepSpeed_ = steerer.creepSpeed();
    if (!steerer.steering().desires.empty()) {
        // The velocities turn away from the headings. If no code can write a heading until `advance`, none is watched.
        if (headings_.usesVelocities()) {
            mayHooksRun ? headings_.compareWithCopy(agents_) : headings_.stop();
        }
        noteEdit(AgentLead::Velocity);
    }
    steerer.steer(agents_, info_.crowd.compute);
}

void AgentStore::advance(float seconds) {
    spans_.checkTails();
    const AgentLead lead = std::exchange(lead_, std::nullopt).value_or(AgentLead::Velocity);
    if (lead == AgentLead::Velocity) {
        applyHeadingWrites();
    }
    if (!advanceAgents(agents_, seconds, lead, info_.crowd.compute, creepSpeed_)) {
        info_.diagnostics().error(
            info_.origin("Steering"),
            fmt::format("an agent of {} was given a value that is not a number or is beyond {:g}, and was stopped",
                        info_.label, kMaxMagnitude));
    }
    spans_.clearTails();
    if (writable_.headings) {
        // Each velocity now points along its heading, unless its agent creeps or a span may change it at any time.
        const bool staysAligned = !writable_.velocities && (lead == AgentLead::Heading || creepSpeed_ == 0);
        staysAligned ? headings_.compareWithVelocities() : headings_.compareWithCopy(agents_);
    }
    cache_.invalidateFinder();
}

void AgentStore::slide(std::span<const PreciseVec2> starts) {
    applyHeadingWrites();
    copyWatchedHeadings();
    const Terrain terrain = info_.crowd.collision.terrainFor(info_.walker(), TerrainUse::Moving);
    const VectorSpan<float> positions = agents_.editPositions();
    const VectorSpan<float> remainders = agents_.editRemainders();
    const VectorSpan<float> velocities = agents_.editVelocities();
    const std::span<const float> radii = agents_.radii();
    info_.crowd.compute.workers.forEachRange(starts.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const PreciseSlideResult slid = terrain.slidePrecisely(starts[index], agents_.precisePosition(index),
                                                                   radii[index], Vec2(velocities[index]));
            splitRemainder(slid.position.x, positions.x[index], remainders.x[index]);
            splitRemainder(slid.position.y, positions.y[index], remainders.y[index]);
            velocities.set(index, {slid.velocity, velocities.z[index]});
        }
    });
    cache_.invalidateFinder();
}

void AgentStore::putBack(std::span<const std::pair<std::size_t, AgentState>> states) {
    applyHeadingWrites();
    copyWatchedHeadings();
    for (const auto& [index, state] : states) {
        set(index, state);
    }
}

} // namespace weft::detail
