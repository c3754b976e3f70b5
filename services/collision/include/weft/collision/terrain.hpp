// The world as something that walks through it sees it: the solids that stop it, and the ground that slows it. A
// Terrain is a snapshot that never changes, so it is cheap to copy and any number of threads may read it.
#pragma once

#include <weft/collision/shape.hpp>
#include <weft/core/checked_pointer.hpp>
#include <weft/core/precise.hpp>

#include <memory>
#include <string>

namespace weft {

/// The range of a ground's cost. Plain ground costs 1.
inline constexpr float kMinGroundCost = 0.1F;
inline constexpr float kMaxGroundCost = 1000;

/// A round body. It meets the solids that a Collider with the same `Group` and `CollidesWith` would.
struct Walker {
    float radius = 0;
    std::string group;
    std::string collidesWith;

    friend bool operator==(const Walker&, const Walker&) = default;
};

/// What a patch of ground is like.
struct GroundOptions {
    /// How many times its length it costs to cross.
    float cost = 1;
    /// Where patches overlap, the highest layer counts, and then the highest cost. Colliders lie above all layers.
    int layer = 0;
    /// The name by which settings can give it another cost.
    std::string group;
};

/// A convex piece of a solid, or of a patch of ground.
struct TerrainPiece {
    Shape shape;
    /// The same for all pieces of one body.
    std::uint64_t id = 0;
    bool isSolid = true;
    float cost = 1;
    int layer = 0;
};

/// Pieces, and an index of them.
class TerrainLayer {
public:
    /// The pieces are in the order of their ids.
    explicit TerrainLayer(std::vector<TerrainPiece> pieces = {});
    /// There is no move, so that no layer is ever left without its index.
    TerrainLayer(const TerrainLayer&) = default;
    TerrainLayer& operator=(const TerrainLayer&) = default;

    /// Every piece.
    [[nodiscard]] std::span<const TerrainPiece> pieces() const { return pieces_; }
    /// The box around them all, if there are any.
    [[nodiscard]] const std::optional<Box>& extent() const { return extent_; }
    /// The least and the greatest of 1 and the costs of its ground.
    [[nodiscard]] Vec2 costRange() const { return costRange_; }
    /// The bounds of each piece that is in only one of two lists.
    [[nodiscard]] std::vector<Box> changesTo(std::span<const TerrainPiece> others) const;

    /// Calls `visit(piece)` once for each piece whose bounds meet a box.
    template <class Visit>
    void forEachNear(const Box& area, const Visit& visit) const {
        if (!extent_ || !extent_->intersects(area)) {
            return;
        }
        const glm::ivec2 first = bucketOf(area.min);
        const glm::ivec2 last = bucketOf(area.max);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const std::size_t bucket = indexOf(x, y);
                for (std::size_t at = starts_[bucket]; at < starts_[bucket + 1]; ++at) {
                    const Entry& entry = entries_[at];
                    if (entry.bounds.intersects(area) && glm::max(entry.first, first) == glm::ivec2(x, y)) {
                        visit(pieces_[entry.piece]);
                    }
                }
            }
        }
    }

private:
    /// A piece is in each bucket that it meets, and is reported from the first that the query meets too.
    struct Entry {
        Box bounds;
        glm::ivec2 first{0};
        std::size_t piece = 0;
    };

    [[nodiscard]] glm::ivec2 bucketOf(Vec2 point) const {
        return {glm::clamp((glm::max(point, extent_->min) - extent_->min) * bucketsPerUnit_, Vec2(0), Vec2(size_ - 1))};
    }
    [[nodiscard]] std::size_t indexOf(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
    }
    void chooseBuckets(std::span<const Box> bounds);

    std::vector<TerrainPiece> pieces_;
    std::optional<Box> extent_;
    Vec2 costRange_{1};
    float bucketsPerUnit_ = 0;
    glm::ivec2 size_{1};
    std::vector<std::size_t> starts_;
    std::vector<Entry> entries_;
};

/// Where a move ends.
struct SlideResult {
    Vec2 position{0};
    /// What is left of the velocity once the part that runs into solids is taken away.
    Vec2 velocity{0};
};

/// A SlideResult in doubles.
struct PreciseSlideResult {
    PreciseVec2 position{0};
    Vec2 velocity{0};
};

/// All that one walker can meet. Two that compare equal share their layers.
struct Terrain {
    /// The two layers are kept apart, so that a door that moves costs nothing for each tile.
    detail::CheckedShared<const TerrainLayer, "Terrain"> statics = std::make_shared<TerrainLayer>();
    detail::CheckedShared<const TerrainLayer, "Terrain"> entities = std::make_shared<TerrainLayer>();
    /// The box that paths stay in, if there is one.
    std::optional<Box> pathBounds;

    /// Calls `visit(piece)` once for each piece whose bounds meet a box.
    template <class Visit>
    void forEachNear(const Box& area, const Visit& visit) const {
        statics->forEachNear(area, visit);
        entities->forEachNear(area, visit);
    }
    /// Whether a circle overlaps no solid.
    [[nodiscard]] bool isFree(Vec2 center, float radius) const;
    /// Whether a circle can go straight from one point to another. It may stay as deep in a solid as it starts, and
    /// may leave one that holds its centre.
    [[nodiscard]] bool canPass(Vec2 from, Vec2 to, float radius) const;
    /// Moves a circle in a straight line, to as near `to` as the solids allow, however far that is. One that overlaps
    /// a solid is eased out, and one whose centre is in a solid jumps to a free place nearby.
    [[nodiscard]] SlideResult slide(Vec2 from, Vec2 to, float radius, Vec2 velocity = Vec2(0)) const;
    /// The same, for a body whose steps are too small for floats where it is.
    [[nodiscard]] PreciseSlideResult slidePrecisely(PreciseVec2 from, PreciseVec2 to, float radius,
                                                    Vec2 velocity = Vec2(0)) const;

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

} // namespace weft
