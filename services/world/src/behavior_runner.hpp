#pragma once

#include "entity_store.hpp"

#include <deque>

namespace weft::detail {

/// Makes, calls and destroys the behaviours of every entity.
class BehaviorRunner {
public:
    BehaviorRunner(Context& context, const EntityStore& store)
        : context_(context), bus_(context.bus()), store_(store) {}
    BehaviorRunner(const BehaviorRunner&) = delete;
    BehaviorRunner& operator=(const BehaviorRunner&) = delete;
    ~BehaviorRunner();

    /// Brings an entity's behaviours in line with its model. New ones are made by the next `startWaiting`.
    void follow(Entity entity);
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
    struct Place {
        std::uint64_t birth = 0;
        /// Null once it has gone.
        Owner* owner = nullptr;
    };

    Owner& admit(std::uint64_t birth);
    Owners::node_type release(std::uint64_t birth);
    void tidyQueue();
    /// In line, since g++ drops a call to a function that only prefetches.
    [[gnu::always_inline]] inline void prefetchAfter(std::size_t place) const;
    void start(std::uint64_t birth, const std::string& name);
    [[nodiscard]] bool canStart(const std::string& name) const;
    template <class Call>
    void callEach(Owner& owner, const Call& call);

    Context& context_;
    Bus& bus_;
    const EntityStore& store_;
    /// By birth.
    Owners owners_;
    /// The same in a row, since a walk through the map waits for each node before it can ask for the next.
    std::vector<Place> queue_;
    /// Set when an older entity gains its first behaviour, and so has no place in the row.
    bool isQueueStale_ = false;
    std::deque<std::pair<std::uint64_t, std::string>> fresh_;
    /// By behaviour, the births of the entities that wait for it.
    std::map<std::string, std::set<std::uint64_t>> suspended_;
};

} // namespace weft::detail
