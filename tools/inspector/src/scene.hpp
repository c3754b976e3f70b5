#pragma once

#include "inspected_game.hpp"

#include <weft/window/letterbox.hpp>

namespace weft::inspector {

/// Maps between the game's entities and agents and the window's pixels, for the frame that was last drawn.
class Scene {
public:
    using Quad = std::array<Vec2, 4>;

    explicit Scene(const InspectedGame& game);

    /// Sets where the game's view lies in the window. Call it in each frame, after the game is drawn.
    void setLetterbox(const Letterbox& box) { box_ = box; }
    /// The game's view, in pixels of the window.
    [[nodiscard]] Box bounds() const { return box_.viewToPixels().boundsOf({Vec2(0), box_.viewSize}); }
    /// The transform from an anchor's space to pixels.
    [[nodiscard]] Affine toPixels(Anchor anchor = Anchor::World) const;
    /// The transform from a group's space to pixels.
    [[nodiscard]] std::function<Vec2(Vec3)> toPixels(const AgentGroup& group) const;
    /// Where an agent is drawn, between its last two steps, in its group's space.
    [[nodiscard]] Vec3 drawnPosition(const AgentGroup& group, std::size_t index) const;

    /// The corners, in pixels, of a pick's sprite or text, or else of a small square at its position. Nothing if the
    /// entity has no position.
    [[nodiscard]] std::optional<Quad> outlineOf(const Pick& pick) const;
    /// All that lies under a pixel, the topmost first. What is faint there, such as a glow or a bare collider, is last.
    [[nodiscard]] std::vector<Pick> at(Vec2 pixel) const;

private:
    struct Hit {
        bool isOpaque = false;
        int layer = 0;
        /// The draw order within the layer. A group's agents are drawn over the entities of its layer.
        std::uint64_t order = 0;
        Pick pick;
    };

    [[nodiscard]] Anchor anchorOf(Entity entity) const;
    [[nodiscard]] PlacedFrame drawnFrame(Entity sprite, Anchor anchor) const;
    [[nodiscard]] float opacityAt(Vec2 pixel, Entity entity, const Pen& pen) const;
    void hitEntities(Vec2 pixel, std::vector<Hit>& hits) const;
    void hitAgents(Vec2 pixel, std::vector<Hit>& hits) const;
    void hitBodies(Vec2 pixel, std::vector<Hit>& hits) const;

    const InspectedGame& game_;
    const EntityMask& texts_;
    Letterbox box_;
    std::array<Affine, static_cast<std::size_t>(Anchor::BottomRight) + 1> toView_{};
    Registration painter_;
};

/// The corners of a box after a transform, counter-clockwise from `box.min`.
[[nodiscard]] Scene::Quad cornersOf(const Box& box, const Affine& map);

} // namespace weft::inspector
