#pragma once

#include <weft/trees/node_tick.hpp>

namespace weft::detail {

/// Which node last took over something that an entity has only one of, such as its clip. A reactive node starts its
/// new branch before it halts the old one, so the old one must not undo what is no longer its own.
class Claims {
public:
    void take(NodeTick tick) {
        holders_.resize(std::max<std::size_t>(holders_.size(), tick.entity().index + 1));
        holders_[tick.entity().index] = tick.number();
    }

    [[nodiscard]] bool holds(NodeTick tick) const {
        return tick.entity().index < holders_.size() && holders_[tick.entity().index] == tick.number();
    }

private:
    std::vector<std::uint32_t> holders_;
};

} // namespace weft::detail
