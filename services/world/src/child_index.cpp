#include "child_index.hpp"

#include <algorithm>
#include <bit>

namespace weft::detail {
namespace {

template <class Visit>
void forEachSlotOf(const EntityMask& pages, const Visit& visit) {
    for (std::uint32_t word = 0; word < pages.words().size(); ++word) {
        for (std::uint64_t bits = pages.word(word); bits != 0; bits &= bits - 1) {
            const std::uint32_t page =
                word * EntityMask::kWordBits + static_cast<std::uint32_t>(std::countr_zero(bits));
            for (std::uint32_t slot = page * Column::kPageSize; slot < (page + 1) * Column::kPageSize; ++slot) {
                visit(slot);
            }
        }
    }
}

} // namespace

ChildIndex::ChildIndex(const EntityStore& store, Column& parents) : store_(store), parents_(parents) {
    parents_.trackWrites();
}

Entity ChildIndex::parentAt(std::uint32_t slot) const {
    return parents_.holders().test(slot) ? *parents_.read<Entity>(slot) : Entity();
}

void ChildIndex::update() {
    forEachSlotOf(parents_.takeChangedPages(), [this](std::uint32_t slot) {
        const Entity before = slot < indexed_.size() ? indexed_[slot] : Entity();
        const Entity now = parentAt(slot);
        if (now == before) {
            return;
        }
        indexed_.resize(std::max<std::size_t>(indexed_.size(), slot + 1));
        indexed_[slot] = now;
        links_.erase({before, slot});
        if (now) {
            links_.emplace(now, slot);
        }
    });
}

std::vector<Entity> ChildIndex::childrenOf(Entity parent) {
    std::vector<Entity> children;
    if (!parent) {
        return children;
    }
    const std::scoped_lock lock(mutex_);
    update();
    const EntityMask& open = parents_.openPages();
    for (auto link = links_.lower_bound({parent, 0}); link != links_.end() && link->first == parent; ++link) {
        if (!open.test(link->second / Column::kPageSize)) {
            children.push_back(store_.at(link->second));
        }
    }
    forEachSlotOf(open, [&](std::uint32_t slot) {
        if (parentAt(slot) == parent) {
            children.push_back(store_.at(slot));
        }
    });
    std::ranges::sort(children);
    return children;
}

} // namespace weft::detail
