#pragma once

#include <weft/core/workers.hpp>
#include <weft/steering/agents.hpp>

namespace weft::detail {

/// The hash of each of a group's arrays. A step in the plane writes 6 or 8 of the 16, so the others' are kept.
class ArrayHashes {
public:
    /// Those of a large group are shared among the threads.
    [[nodiscard]] std::span<const std::uint64_t> of(const Agents& agents, Workers& workers);

    /// From now on, somebody other than the kernels holds spans of the vectors, and may write any z.
    void expectEdits() {
        isEditing_ = true;
        isDepthKnown_ = false;
    }
    /// Notes one such write.
    void forgetDepth() { isDepthKnown_ = false; }

private:
    std::array<std::uint64_t, 16> hashes_{};
    std::optional<std::uint64_t> revision_;
    bool isEditing_ = false;
    bool isDepthKnown_ = false;
};

} // namespace weft::detail
