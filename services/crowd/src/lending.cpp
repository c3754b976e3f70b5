// Gives out a group's arrays, and sees that no write to them is lost. lending.hpp says how.
#include "group_state.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

/// The agents that a reachable group can gain at the least, before its arrays move.
constexpr std::size_t kSpareAgents = 16'384;
/// So many places after the last agent are watched. Watching all would cost a group as much as at its largest.
constexpr std::size_t kWatchedPlaces = 256;
/// Arrays that were returned are seldom written to, so they are checked once in so many steps.
constexpr std::uint64_t kStepsBetweenLateChecks = 64;
/// A signalling NaN, whose bits any arithmetic changes.
constexpr std::array kMark{std::byte{0xAD}, std::byte{0xDE}, std::byte{0xA0}, std::byte{0x7F}};

void fillWithMark(std::span<std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        bytes[at] = kMark[at % kMark.size()];
    }
}

bool holdsMark(std::span<const std::byte> bytes) {
    const std::size_t head = std::min(bytes.size(), kMark.size());
    return std::memcmp(bytes.data(), kMark.data(), head) == 0 &&
           std::memcmp(bytes.data(), bytes.data() + head, bytes.size() - head) == 0;
}

template <class Visit>
void forEachWritable(GroupState& group, const Visit& visit) {
    const auto visitVectors = [&visit](bool isLent, std::string_view name, const VectorSpan<float>& vectors) {
        for (const std::span<float> axis : {vectors.x, vectors.y, vectors.z}) {
            if (isLent) {
                visit(WritableArray{name, reinterpret_cast<std::byte*>(axis.data()), sizeof(float)});
            }
        }
    };
    visitVectors(group.lending.hasPositions, "positions", group.agents.editPositions());
    visitVectors(group.lending.hasVelocities, "velocities", group.agents.editVelocities());
    visitVectors(group.lending.hasHeadings, "headings", group.agents.editHeadings());
    for (auto& [name, column] : group.columns) {
        visit(WritableArray{name, column.data(), column.width()});
    }
    if (group.tints) {
        visit(WritableArray{"tints", group.tints->data(), group.tints->width()});
    }
}

/// The places of an array after the last agent, and at most so many, that a span may still reach.
std::span<std::byte> tailOf(const GroupState& group, const WritableArray& array, std::size_t most) {
    const std::size_t count = std::min(group.lending.longestSpan - group.agents.size(), most);
    return {array.values + group.agents.size() * array.width, count * array.width};
}

void reportLostWrite(const GroupState& group, std::string_view array, std::string_view cause) {
    const World& world = group.crowd.world;
    group.crowd.context.diagnostics().error(
        world.isAlive(group.entity) ? world.origin(group.entity, "Count") : Location(),
        fmt::format("a write to the array {} of {} was refused, since {}", array, group.label, cause),
        "ask the group for the array again in each handler, and after adding agents");
}

void checkMarks(const GroupState& group, const ArrayLoan& loan) {
    for (const auto& [array, bytes] : loan.marked) {
        if (!holdsMark(bytes)) {
            reportLostWrite(group, array,
                            loan.isOutgrown ? "the group has outgrown it" : "its agents have changed places");
            fillWithMark(bytes);
        }
    }
}

/// Gives a group, whose arrays have gone to a loan, copies of them. They lie in returned arrays if any are large
/// enough.
void copyBack(GroupState& group, const ArrayLoan& loan) {
    auto& recalled = group.lending.recalled;
    const auto spare = std::ranges::find_if(recalled, [&loan](const std::shared_ptr<ArrayLoan>& each) {
        return each.use_count() == 1 && !loan.isOutgrown && each->agents->capacity() >= loan.agents->capacity();
    });
    if (spare != recalled.end()) {
        checkMarks(group, **spare);
        group.agents = std::move(*(*spare)->agents);
        group.columns = std::move((*spare)->columns);
        group.tints = std::move((*spare)->tints);
        recalled.erase(spare);
    }
    group.agents = *loan.agents;
    for (const auto& [name, column] : loan.columns) {
        group.columns.insert_or_assign(name, column);
    }
    group.tints = loan.tints;
}

void reserveArrays(GroupState& group, std::size_t count) {
    group.agents.reserve(count);
    for (auto& [name, column] : group.columns) {
        column.reserve(group.agents.capacity());
    }
    if (group.tints) {
        group.tints->reserve(group.agents.capacity());
    }
}

/// Growing fourfold keeps the arrays that were outgrown small beside the present ones.
std::size_t roomFor(std::size_t count) {
    return std::max(count, std::min(4 * count + kSpareAgents, Agents::kMaxCount));
}

} // namespace

AgentGroup& GroupState::reach() {
    if (!lending.isReachable) {
        lending.isReachable = true;
        agents.arrangeInPlace();
        reserveArrays(*this, roomFor(agents.size() / 2));
    }
    return handle;
}

void GroupState::makeRoomFor(std::size_t count) {
    if (count <= agents.capacity()) {
        return;
    }
    if (lending.hasSpans) {
        const std::shared_ptr<ArrayLoan> outgrown = lendArrays();
        outgrown->isOutgrown = true;
        recallArrays();
    }
    reserveArrays(*this, lending.isReachable ? roomFor(count) : count);
}

std::shared_ptr<ArrayLoan> GroupState::lendArrays() {
    auto loan = lending.loan.lock();
    if (!loan) {
        lending.loan = loan = std::make_shared<ArrayLoan>();
    }
    return loan;
}

void GroupState::leaveArraysTo(ArrayLoan& loan) {
    loan.agents = std::move(agents);
    loan.columns = std::exchange(columns, {});
    loan.tints = std::move(tints);
}

void GroupState::recallArrays() {
    const std::shared_ptr<ArrayLoan> loan = std::exchange(lending.loan, {}).lock();
    if (!loan) {
        return;
    }
    checkTails();
    if (const std::size_t count = std::exchange(lending.longestSpan, 0); count > 0) {
        forEachWritable(*this, [&](const WritableArray& array) {
            loan->marked.emplace_back(array.name, std::span(array.values, count * array.width));
        });
    }
    const std::size_t capacity = agents.capacity();
    leaveArraysTo(*loan);
    copyBack(*this, *loan);
    reserveArrays(*this, std::min(capacity, Agents::kMaxCount));
    for (const auto& [array, bytes] : loan->marked) {
        fillWithMark(bytes);
    }
    lending.hasSpans = false;
    lending.positionLoan.reset();
    lending.recalled.push_back(loan);
}

void GroupState::noteWritable(bool isNewArray) {
    lending.hasSpans = true;
    lending.longestSpan = std::max(lending.longestSpan, agents.size());
    if (isNewArray) {
        reserveArrays(*this, agents.size());
        clearTails(Agents::kMaxCount);
    }
}

void GroupState::beginEdit(bool& hasBeenLent) {
    if (!lead) {
        // What was written to their entities until now is older than what the span will get.
        for (Member& member : members) {
            read(member);
        }
    }
    if (!hasBeenLent) {
        // From here on, a write through the new span might be mistaken for one of those that are waiting.
        reconcile();
        checkTails();
    }
    const bool isNewArray = !std::exchange(hasBeenLent, true);
    noteWritable(isNewArray);
    hashes.expectEdits();
    if (isNewArray && lending.hasHeadings) {
        headingWatch.start(agents);
    }
    noteEdit(AgentLead::Velocity);
}

void GroupState::beginHeadingEdit() {
    beginEdit(lending.hasHeadings);
    if (const std::uint64_t step = crowd.context.step(); lending.headingStep != step) {
        lending.areHeadingsAskedEachStep = std::exchange(lending.headingStep, step) == step - 1;
    }
    // Where velocities may be written too, only the agents whose headings were written may turn.
    if (!lending.hasVelocities) {
        noteEdit(AgentLead::Heading);
    }
}

void GroupState::watchHeadings() {
    if (!lending.hasHeadings) {
        return;
    }
    // Code that asks for the headings in every step keeps none for a later step, and should not pay for the copy.
    const auto lacksEndFrame = [](const ModuleStack::Slot& slot) {
        return !slot.module || slot.module->lacksEndFrame_;
    };
    const bool isAskedAnew = lending.areHeadingsAskedEachStep && lending.headingStep == crowd.context.step() &&
                             std::ranges::all_of(modules.slots(), lacksEndFrame);
    if (isAskedAnew && !lending.hasVelocities && lending.loan.expired()) {
        headingWatch.stop();
    } else {
        headingWatch.start(agents);
    }
}

void GroupState::closePositions() {
    lending.arePositionsOpen = false;
    if (lending.hasPositions) {
        isFinderStale = true;
    }
}

void GroupState::clearTails(std::size_t count) {
    if (lending.longestSpan > agents.size()) {
        forEachWritable(
            *this, [&](const WritableArray& array) { std::ranges::fill(tailOf(*this, array, count), std::byte()); });
    }
}

void GroupState::clearWatchedTails() {
    clearTails(kWatchedPlaces);
}

void GroupState::checkTails() {
    if (lending.longestSpan <= agents.size()) {
        return;
    }
    forEachWritable(*this, [this](const WritableArray& array) {
        const std::span<std::byte> tail = tailOf(*this, array, kWatchedPlaces);
        if (std::ranges::count(tail, std::byte()) != std::ssize(tail)) {
            reportLostWrite(*this, array.name, "agents have gone, and none has that index now");
            std::ranges::fill(tail, std::byte());
        }
    });
}

void GroupState::checkOldArrays() {
    checkTails();
    for (const std::shared_ptr<ArrayLoan>& loan : lending.recalled) {
        if (!loan->isReturned || crowd.context.step() % kStepsBetweenLateChecks == 0) {
            checkMarks(*this, *loan);
        }
        loan->isReturned = !loan->isOutgrown && loan.use_count() == 1;
    }
}

} // namespace weft::detail
