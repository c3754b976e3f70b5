#pragma once

#include <weft/crowd/crowd_module.hpp>
#include <weft/steering/steerer.hpp>
#include <weft/world/property.hpp>

namespace weft::detail {

struct GroupState;

/// The built-in module, which runs a group's desires. It is also their window on the world.
class DesiresModule final : public CrowdModule, private Surroundings {
public:
    DesiresModule(GroupState& group, Steering steering);

    /// Comes before any group's `initFrame`.
    void sense(float seconds);
    void initFrame(float seconds) override;
    void draw(DebugDraw& debug) const override;
    /// Draws the sensors and targets of the agent at an index.
    void drawAgent(DebugDraw& debug, std::size_t index) const;

    [[nodiscard]] const Steerer& steerer() const { return steerer_; }

private:
    [[nodiscard]] std::optional<Vec3> entity(const PointTarget& target) override;
    void points(const EntityCurve& curve, std::vector<Vec3>& found) override;
    [[nodiscard]] const Agents* group(const Desire& desire) override;
    void obstacles(Vec2 min, Vec2 max, std::vector<Obstacle>& found) override;
    [[nodiscard]] std::shared_ptr<const Route> route(const Desire& desire, std::span<const Vec2> goals) override;
    /// The entity with a name. One that is missing in the first step is probably a misspelling, and is reported.
    [[nodiscard]] Entity find(const std::string& name, const Location& where);

    GroupState& group_;
    Steerer steerer_;
    Property<Assoc<Vec3>> points_;
    Property<bool> isClosed_;
    /// Saves a search by name in each step.
    std::map<std::string, Entity> known_;
    bool hasSensed_ = false;
};

} // namespace weft::detail
