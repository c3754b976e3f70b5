// A group cannot take back a span that it has given out, or see a write to it. So that no write is lost in silence:
//
// - A group that code can reach has spare capacity, and reorders its arrays in place. A span thus stays valid.
// - When it outgrows its arrays, or reorders arrays that a script still borrows, it goes on with a copy. It fills the
//   old arrays with a poison pattern, keeps them, and reports a write that changes the pattern.
// - The elements that removed agents leave at the end of an array, its tail, are zeroed and checked in the same way.
#pragma once

#include "agent_column.hpp"
#include "group_info.hpp"

#include <weft/steering/agents.hpp>

#include <atomic>

namespace weft::detail {

/// Which vectors of a group have ever been given out for writing.
struct WritableVectors {
    bool positions = false;
    bool velocities = false;
    bool headings = false;
};

/// The arrays that a group has left to their borrowers. It is empty while the group still uses them.
struct ArrayLoan {
    std::optional<Agents> agents;
    AgentColumns columns;
    std::optional<AgentColumn> tints;
    /// The poisoned memory, with the name of each array.
    std::vector<std::pair<std::string, std::span<std::byte>>> poisoned;
    /// Whether the group left these arrays for larger ones.
    bool isOutgrown = false;
    /// Whether the borrowers have let go. Bare spans may still point here, so the memory is reused and never freed.
    bool isReturned = false;
};

/// Manages the memory of a group's arrays. It describes pointers that this process holds, so it is never saved.
class SpanGuard {
public:
    SpanGuard(const GroupInfo& info, Agents& agents, AgentColumns& columns, std::optional<AgentColumn>& tints,
              const WritableVectors& writable)
        : info_(info), agents_(agents), columns_(columns), tints_(tints), writable_(writable) {}
    SpanGuard(const SpanGuard&) = delete;
    SpanGuard& operator=(const SpanGuard&) = delete;
    /// Leaves the arrays to their borrowers, if there are any.
    ~SpanGuard();

    /// Prepares the arrays for code outside the crowd, before that first gets the group.
    void makeReachable();
    /// Makes room for so many agents in all. Call it before adding any.
    void reserve(std::size_t count);
    /// Call these before giving out a span. Any thread may call the first.
    void noteReadSpan() {
        if (!hasSpans_) {
            hasSpans_ = true;
        }
    }
    void noteWriteSpan(bool isNewArray);

    /// As `AgentGroup::lendArrays` and `recallArrays`.
    [[nodiscard]] std::shared_ptr<ArrayLoan> lend() { return lockOrMake(loan_); }
    void recall();

    /// Whether a span may change a position between any two searches: until `closePositions`, or while a loan lives.
    [[nodiscard]] bool arePositionsOpen() const { return arePositionsOpen_ || !positionLoan_.expired(); }
    void openPositions() { arePositionsOpen_ = true; }
    /// Says whether `openPositions` had been called.
    bool closePositions() { return std::exchange(arePositionsOpen_, false); }
    [[nodiscard]] std::shared_ptr<const void> lendPositions() { return lockOrMake(positionLoan_); }

    /// Zeroes so many elements of each tail. The default is as many as are checked, which a kernel may have written.
    void clearTails(std::size_t count = kCheckedTailLength);
    /// Reports the writes to the tails.
    void checkTails();
    /// Reports those, and the writes to poisoned arrays.
    void checkAll();

private:
    /// Checking whole tails would cost a group as much as when it was largest.
    static constexpr std::size_t kCheckedTailLength = 256;

    template <class T>
    [[nodiscard]] static std::shared_ptr<T> lockOrMake(std::weak_ptr<T>& weak) {
        std::shared_ptr<T> loan = weak.lock();
        if (!loan) {
            weak = loan = std::make_shared<T>();
        }
        return loan;
    }
    template <class Visit>
    void forEachWritable(const Visit& visit);
    template <class Visit>
    void forEachTail(std::size_t maxLength, const Visit& visit);
    void reserveArrays(std::size_t count);
    void moveArraysTo(ArrayLoan& loan);
    void copyArraysFrom(const ArrayLoan& loan);
    void checkPoison(const ArrayLoan& loan) const;
    void reportLostWrite(std::string_view array, std::string_view cause) const;

    const GroupInfo& info_;
    Agents& agents_;
    AgentColumns& columns_;
    std::optional<AgentColumn>& tints_;
    const WritableVectors& writable_;

    bool isReachable_ = false;
    /// Whether code may hold any span of the present arrays, and the length of the longest writable one.
    std::atomic<bool> hasSpans_ = false;
    std::size_t longestSpan_ = 0;
    bool arePositionsOpen_ = false;
    std::weak_ptr<bool> positionLoan_;
    std::weak_ptr<ArrayLoan> loan_;
    std::vector<std::shared_ptr<ArrayLoan>> recalled_;
};

} // namespace weft::detail
