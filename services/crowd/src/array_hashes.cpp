#include "array_hashes.hpp"

#include <weft/core/hash.hpp>

#include <utility>

namespace weft::detail {

std::span<const std::uint64_t> ArrayHashes::of(const Agents& agents, Workers& workers) {
    static constexpr std::size_t kSharedFrom = 10'000;
    const bool areValuesKnown = std::exchange(revision_, agents.valueRevision()) == agents.valueRevision();
    const bool isFlat = agents.dimensions() == 2;
    const bool isDepthKnown = std::exchange(isDepthKnown_, isFlat && !isEditing_) && areValuesKnown && isFlat;

    std::vector<std::pair<std::uint64_t*, std::string_view>> due;
    std::uint64_t* next = hashes_.data();
    const auto add = [&](bool isKnown, const auto& values) {
        if (std::uint64_t* hash = next++; !isKnown) {
            due.emplace_back(hash, std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes()));
        }
    };
    for (const auto& vectors : {agents.positions(), agents.velocities(), agents.headings()}) {
        add(false, vectors.x);
        add(false, vectors.y);
        add(isDepthKnown, vectors.z);
    }
    for (const std::span<const float> numbers : {agents.masses(), agents.radii(), agents.maxSpeeds()}) {
        add(areValuesKnown, numbers);
    }
    add(areValuesKnown, agents.ids());
    std::fill(next, hashes_.data() + hashes_.size(), 0);
    if (agents.hasRemainders()) {
        add(false, agents.remainders().x);
        add(false, agents.remainders().y);
        add(isFlat, agents.remainders().z);
    }

    workers.forEachRange(due.size(), agents.size() < kSharedFrom ? due.size() : 1,
                         [&due](std::size_t begin, std::size_t end) {
                             for (const auto& [hash, bytes] : std::span(due).subspan(begin, end - begin)) {
                                 *hash = hashBytes(bytes);
                             }
                         });
    return hashes_;
}

} // namespace weft::detail
