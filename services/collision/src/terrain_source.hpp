#pragma once

#include "bodies.hpp"

#include <utility>

namespace weft::detail {

/// State: what only paths see, which is the patches of ground, the costs of groups and the bounds. Names of groups are
/// in lower case.
class Ground {
public:
    struct Patch {
        std::vector<Shape> shapes;
        GroundOptions options;
    };

    void addPatch(std::uint64_t id, Patch patch) {
        patches_[id] = std::move(patch);
        ++revision_;
    }
    void addBounds(std::uint64_t id, const Box& bounds) { bounds_[id] = bounds; }
    /// Removes a patch or a bound.
    void remove(std::uint64_t id) {
        revision_ += patches_.erase(id);
        bounds_.erase(id);
    }
    void setGroupCosts(const std::map<std::string, float>& costs) {
        revision_ += std::exchange(groupCosts_, costs) != costs ? 1U : 0U;
    }

    [[nodiscard]] const std::map<std::uint64_t, Patch>& patches() const { return patches_; }
    [[nodiscard]] const std::map<std::uint64_t, Box>& bounds() const { return bounds_; }
    /// The cost that a group has been given, or else `own`.
    [[nodiscard]] float costOf(const std::string& group, float own) const {
        const auto found = groupCosts_.find(group);
        return found != groupCosts_.end() ? found->second : own;
    }
    /// Changes with the patches and the costs.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    std::map<std::uint64_t, Patch> patches_;
    std::map<std::uint64_t, Box> bounds_;
    std::map<std::string, float> groupCosts_;
    std::uint64_t revision_ = 0;
};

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

    [[nodiscard]] bool isObstacle(Entity entity, TerrainUse use) const;
    [[nodiscard]] std::vector<TerrainPiece> staticPieces(const GroupRule& walker, TerrainUse use) const;
    [[nodiscard]] std::vector<TerrainPiece> entityPieces(const GroupRule& walker, TerrainUse use) const;

    World& world_;
    Bodies& bodies_;
    const Ground& ground_;
    Property<bool> blocksPaths_;
    Property<float> pathCost_;
    Property<Entity> agentGroup_;
    /// Cache.
    Layers staticLayers_;
    /// State: each holds `BlocksPaths`, `PathCost` and the like as they were at its first use since a Collide phase.
    Layers entityLayers_;
};

} // namespace weft::detail
