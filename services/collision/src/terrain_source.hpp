#pragma once

#include "bodies.hpp"

namespace weft::detail {

/// Whether a body is solid to a walker with this rule.
[[nodiscard]] inline bool stopsWalker(const Body& body, const GroupRule& walker) {
    return body.isSolid && body.rule->accepts(walker) && walker.accepts(*body.rule);
}

/// Makes terrains of the bodies and the ground. A layer is shared for as long as its pieces stay the same.
class TerrainSource {
public:
    struct Ground {
        std::vector<Shape> shapes;
        /// Its group is in lower case.
        GroundOptions options;
    };

    explicit TerrainSource(World& world);

    [[nodiscard]] Terrain terrainFor(Bodies& bodies, const Walker& walker, TerrainUse use);
    /// Call it after changing `grounds` or `groupCosts`.
    void noteGroundChange() { ++groundRevision_; }

    std::map<std::uint64_t, Ground> grounds;
    std::map<std::uint64_t, Box> pathBounds;
    /// By names in lower case.
    std::map<std::string, float> groupCosts;

private:
    struct Kept {
        Terrain terrain;
        /// The revisions of the bodies and of the ground that each layer was made from.
        std::optional<std::pair<std::uint64_t, std::uint64_t>> staticsAt;
        std::optional<std::pair<std::uint64_t, std::uint64_t>> entitiesAt;
    };

    [[nodiscard]] float costOf(const std::string& group, float own) const;
    [[nodiscard]] float ownCostOf(Entity entity) const;
    [[nodiscard]] bool counts(Entity entity, TerrainUse use) const;
    [[nodiscard]] std::vector<TerrainPiece> staticPieces(const Bodies& bodies, const GroupRule& walker,
                                                         TerrainUse use) const;
    [[nodiscard]] std::vector<TerrainPiece> entityPieces(const Bodies& bodies, const GroupRule& walker,
                                                         TerrainUse use) const;

    World& world_;
    Property<bool> blocksPaths_;
    Property<float> pathCost_;
    Property<Entity> parent_;
    Property<Entity> agentGroup_;
    std::uint64_t groundRevision_ = 0;
    std::map<std::pair<const GroupRule*, TerrainUse>, Kept> kept_;
};

/// What is wrong with a cost; empty if nothing is.
[[nodiscard]] std::string faultOfCost(std::string_view name, float cost);

} // namespace weft::detail
