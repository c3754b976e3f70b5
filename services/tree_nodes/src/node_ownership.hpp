#pragma once

#include <weft/trees/node_tick.hpp>

namespace weft::detail {

/// Which node last took over something that an entity has only one of, such as its clip. A reactive node starts its
/// new branch before it halts the old one, so the old one must not undo what is no longer its own.
class NodeOwnership {
public:
    void acquire(NodeTick tick) {
        owners_.resize(std::max<std::size_t>(owners_.size(), tick.entity().index + 1));
        owners_[tick.entity().index] = tick.number();
    }

    [[nodiscard]] bool isOwner(NodeTick tick) const {
        return tick.entity().index < owners_.size() && owners_[tick.entity().index] == tick.number();
    }

private:
    /// State that is not hashed: by each entity's index, the number of the owning node.
    std::vector<std::uint32_t> owners_;
};

} // namespace weft::detail
