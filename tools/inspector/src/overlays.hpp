#pragma once

#include "gl_painter.hpp"
#include "scene.hpp"

namespace weft::inspector {

/// What the inspector draws over the game.
class Overlays {
public:
    Overlays(const Subject& subject, const Scene& scene) : subject_(subject), scene_(scene) {}

    /// Draws the row of buttons that switch them.
    void drawSwitches();
    /// Whether any is on.
    [[nodiscard]] bool isAnyOn() const { return showsColliders_ || showsMasks_ || showsSensors_ || showsForces_; }
    /// Draws those that are on.
    void draw(ImDrawList& list, GlPainter& painter) const;

private:
    struct Sample {
        AgentId agent = 0;
        Vec3 velocity{0};
    };
    /// How things moved between two steps. A force is measured by what it does to a velocity.
    struct Motions {
        std::map<Entity, std::vector<Sample>> groups;
        std::map<Entity, Vec2> moverPlaces;
    };

    [[nodiscard]] Motions sampleMotions() const;
    void followSteps();
    void drawColliders(ImDrawList& list) const;
    void drawMasks(ImDrawList& list, GlPainter& painter) const;
    void drawSensors(ImDrawList& list) const;
    void drawForces(ImDrawList& list, const AgentGroup& group, const std::vector<Sample>& samples) const;
    void drawMovers(ImDrawList& list) const;

    const Subject& subject_;
    const Scene& scene_;
    bool showsColliders_ = false;
    bool showsMasks_ = false;
    bool showsSensors_ = false;
    bool showsForces_ = false;
    /// On both sides of the last step.
    Motions before_;
    Motions after_;
    Registration stepping_;
};

} // namespace weft::inspector
