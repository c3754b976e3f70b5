#include "terrain_source.hpp"

#include <algorithm>

namespace weft::detail {

TerrainSource::TerrainSource(World& world, Bodies& bodies, const Ground& ground)
    : world_(world), bodies_(bodies), ground_(ground), blocksPaths_(world.property<bool>("BlocksPaths")),
      pathCost_(world.property<float>("PathCost")), agentGroup_(world.property<Entity>("AgentGroup")) {}

bool TerrainSource::isObstacle(Entity entity, TerrainUse use) const {
    if (!world_.isAlive(entity)) {
        return false;
    }
    // An agent would be stopped by its own body, or by what it carries.
    for (std::size_t depth = 0; entity && depth < kMaxParentDepth; ++depth) {
        if (agentGroup_.getOr(entity, {}) || (use == TerrainUse::Paths && !blocksPaths_.getOr(entity, true))) {
            return false;
        }
        entity = bodies_.colliders().parentOf(entity);
    }
    return true;
}

std::vector<TerrainPiece> TerrainSource::staticPieces(const GroupRule& walker, TerrainUse use) const {
    std::vector<TerrainPiece> pieces;
    for (const auto& [id, part] : bodies_.statics().parts()) {
        for (const Body& body : part.pieces) {
            if (stopsWalker(body, walker)) {
                pieces.push_back({body.shape, id});
            } else if (const float cost = ground_.costOf(body.rule->group, 0); use == TerrainUse::Paths && cost != 0) {
                pieces.push_back({body.shape, id, false, cost});
            }
        }
    }
    if (use == TerrainUse::Paths) {
        for (const auto& [id, patch] : ground_.patches()) {
            const float cost = ground_.costOf(patch.options.group, patch.options.cost);
            for (const Shape& shape : patch.shapes) {
                pieces.push_back({shape, id, false, cost, patch.options.layer});
            }
        }
    }
    return pieces;
}

std::vector<TerrainPiece> TerrainSource::entityPieces(const GroupRule& walker, TerrainUse use) const {
    std::vector<TerrainPiece> pieces;
    for (const Body& body : bodies_.colliders().bodies()) {
        if (stopsWalker(body, walker) && isObstacle(body.entity, use)) {
            pieces.push_back({body.shape, body.id});
        } else if (use == TerrainUse::Paths) {
            const float given = pathCost_.getOr(body.entity, 0);
            // The world has reported a cost that is out of range.
            const float own = given >= kMinGroundCost && given <= kMaxGroundCost ? given : 0;
            if (const float cost = ground_.costOf(body.rule->group, own); cost != 0 && world_.isAlive(body.entity)) {
                pieces.push_back({body.shape, body.id, false, cost, std::numeric_limits<int>::max()});
            }
        }
    }
    return pieces;
}

Terrain TerrainSource::terrainFor(const Walker& walker, TerrainUse use) {
    bodies_.refreshIfStale();
    const GroupRule& rule = bodies_.rules().ruleFor(walker.group, walker.collidesWith);
    const auto updated = [&](Layers& layers, std::uint64_t revision, auto piecesOf) {
        Layer& layer = layers[{&rule, use}];
        if (const std::pair now(revision, ground_.revision()); std::exchange(layer.revisions, now) != now) {
            std::vector<TerrainPiece> pieces = (this->*piecesOf)(rule, use);
            std::ranges::stable_sort(pieces, {}, &TerrainPiece::id);
            if (!layer.pieces->changesTo(pieces).empty()) {
                layer.pieces = std::make_shared<TerrainLayer>(std::move(pieces));
            }
        }
        return layer.pieces;
    };
    Terrain terrain{updated(staticLayers_, bodies_.statics().revision(), &TerrainSource::staticPieces),
                    updated(entityLayers_, bodies_.colliders().revision(), &TerrainSource::entityPieces)};
    for (const auto& [id, box] : ground_.bounds()) {
        terrain.pathBounds = terrain.pathBounds.value_or(box).joined(box);
    }
    return terrain;
}

} // namespace weft::detail
