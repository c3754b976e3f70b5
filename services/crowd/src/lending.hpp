// What a group knows of the spans that it has given out. It cannot take one back, or see a write to it, so:
//
// - A group that code can reach has room to spare, and rearranges its arrays in place. A span thus stays live.
// - When it outgrows them, or rearranges arrays that a script still holds, it goes on with a copy. It fills the old
// ones
//   with a mark, keeps them, and reports a write that changes the mark.
// - The places that agents have left at the end of an array are cleared, and watched in the same way.
#pragma once

#include "agent_column.hpp"

#include <weft/steering/agents.hpp>

#include <atomic>
#include <map>
#include <memory>

namespace weft::detail {

/// One array that code may write to.
struct WritableArray {
    std::string_view name;
    std::byte* values;
    /// The bytes of one agent's value.
    std::size_t width;
};

/// The arrays that a group has left to those who borrowed them. It is empty while the group still uses them.
struct ArrayLoan {
    std::optional<Agents> agents;
    std::map<std::string, AgentColumn, std::less<>> columns;
    std::optional<AgentColumn> tints;
    /// Those of them that were filled with the mark.
    std::vector<std::pair<std::string, std::span<std::byte>>> marked;
    /// Whether the group left them for larger ones.
    bool isOutgrown = false;
    /// Whether the borrowers have let go. Bare spans may still lead here, so the memory waits to be used again.
    bool isReturned = false;
};

struct Lending {
    /// Which vectors have ever been given out for writing.
    bool hasPositions = false;
    bool hasVelocities = false;
    bool hasHeadings = false;
    /// Whether code can reach the group, and whether it may hold any span of the present arrays.
    bool isReachable = false;
    std::atomic<bool> hasSpans = false;
    /// The longest span of them that was given out for writing.
    std::size_t longestSpan = 0;

    /// While either holds, a position may change between any two searches.
    bool arePositionsOpen = false;
    std::weak_ptr<const void> positionLoan;

    /// The last step in which the headings were asked for, and whether they were in the one before it too.
    std::optional<std::uint64_t> headingStep;
    bool areHeadingsAskedEachStep = false;

    std::weak_ptr<ArrayLoan> loan;
    std::vector<std::shared_ptr<ArrayLoan>> recalled;
};

} // namespace weft::detail
