#pragma once

#include "group_list.hpp"

#include <weft/steering/steerer.hpp>

namespace weft::detail {

/// State: a group's running desires. It also shows them the world.
class GroupDesires final : private Surroundings {
public:
    GroupDesires(const GroupInfo& info, const GroupList& groups, const Agents& agents, Steering steering);

    /// As `Steerer::sense`, for one step.
    void sense();
    /// Draws the desires' targets, and the sensors of a few agents.
    void draw(DebugDraw& debug) const;
    /// Draws the sensors and targets of the agent at an index.
    void drawAgent(DebugDraw& debug, std::size_t index) const;

    [[nodiscard]] Steerer& steerer() { return steerer_; }
    [[nodiscard]] const Steering& steering() const { return steerer_.steering(); }
    /// Whether a Navigate desire has any weight.
    [[nodiscard]] bool navigates() const;

private:
    [[nodiscard]] std::optional<Vec3> entity(const PointTarget& target) override;
    void points(const EntityCurve& curve, std::vector<Vec3>& found) override;
    [[nodiscard]] const Agents* group(const Desire& desire) override;
    void obstacles(Vec2 min, Vec2 max, std::vector<Obstacle>& found) override;
    [[nodiscard]] std::shared_ptr<const Route> route(const Desire& desire, std::span<const Vec2> goals) override;
    /// The entity with a name. One that is missing in the first step is probably a misspelling, and is reported.
    [[nodiscard]] Entity find(const std::string& name, const Location& where);

    const GroupInfo& info_;
    const GroupList& groups_;
    const Agents& agents_;
    Steerer steerer_;
    Property<Assoc<Vec3>> points_;
    Property<bool> isClosed_;
    /// The entity that each name was found to be. A desire keeps to it while it lives, so this is no mere cache.
    std::map<std::string, Entity> targets_;
    bool hasSensed_ = false;
};

} // namespace weft::detail
