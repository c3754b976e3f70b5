#pragma once

#include "subject.hpp"

#include <weft/window/letterbox.hpp>

namespace weft::inspector {

/// Where the game's things lie among the window's pixels, in the frame that was last drawn.
class Scene {
public:
    using Quad = std::array<Vec2, 4>;

    explicit Scene(const Subject& subject);

    /// Call it for each frame, after the game is drawn.
    void place(const Letterbox& box) { box_ = box; }
    /// The view's pixels.
    [[nodiscard]] Box bounds() const { return box_.viewToPixels().boundsOf({Vec2(0), box_.viewSize}); }
    /// The map from an anchor's space.
    [[nodiscard]] Affine toPixels(Anchor anchor = Anchor::World) const;
    /// The map from a group's space.
    [[nodiscard]] std::function<Vec2(Vec3)> toPixels(const AgentGroup& group) const;
    /// Where an agent is drawn, between its last two steps, in its group's space.
    [[nodiscard]] Vec3 drawnPosition(const AgentGroup& group, std::size_t index) const;

    /// The corners of what shows a pick or, if nothing does, of a mark at its place. Nothing if it has no place.
    [[nodiscard]] std::optional<Quad> outlineOf(const Pick& pick) const;
    /// All that lies under a pixel, the topmost first. What is faint there, such as a glow or a bare collider, is last.
    [[nodiscard]] std::vector<Pick> at(Vec2 pixel) const;

private:
    struct Hit {
        bool isPlain = false;
        int layer = 0;
        /// A group's agents are drawn over the entities of its layer.
        std::uint64_t order = 0;
        Pick pick;
    };

    [[nodiscard]] Anchor anchorOf(Entity entity) const;
    [[nodiscard]] PlacedFrame drawnFrame(Entity sprite, Anchor anchor) const;
    [[nodiscard]] float opacityAt(Vec2 pixel, Entity entity, const Pen& pen) const;
    void hitEntities(Vec2 pixel, std::vector<Hit>& hits) const;
    void hitAgents(Vec2 pixel, std::vector<Hit>& hits) const;
    void hitBodies(Vec2 pixel, std::vector<Hit>& hits) const;

    const Subject& subject_;
    const EntityMask& texts_;
    Letterbox box_;
    std::array<Affine, static_cast<std::size_t>(Anchor::BottomRight) + 1> toView_{};
    Registration painter_;
};

/// Where a map takes the corners of a box, counter-clockwise from its least.
[[nodiscard]] Scene::Quad cornersOf(const Box& box, const Affine& map);

} // namespace weft::inspector
