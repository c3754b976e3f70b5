#include "group_cache.hpp"

#include <weft/core/hash.hpp>

#include <algorithm>
#include <utility>

namespace weft::detail {

const AgentFinder& GroupCache::finder(const Agents& agents, const Compute& compute) {
    if (isFinderStale_) {
        const std::scoped_lock lock(finderMutex_);
        if (isFinderStale_) {
            finder_.update(isFrozen_ ? *frozen_ : agents, compute);
            isFinderStale_ = false;
        }
    }
    return finder_;
}

void GroupCache::freeze(const Agents& agents) {
    if (!frozen_ || frozen_->revision() != agents.revision() || frozen_->dimensions() != agents.dimensions()) {
        frozen_ = agents;
    } else {
        std::ranges::copy(agents.positions().x, frozen_->editPositions().x.begin());
        std::ranges::copy(agents.positions().y, frozen_->editPositions().y.begin());
        std::ranges::copy(agents.positions().z, frozen_->editPositions().z.begin());
    }
    isFrozen_ = true;
    isFinderStale_ = true;
}

std::span<const std::uint64_t> GroupCache::hashes(const Agents& agents, bool mayZBeWritten, Workers& workers) {
    constexpr std::size_t kMinParallelCount = 10'000;
    const bool areValuesSame = std::exchange(hashedRevision_, agents.valueRevision()) == agents.valueRevision();
    const bool isFlat = agents.dimensions() == 2;
    const bool isZFixed = isFlat && !mayZBeWritten;
    const bool isZSame = std::exchange(areZHashesValid_, isZFixed) && areValuesSame && isZFixed;

    std::vector<std::pair<std::uint64_t*, std::string_view>> stale;
    std::uint64_t* next = hashes_.data();
    const auto add = [&](bool isSame, const auto& values) {
        if (std::uint64_t* hash = next++; !isSame) {
            stale.emplace_back(hash,
                               std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes()));
        }
    };
    for (const auto& vectors : {agents.positions(), agents.velocities(), agents.headings()}) {
        add(false, vectors.x);
        add(false, vectors.y);
        add(isZSame, vectors.z);
    }
    for (const std::span<const float> numbers : {agents.masses(), agents.radii(), agents.maxSpeeds()}) {
        add(areValuesSame, numbers);
    }
    add(areValuesSame, agents.ids());
    std::fill(next, hashes_.data() + hashes_.size(), 0);
    if (agents.hasRemainders()) {
        add(false, agents.remainders().x);
        add(false, agents.remainders().y);
        add(isFlat, agents.remainders().z);
    }

    workers.forEachRange(stale.size(), agents.size() < kMinParallelCount ? stale.size() : 1,
                         [&stale](std::size_t begin, std::size_t end) {
                             for (const auto& [hash, bytes] : std::span(stale).subspan(begin, end - begin)) {
                                 *hash = hashBytes(bytes);
                             }
                         });
    return hashes_;
}

} // namespace weft::detail
