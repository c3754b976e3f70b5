#pragma once

#include "entity_store.hpp"

#include <mutex>
#include <set>

namespace weft::detail {

/// Cache: finds an entity's children with no pass over the others. Games write `Parent` in place, so it follows the
/// column a page at a time, and reads afresh the pages that may still be written through a reference.
class ChildIndex {
public:
    ChildIndex(const EntityStore& store, Column& parents);

    /// In slot order.
    [[nodiscard]] std::vector<Entity> childrenOf(Entity parent);
    /// Stops reading the open pages afresh. Call it where no system or handler is running.
    void closePages() { parents_.closePages(); }

private:
    [[nodiscard]] Entity parentAt(std::uint32_t slot) const;
    void update();

    const EntityStore& store_;
    Column& parents_;
    /// Asking is a read of the world, which a parallel loop may do.
    std::mutex mutex_;
    /// By slot, the parent that `links_` has for it.
    std::vector<Entity> indexed_;
    std::set<std::pair<Entity, std::uint32_t>> links_;
};

} // namespace weft::detail
