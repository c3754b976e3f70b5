#include "span_guard.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

/// The agents that a reachable group can gain at the least, before its arrays move.
constexpr std::size_t kSpareAgents = 16'384;
/// Arrays that were returned are seldom written to, so they are checked once in so many steps.
constexpr std::uint64_t kStepsBetweenLateChecks = 64;
/// A signalling NaN, whose bits any arithmetic changes.
constexpr std::array kPoison{std::byte{0xAD}, std::byte{0xDE}, std::byte{0xA0}, std::byte{0x7F}};

void poison(std::span<std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        bytes[at] = kPoison[at % kPoison.size()];
    }
}

/// Growing fourfold keeps the arrays that were outgrown small beside the present ones.
std::size_t capacityFor(std::size_t count) {
    return std::max(count, std::min(4 * count + kSpareAgents, Agents::kMaxCount));
}

} // namespace

/// Calls `visit(name, first byte, bytes an agent)` for each array that code may write to.
template <class Visit>
void SpanGuard::forEachWritable(const Visit& visit) {
    const auto visitVectors = [&visit](bool isWritable, std::string_view name, const VectorSpan<float>& vectors) {
        for (const std::span<float> axis : {vectors.x, vectors.y, vectors.z}) {
            if (isWritable) {
                visit(name, reinterpret_cast<std::byte*>(axis.data()), sizeof(float));
            }
        }
    };
    visitVectors(writable_.positions, "positions", agents_.editPositions());
    visitVectors(writable_.velocities, "velocities", agents_.editVelocities());
    visitVectors(writable_.headings, "headings", agents_.editHeadings());
    for (auto& [name, column] : columns_) {
        visit(name, column.data(), column.width());
    }
    if (tints_) {
        visit("tints", tints_->data(), tints_->width());
    }
}

/// Calls `visit(name, bytes)` for the elements after the last agent that a span may still reach.
template <class Visit>
void SpanGuard::forEachTail(std::size_t maxLength, const Visit& visit) {
    if (const std::size_t size = agents_.size(); longestSpan_ > size) {
        forEachWritable([&](std::string_view name, std::byte* values, std::size_t width) {
            visit(name, std::span(values + size * width, std::min(longestSpan_ - size, maxLength) * width));
        });
    }
}

SpanGuard::~SpanGuard() {
    if (const std::shared_ptr<ArrayLoan> loan = loan_.lock()) {
        moveArraysTo(*loan);
    }
}

void SpanGuard::reserveArrays(std::size_t count) {
    agents_.reserve(count);
    forEachColumn(columns_, tints_, [this](AgentColumn& column) { column.reserve(agents_.capacity()); });
}

void SpanGuard::makeReachable() {
    if (!std::exchange(isReachable_, true)) {
        agents_.arrangeInPlace();
        reserveArrays(capacityFor(agents_.size() / 2));
    }
}

void SpanGuard::reserve(std::size_t count) {
    if (count <= agents_.capacity()) {
        return;
    }
    if (hasSpans_) {
        const std::shared_ptr<ArrayLoan> outgrown = lend();
        outgrown->isOutgrown = true;
        recall();
    }
    reserveArrays(isReachable_ ? capacityFor(count) : count);
}

void SpanGuard::noteWriteSpan(bool isNewArray) {
    hasSpans_ = true;
    longestSpan_ = std::max(longestSpan_, agents_.size());
    if (isNewArray) {
        reserveArrays(agents_.size());
        clearTails(Agents::kMaxCount);
    }
}

void SpanGuard::moveArraysTo(ArrayLoan& loan) {
    loan.agents = std::move(agents_);
    loan.columns = std::exchange(columns_, {});
    loan.tints = std::move(tints_);
}

/// The copies go into returned arrays, if any are large enough.
void SpanGuard::copyArraysFrom(const ArrayLoan& loan) {
    const auto spare = std::ranges::find_if(recalled_, [&loan](const std::shared_ptr<ArrayLoan>& each) {
        return each.use_count() == 1 && !loan.isOutgrown && each->agents->capacity() >= loan.agents->capacity();
    });
    if (spare != recalled_.end()) {
        checkPoison(**spare);
        agents_ = std::move(*(*spare)->agents);
        columns_ = std::move((*spare)->columns);
        tints_ = std::move((*spare)->tints);
        recalled_.erase(spare);
    }
    agents_ = *loan.agents;
    for (const auto& [name, column] : loan.columns) {
        columns_.insert_or_assign(name, column);
    }
    tints_ = loan.tints;
}

void SpanGuard::recall() {
    const std::shared_ptr<ArrayLoan> loan = std::exchange(loan_, {}).lock();
    if (!loan) {
        return;
    }
    checkTails();
    if (const std::size_t count = std::exchange(longestSpan_, 0); count > 0) {
        forEachWritable([&](std::string_view name, std::byte* values, std::size_t width) {
            loan->poisoned.emplace_back(name, std::span(values, count * width));
        });
    }
    const std::size_t capacity = agents_.capacity();
    moveArraysTo(*loan);
    copyArraysFrom(*loan);
    reserveArrays(std::min(capacity, Agents::kMaxCount));
    for (const auto& [array, bytes] : loan->poisoned) {
        poison(bytes);
    }
    hasSpans_ = false;
    positionLoan_.reset();
    recalled_.push_back(loan);
}

void SpanGuard::reportLostWrite(std::string_view array, std::string_view cause) const {
    info_.diagnostics().error(
        info_.crowd.world.isAlive(info_.entity) ? info_.origin("Count") : Location(),
        fmt::format("a write to the array {} of {} was refused, since {}", array, info_.label, cause),
        "ask the group for the array again in each handler, and after adding agents");
}

void SpanGuard::clearTails(std::size_t count) {
    forEachTail(count,
                [](std::string_view /*name*/, std::span<std::byte> tail) { std::ranges::fill(tail, std::byte()); });
}

void SpanGuard::checkTails() {
    forEachTail(kCheckedTailLength, [this](std::string_view name, std::span<std::byte> tail) {
        if (std::ranges::count(tail, std::byte()) != std::ssize(tail)) {
            reportLostWrite(name, "agents have gone, and none has that index now");
            std::ranges::fill(tail, std::byte());
        }
    });
}

void SpanGuard::checkPoison(const ArrayLoan& loan) const {
    for (const auto& [array, bytes] : loan.poisoned) {
        if (!isRepetitionOf(kPoison, bytes)) {
            reportLostWrite(array, loan.isOutgrown ? "the group has outgrown it" : "its agents have changed places");
            poison(bytes);
        }
    }
}

void SpanGuard::checkAll() {
    checkTails();
    for (const std::shared_ptr<ArrayLoan>& loan : recalled_) {
        if (!loan->isReturned || info_.crowd.context.step() % kStepsBetweenLateChecks == 0) {
            checkPoison(*loan);
        }
        loan->isReturned = !loan->isOutgrown && loan.use_count() == 1;
    }
}

} // namespace weft::detail
