#pragma once

#include "static_index.hpp"
#include "statics.hpp"

namespace weft::detail {

/// The colliders and the statics, which are state, with the caches over them. It keeps the caches up to date.
class Bodies {
public:
    Bodies(World& world, Sprites& sprites)
        : cache_{GroupRules(world)}, colliders_(world, sprites, cache_.rules, cache_.masks) {}

    [[nodiscard]] Colliders& colliders() { return colliders_; }
    [[nodiscard]] Statics& statics() { return statics_; }
    [[nodiscard]] GroupRules& rules() { return cache_.rules; }
    [[nodiscard]] MaskCache& masks() { return cache_.masks; }

    /// Reads every collider again.
    void refresh(const Waypoints& waypoints = {});
    void refreshIfStale();
    /// Gives the id for `removeStatic`.
    [[nodiscard]] std::uint64_t addStatic(std::span<const Shape> shapes, const StaticOptions& options);
    void removeStatic(std::uint64_t id);

    /// How a body has moved between the last Collide phase and the last `refresh`.
    [[nodiscard]] Movement movementOf(const Body& body) const;
    [[nodiscard]] bool hasStatics() const { return !cache_.staticIndex.isEmpty(); }
    /// The pairs of colliders whose bounds meet, by their indices in `Colliders::bodies`.
    [[nodiscard]] std::span<const BoxPair> colliderPairs() { return cache_.colliderIndex.pairs(); }
    /// Appends the pieces of statics whose bounds meet a box, in no particular order.
    void addStaticsNear(const Box& area, std::vector<const Body*>& found) { cache_.staticIndex.addNear(area, found); }
    /// Sets `found` to the statics, oldest first, and then the colliders whose bounds meet a box.
    void findNear(const Box& area, std::vector<const Body*>& found);

private:
    struct Cache {
        GroupRules rules;
        MaskCache masks;
        BroadPhase colliderIndex;
        StaticIndex staticIndex;
        /// By the id of each static part, the slots of its pieces in `staticIndex`.
        std::map<std::uint64_t, std::vector<std::uint32_t>> staticSlots;
        std::vector<std::uint32_t> matches;
    };

    Cache cache_;
    Colliders colliders_;
    Statics statics_;
};

} // namespace weft::detail
