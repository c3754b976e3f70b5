#include "terrain_source.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

void renewLayer(std::shared_ptr<const TerrainLayer>& layer, std::vector<TerrainPiece> pieces) {
    std::ranges::stable_sort(pieces, {}, &TerrainPiece::id);
    if (!layer->changesTo(pieces).empty()) {
        layer = std::make_shared<TerrainLayer>(std::move(pieces));
    }
}

} // namespace

std::string faultOfCost(std::string_view name, float cost) {
    return cost >= kMinGroundCost && cost <= kMaxGroundCost
               ? ""
               : fmt::format("{} must be from {:g} to {:g}, not {:g}", name, kMinGroundCost, kMaxGroundCost, cost);
}

TerrainSource::TerrainSource(World& world)
    : world_(world), blocksPaths_(world.property<bool>("BlocksPaths")), pathCost_(world.property<float>("PathCost")),
      parent_(world.property<Entity>("Parent")), agentGroup_(world.property<Entity>("AgentGroup")) {}

float TerrainSource::costOf(const std::string& group, float own) const {
    const auto found = groupCosts.find(group);
    return found != groupCosts.end() ? found->second : own;
}

float TerrainSource::ownCostOf(Entity entity) const {
    const float cost = pathCost_.getOr(entity, 0);
    // The world has reported a cost that is out of range.
    return cost >= kMinGroundCost && cost <= kMaxGroundCost ? cost : 0;
}

bool TerrainSource::counts(Entity entity, TerrainUse use) const {
    if (!world_.isAlive(entity)) {
        return false;
    }
    // An agent would be stopped by its own body, or by what it carries.
    for (std::size_t depth = 0; entity && depth < kMaxParentDepth; ++depth) {
        if (agentGroup_.getOr(entity, {}) || (use == TerrainUse::Paths && !blocksPaths_.getOr(entity, true))) {
            return false;
        }
        entity = parent_.getOr(entity, {});
    }
    return true;
}

std::vector<TerrainPiece> TerrainSource::staticPieces(const Bodies& bodies, const GroupRule& walker,
                                                      TerrainUse use) const {
    std::vector<TerrainPiece> pieces;
    for (const auto& [id, each] : bodies.statics) {
        for (const Body& body : each.isRemoved ? std::span<const Body>() : each.pieces) {
            if (stopsWalker(body, walker)) {
                pieces.push_back({body.shape, id});
            } else if (const float cost = costOf(body.rule->group, 0); use == TerrainUse::Paths && cost != 0) {
                pieces.push_back({body.shape, id, false, cost});
            }
        }
    }
    if (use == TerrainUse::Paths) {
        for (const auto& [id, ground] : grounds) {
            const float cost = costOf(ground.options.group, ground.options.cost);
            for (const Shape& shape : ground.shapes) {
                pieces.push_back({shape, id, false, cost, ground.options.layer});
            }
        }
    }
    return pieces;
}

std::vector<TerrainPiece> TerrainSource::entityPieces(const Bodies& bodies, const GroupRule& walker,
                                                      TerrainUse use) const {
    std::vector<TerrainPiece> pieces;
    for (const Body& body : bodies.all) {
        if (stopsWalker(body, walker) && counts(body.entity, use)) {
            pieces.push_back({body.shape, body.id});
        } else if (use == TerrainUse::Paths) {
            if (const float cost = costOf(body.rule->group, ownCostOf(body.entity));
                cost != 0 && world_.isAlive(body.entity)) {
                pieces.push_back({body.shape, body.id, false, cost, std::numeric_limits<int>::max()});
            }
        }
    }
    return pieces;
}

Terrain TerrainSource::terrainFor(Bodies& bodies, const Walker& walker, TerrainUse use) {
    const GroupRule& rule = bodies.ruleFor(walker.group, walker.collidesWith);
    Kept& kept = kept_[{&rule, use}];
    if (const std::pair now(bodies.staticRevision, groundRevision_); std::exchange(kept.staticsAt, now) != now) {
        renewLayer(kept.terrain.statics, staticPieces(bodies, rule, use));
    }
    if (const std::pair now(bodies.revision, groundRevision_); std::exchange(kept.entitiesAt, now) != now) {
        renewLayer(kept.terrain.entities, entityPieces(bodies, rule, use));
    }
    Terrain terrain = kept.terrain;
    for (const auto& [id, box] : pathBounds) {
        terrain.pathBounds = terrain.pathBounds.value_or(box).joined(box);
    }
    return terrain;
}

} // namespace weft::detail
