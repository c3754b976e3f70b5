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

    void start(std::uint64_t birth, const std::string& name);
    [[nodiscard]] bool canStart(const std::string& name) const;
    template <class Call>
    void callEach(Owner& owner, const Call& call);

    Context& context_;
    Bus& bus_;
    const EntityStore& store_;
    /// By birth.
    std::map<std::uint64_t, Owner> owners_;
    std::deque<std::pair<std::uint64_t, std::string>> fresh_;
    /// By behaviour, the births of the entities that wait for it.
    std::map<std::string, std::set<std::uint64_t>> suspended_;
};

} // namespace weft::detail
