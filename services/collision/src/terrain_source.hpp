#pragma once

#include "bodies.hpp"
#include "ground.hpp"

namespace weft::detail {

/// Whether a body is solid to a walker with this rule.
[[nodiscard]] inline bool stopsWalker(const Body& body, const GroupRule& walker) {
    return body.isSolid && body.rule->accepts(walker) && walker.accepts(*body.rule);
}

/// Makes terrains of the bodies and the ground. A layer is shared for as long as its pieces stay the same.
class TerrainSource {
public:
    TerrainSource(World& world, Bodies& bodies, const Ground& ground);

    [[nodiscard]] Terrain terrainFor(const Walker& walker, TerrainUse use);

private:
    struct Layer {
        std::shared_ptr<const TerrainLayer> pieces = std::make_shared<TerrainLayer>();
        /// The revisions of the bodies and of the ground that it was made from.
        std::optional<std::pair<std::uint64_t, std::uint64_t>> revisions;
    };
    using Layers = std::map<std::pair<const GroupRule*, TerrainUse>, Layer>;

    [[nodiscard]] float ownCostOf(Entity entity) const;
    [[nodiscard]] bool isObstacle(Entity entity, TerrainUse use) const;
    [[nodiscard]] std::vector<TerrainPiece> staticPieces(const GroupRule& walker, TerrainUse use) const;
    [[nodiscard]] std::vector<TerrainPiece> entityPieces(const GroupRule& walker, TerrainUse use) const;

    World& world_;
    Bodies& bodies_;
    const Ground& ground_;
    Property<bool> blocksPaths_;
    Property<float> pathCost_;
    Property<Entity> parent_;
    Property<Entity> agentGroup_;
    /// Cache.
    Layers staticLayers_;
    /// State: each holds `BlocksPaths`, `PathCost` and the like as they were at its first use since a Collide phase.
    Layers entityLayers_;
};

} // namespace weft::detail
