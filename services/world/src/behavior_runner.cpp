#include "behavior_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {

void BehaviorRunner::clear() {
    // One at a time, since a destructor may still use the world.
    while (!owners_.empty()) {
        extractOwner(owners_.rbegin()->first);
    }
}

BehaviorRunner::Owner& BehaviorRunner::addOwner(std::uint64_t birth) {
    const auto [entry, isNew] = owners_.try_emplace(birth);
    if (queue_.empty() || queue_.back().birth < birth) {
        queue_.push_back({birth, &entry->second});
    } else if (isNew) {
        isQueueStale_ = true;
    }
    return entry->second;
}

BehaviorRunner::Owners::node_type BehaviorRunner::extractOwner(std::uint64_t birth) {
    Owners::node_type node = owners_.extract(birth);
    const auto place = node ? std::ranges::lower_bound(queue_, birth, {}, &QueueEntry::birth) : queue_.end();
    if (place != queue_.end() && place->birth == birth) {
        place->owner = nullptr;
    }
    return node;
}

void BehaviorRunner::compactQueue() {
    if (std::exchange(isQueueStale_, false)) {
        queue_.clear();
        for (auto& [birth, owner] : owners_) {
            queue_.push_back({birth, &owner});
        }
    } else if (queue_.size() > owners_.size()) {
        std::erase_if(queue_, [](const QueueEntry& place) { return place.owner == nullptr; });
    }
}

/// An owner points to its slots, and those to its behaviours, so each level is prefetched a few turns before the next.
inline void BehaviorRunner::prefetchAfter(std::size_t place) const {
    constexpr std::size_t kAhead = 4;
    if (place + 3 * kAhead >= queue_.size()) {
        return;
    }
    __builtin_prefetch(queue_[place + 3 * kAhead].owner);
    if (const Owner* owner = queue_[place + 2 * kAhead].owner; owner != nullptr && !owner->slots.empty()) {
        __builtin_prefetch(&owner->slots.front().behavior);
    }
    if (const Owner* owner = queue_[place + kAhead].owner; owner != nullptr && !owner->slots.empty()) {
        __builtin_prefetch(owner->slots.front().behavior.get());
    }
}

void BehaviorRunner::syncWithModel(Entity entity) {
    const EntityRecord& record = store_.record(entity);
    const std::vector<NameUse>& wanted = record.plan->model->behaviors;
    if (wanted.empty()) {
        extractOwner(record.birth);
        return;
    }
    Owner& owner = addOwner(record.birth);
    owner.entity = entity;
    std::vector<Slot> old = std::exchange(owner.slots, {});
    for (const NameUse& use : wanted) {
        const auto kept = std::ranges::find(old, use.name, &Slot::name);
        owner.slots.push_back({use.name, kept != old.end() ? std::move(kept->behavior) : nullptr});
        if (kept == old.end()) {
            starting_.emplace_back(record.birth, use.name);
        }
    }
}

void BehaviorRunner::start(std::uint64_t birth, const std::string& name) {
    const auto owner = owners_.find(birth);
    if (owner == owners_.end()) {
        return;
    }
    const auto slot = std::ranges::find(owner->second.slots, name, &Slot::name);
    if (slot == owner->second.slots.end() || slot->behavior) {
        return;
    }
    const auto* type = context_.registry().find<BehaviorType>(name);
    if (type == nullptr) {
        suspended_[name].insert(birth);
        return;
    }
    const Entity entity = owner->second.entity;
    try {
        const Bus::Turn turn(bus_, name);
        slot->behavior = type->factory.create(entity, context_.services(type->factory.needs, "it"));
    } catch (...) {
        throw currentError(fmt::format("the behavior {} of {} cannot start: ", name, store_.label(entity)));
    }
}

void BehaviorRunner::startWaiting() {
    const auto isRunning = [this](const std::string& service) { return context_.isRunning(service); };
    std::erase_if(suspended_, [&](const auto& waiting) {
        const auto* type = context_.registry().find<BehaviorType>(waiting.first);
        if (type == nullptr || !std::ranges::all_of(type->factory.needs, isRunning)) {
            return false;
        }
        for (const std::uint64_t birth : waiting.second) {
            starting_.emplace_back(birth, waiting.first);
        }
        return true;
    });
    // The behaviours of entities that these spawn wait for the next round of the bus, which puts a limit on an endless
    // chain.
    for (std::size_t count = starting_.size(); count > 0; --count) {
        const auto [birth, name] = std::move(starting_.front());
        starting_.pop_front();
        start(birth, name);
    }
}

template <class Call>
void BehaviorRunner::callEach(Owner& owner, const Call& call) {
    for (const Slot& slot : owner.slots) {
        try {
            if (slot.behavior) {
                const Bus::Turn turn(bus_, slot.name);
                call(*slot.behavior);
            }
        } catch (...) {
            throw currentError(fmt::format("in the behavior {} of {}: ", slot.name, store_.label(owner.entity)));
        }
    }
}

void BehaviorRunner::step(const World& world) {
    const float seconds = context_.stepSeconds();
    compactQueue();
    // By number, since a behaviour may spawn.
    for (std::size_t place = 0; place < queue_.size(); ++place) {
        prefetchAfter(place);
        if (Owner* owner = queue_[place].owner; owner != nullptr && world.isRunning(owner->entity)) {
            callEach(*owner, [seconds](Behavior& behavior) { behavior.onStep(seconds); });
        }
    }
}

void BehaviorRunner::deliver(const EntityEvent& event) {
    if (!starting_.empty()) {
        startWaiting();
    }
    if (const auto owner = owners_.find(store_.record(event.entity).birth); owner != owners_.end()) {
        callEach(owner->second, [&event](Behavior& behavior) { behavior.onEvent(event); });
    }
}

void BehaviorRunner::finish(Entity entity) {
    if (auto node = extractOwner(store_.record(entity).birth)) {
        callEach(node.mapped(), [](Behavior& behavior) { behavior.onDestroy(); });
    }
}

void BehaviorRunner::suspend(const Departure& leaving) {
    const Registry& registry = context_.registry();
    const auto isLeaving = [&leaving](const std::string& service) { return leaving.services.contains(service); };
    const auto mustStop = [&](const std::string& name) {
        const auto* type = registry.find<BehaviorType>(name);
        return type == nullptr || isLeaving(context_.name()) ||
               leaving.plugins.contains(registry.pluginOf<BehaviorType>(name)) ||
               std::ranges::any_of(type->factory.needs, isLeaving);
    };
    for (auto& [birth, owner] : owners_) {
        for (Slot& slot : owner.slots) {
            if (mustStop(slot.name)) {
                slot.behavior.reset();
                suspended_[slot.name].insert(birth);
            }
        }
    }
    std::erase_if(starting_, [&mustStop](const auto& each) { return mustStop(each.second); });
}

} // namespace weft::detail
