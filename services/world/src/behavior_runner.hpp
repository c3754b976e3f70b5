#pragma once

#include "entity_store.hpp"

#include <deque>
#include <set>

namespace weft::detail {

/// State: makes, calls and destroys the behaviours of every entity.
class BehaviorRunner {
public:
    BehaviorRunner(Context& context, const EntityStore& store)
        : context_(context), bus_(context.bus()), store_(store) {}
    BehaviorRunner(const BehaviorRunner&) = delete;
    BehaviorRunner& operator=(const BehaviorRunner&) = delete;
    ~BehaviorRunner() { clear(); }

    /// Destroys every behaviour, youngest entity first, without `onDestroy`.
    void clear();
    /// Brings an entity's behaviours in line with its model. New ones are made by the next `startWaiting`.
    void syncWithModel(Entity entity);
    /// Makes the new behaviours, and those whose plugin and services have come back.
    void startWaiting();
    void step(const World& world);
    void deliver(const EntityEvent& event);
    /// Calls `onDestroy`, and destroys an entity's behaviours.
    void finish(Entity entity);
    /// Destroys the behaviours that cannot outlive what is leaving, and keeps their places.
    void suspend(const Departure& leaving);

private:
    struct Slot {
        std::string name;
        std::unique_ptr<Behavior> behavior;
    };
    struct Owner {
        Entity entity;
        std::vector<Slot> slots;
    };
    using Owners = std::map<std::uint64_t, Owner>;
    struct QueueEntry {
        std::uint64_t birth = 0;
        /// Null once the entity has no behaviours.
        Owner* owner = nullptr;
    };

    Owner& addOwner(std::uint64_t birth);
    Owners::node_type extractOwner(std::uint64_t birth);
    void compactQueue();
    /// In line, since g++ drops a call to a function that only prefetches.
    [[gnu::always_inline]] inline void prefetchAfter(std::size_t place) const;
    void start(std::uint64_t birth, const std::string& name);
    template <class Call>
    void callEach(Owner& owner, const Call& call);

    Context& context_;
    Bus& bus_;
    const EntityStore& store_;
    /// By birth.
    Owners owners_;
    /// Cache: `owners_` as an array, which unlike a map can be prefetched.
    std::vector<QueueEntry> queue_;
    /// Set when an older entity gains its first behaviour, and so is missing from `queue_`.
    bool isQueueStale_ = false;
    /// The behaviours that `startWaiting` has yet to make, by their entity's birth and their name.
    std::deque<std::pair<std::uint64_t, std::string>> starting_;
    /// By behaviour, the births of the entities that wait for it.
    std::map<std::string, std::set<std::uint64_t>> suspended_;
};

} // namespace weft::detail
