#pragma once

#include "gl_painter.hpp"
#include "scene.hpp"

namespace weft::inspector {

/// What the inspector draws over the game.
class Overlays {
public:
    Overlays(const InspectedGame& game, const Scene& scene) : game_(game), scene_(scene) {}

    /// Draws the row of buttons that switch the overlays on and off.
    void drawToggles();
    /// Whether any overlay is on.
    [[nodiscard]] bool isAnyOn() const { return showsColliders_ || showsMasks_ || showsSensors_ || showsForces_; }
    /// Draws the overlays that are on.
    void draw(ImDrawList& list, GlPainter& painter) const;

private:
    struct Sample {
        AgentId agent = 0;
        Vec3 velocity{0};
    };
    /// Agents' velocities and movers' positions after one step. A force is derived from the change of a velocity.
    struct MotionSamples {
        std::map<Entity, std::vector<Sample>> groups;
        std::map<Entity, Vec2> moverPositions;
    };

    [[nodiscard]] MotionSamples sampleMotions() const;
    void drawColliders(ImDrawList& list) const;
    void drawMasks(ImDrawList& list, GlPainter& painter) const;
    void drawSensors(ImDrawList& list) const;
    void drawForces(ImDrawList& list, const AgentGroup& group, const std::vector<Sample>& samples) const;
    void drawMovers(ImDrawList& list) const;

    const InspectedGame& game_;
    const Scene& scene_;
    bool showsColliders_ = false;
    bool showsMasks_ = false;
    bool showsSensors_ = false;
    bool showsForces_ = false;
    /// The samples from before and after the last step.
    MotionSamples before_;
    MotionSamples after_;
    Registration sampling_;
};

} // namespace weft::inspector
