#pragma once

#include <weft/steering/agent_finder.hpp>

#include <atomic>
#include <mutex>

namespace weft::detail {

/// Cache: the search index and the array hashes of one group. Both are rebuilt from its agents on demand.
class GroupCache {
public:
    /// Notes that agents may have moved, come or gone.
    void invalidateFinder() { isFinderStale_ = true; }
    /// The index of the agents' positions, or of the frozen ones. Any thread may ask.
    [[nodiscard]] const AgentFinder& finder(const Agents& agents, const Compute& compute);
    /// Until `unfreeze`, has the index show these positions. Most parallel loops never search, so it is built late.
    void freeze(const Agents& agents);
    void unfreeze() { isFrozen_ = false; }

    /// The hash of each array. A step in the plane writes 6 or 8 of the 16, so the hashes of the others are kept.
    [[nodiscard]] std::span<const std::uint64_t> hashes(const Agents& agents, bool mayZBeWritten, Workers& workers);
    /// Notes a write to a z that `Agents::valueRevision` does not count.
    void invalidateZHashes() { areZHashesValid_ = false; }

private:
    AgentFinder finder_;
    std::atomic<bool> isFinderStale_ = true;
    std::mutex finderMutex_;
    std::optional<Agents> frozen_;
    bool isFrozen_ = false;

    std::array<std::uint64_t, 16> hashes_{};
    std::optional<std::uint64_t> hashedRevision_;
    bool areZHashesValid_ = false;
};

} // namespace weft::detail
