#pragma once

#include "slot_set.hpp"

#include <weft/world/world.hpp>

#include <ranges>
#include <unordered_map>

namespace weft::detail {

/// Cache: finds entities by id, name, model and world. It can be rebuilt by adding each entity, oldest first.
class EntityIndex {
public:
    /// An entity takes its id from any that is about to be destroyed.
    void add(Entity entity, Guid id, WorldId world) {
        byId_[id] = entity;
        byWorld_[world].add(entity.index);
    }
    void remove(Entity entity, Guid id, WorldId world) {
        const auto slots = byWorld_.find(world);
        if (slots->second.remove(entity.index); slots->second.isEmpty()) {
            byWorld_.erase(slots);
        }
        if (find(id) == entity) {
            byId_.erase(id);
        }
    }
    void addName(Entity entity, const std::string& name, std::uint64_t birth) { byName_[{name, birth}] = entity; }
    void removeName(const std::string& name, std::uint64_t birth) { byName_.erase({name, birth}); }

    [[nodiscard]] Entity find(Guid id) const {
        const auto found = byId_.find(id);
        return found != byId_.end() ? found->second : Entity();
    }
    /// Oldest first.
    [[nodiscard]] auto named(const std::string& name) const {
        return std::views::values(
            std::ranges::subrange(byName_.lower_bound({name, 0}), byName_.upper_bound({name, ~std::uint64_t{0}})));
    }
    [[nodiscard]] std::vector<std::uint32_t> slotsOf(WorldId world) const {
        const auto found = byWorld_.find(world);
        return found != byWorld_.end() ? found->second.slots() : std::vector<std::uint32_t>();
    }
    /// The entities that are of a model or mix it in. The name is in lower case, and the result never moves.
    [[nodiscard]] SlotSet& ofModel(const std::string& name) { return byModel_[name]; }

private:
    struct GuidHash {
        std::size_t operator()(Guid id) const { return id.high * 0x9e3779b97f4a7c15U ^ id.low; }
    };

    /// It is never iterated, so its order cannot reach the simulation.
    std::unordered_map<Guid, Entity, GuidHash> byId_;
    std::map<std::pair<std::string, std::uint64_t>, Entity> byName_;
    std::map<std::string, SlotSet> byModel_;
    std::map<WorldId, SlotSet> byWorld_;
};

} // namespace weft::detail
